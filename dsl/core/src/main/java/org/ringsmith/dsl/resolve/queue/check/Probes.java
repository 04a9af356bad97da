package org.ringsmith.dsl.resolve.queue.check;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/**
 * Values to try for the inputs of some expressions: all of them where they are few, and else those at the edges. A case
 * that fails shows a fault; that none fails is a proof only if the cases are {@code exhaustive}.
 */
record Probes(List<Probe> cases, boolean exhaustive) {
    private static final int MOST_FOR_ALL = 256;
    private static final int MOST_CASES = 1024;

    /** A value for each of some inputs. */
    record Probe(Map<Expr, BigInteger> values) {
        static final Probe NONE = new Probe(Map.of());

        Probe with(Expr input, BigInteger value) {
            Map<Expr, BigInteger> more = new LinkedHashMap<>(values);
            more.put(input, value);
            return new Probe(more);
        }

        /** What is left of the expression: a literal, if it reads nothing else. */
        Expr fold(Expr expr) {
            return ExprTree.rewrite(expr, part -> {
                BigInteger value = ExprTree.children(part).isEmpty() ? values.get(part) : null;
                return value == null ? part : Exprs.literal(value);
            });
        }

        @Override
        public String toString() {
            return values.entrySet().stream()
                    .map(each -> ExprText.of(each.getKey()) + " = " + each.getValue())
                    .collect(Collectors.joining(", "));
        }
    }

    /** For the leaves that {@code isInput} picks. */
    static Probes of(List<Expr> exprs, Predicate<Expr> isInput, Facts facts) {
        List<Expr> parts = exprs.stream().flatMap(ExprTree::parts).distinct().toList();
        List<Expr> inputs = parts.stream().filter(isInput).toList();
        BigInteger count =
                inputs.stream().map(input -> size(facts.of(input))).reduce(BigInteger.ONE, BigInteger::multiply);
        boolean exhaustive = count.compareTo(BigInteger.valueOf(MOST_FOR_ALL)) <= 0;
        List<Probe> cases = List.of(Probe.NONE);
        for (Expr input : inputs) {
            List<BigInteger> values = exhaustive ? all(facts.of(input)) : edges(facts.of(input), parts);
            cases = cases.stream()
                    .flatMap(probe -> values.stream().map(value -> probe.with(input, value)))
                    .limit(MOST_CASES)
                    .toList();
        }
        return new Probes(cases, exhaustive);
    }

    /** For the context values that these expressions read; without the cases that break a rule of the context. */
    static Probes ofContext(QueueParts queue, List<Expr> exprs) {
        Facts facts = queue.facts(null);
        Probes all = of(exprs, Probes::isOfContext, facts);
        Set<Expr> inputs = all.cases.getFirst().values().keySet();
        List<Expr> rules = queue.context.conditions().stream()
                .filter(rule -> ExprTree.contains(rule, inputs::contains))
                .toList();
        return new Probes(
                all.cases.stream()
                        .filter(probe -> rules.stream().noneMatch(rule -> facts.isFalse(probe.fold(rule))))
                        .toList(),
                all.exhaustive);
    }

    static boolean isOfContext(Expr expr) {
        return expr instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT;
    }

    static boolean isDepth(Ring ring, Expr expr) {
        return ring.anyDepth()
                ? expr instanceof Literal literal && literal.value().signum() > 0
                : isPowerOfTwo(expr);
    }

    static boolean isPowerOfTwo(Expr expr) {
        return expr instanceof Literal literal
                && literal.value().signum() > 0
                && literal.value().bitCount() == 1;
    }

    private static BigInteger size(Range range) {
        return range.max().subtract(range.min()).add(BigInteger.ONE);
    }

    private static List<BigInteger> all(Range range) {
        return Stream.iterate(range.min(), range::contains, BigInteger.ONE::add).toList();
    }

    private static List<BigInteger> edges(Range range, List<Expr> parts) {
        Set<BigInteger> values = new TreeSet<>(List.of(range.min(), range.max(), BigInteger.ZERO));
        IntStream.range(0, range.bits()).mapToObj(BigInteger.ONE::shiftLeft).forEach(values::add);
        for (Expr part : parts) {
            if (part instanceof Literal(BigInteger value, String symbol)) {
                values.addAll(List.of(value.subtract(BigInteger.ONE), value, value.add(BigInteger.ONE)));
            } else if (part instanceof Expr.OneOf oneOf) {
                oneOf.values().forEach(literal -> values.add(literal.value()));
            }
        }
        return values.stream().filter(range::contains).toList();
    }
}
