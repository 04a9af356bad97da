package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;

/** What is known on a path: ranges, the codes that a value can still be, and how a payload's parts hang together. */
final class Facts {
    /** The values that are left, if {@code only}; else those that are ruled out. */
    private record Codes(Set<BigInteger> values, boolean only) {
        boolean admits(BigInteger value) {
            return values.contains(value) == only;
        }
    }

    private static final Codes ANY = new Codes(Set.of(), false);

    private final Ranges ranges;
    private final Map<Expr, Codes> codes;
    private final Value.@Nullable Payload payload;
    private final boolean possible;

    private Facts(Ranges ranges, Map<Expr, Codes> codes, Value.@Nullable Payload payload, boolean possible) {
        this.ranges = ranges;
        this.codes = codes;
        this.payload = payload;
        this.possible = possible;
    }

    static Facts of(List<Ring> rings, Value.@Nullable Payload payload) {
        return new Facts(new Ranges(rings), Map.of(), payload, true);
    }

    Facts withPayload(Value.@Nullable Payload operand) {
        return new Facts(ranges, codes, operand, possible);
    }

    /** False once the facts contradict each other. */
    boolean isPossible() {
        return possible;
    }

    Range of(Expr expr) {
        if (payload == null || expr instanceof Literal) {
            return ranges.of(expr);
        }
        Range atMostTotal =
                new Range(BigInteger.ZERO, ranges.of(payload.length()).max());
        Ranges known = ranges;
        if (!atMostTotal.contains(Range.U32)) {
            for (Expr length : ExprTree.parts(expr).filter(Facts::isSgeLength).toList()) {
                known = known.with(length, atMostTotal);
            }
        }
        return known.of(expr);
    }

    /** A condition on a sum says nothing of whether computing it overflows; only its parts do. */
    Range ofParts(Expr expr) {
        return ranges.derive(expr);
    }

    private static boolean isSgeLength(Expr expr) {
        return (expr instanceof Expr.Item item && item.member().equals("length"))
                || (expr instanceof Expr.Element element && element.member().equals("length"));
    }

    Facts with(Expr expr, Range range) {
        Range now = ranges.of(expr);
        if (range.contains(now)) {
            return this;
        }
        return new Facts(
                ranges.with(expr, range),
                codes,
                payload,
                possible && !now.intersection(range).isEmpty());
    }

    /** Knows of {@code name} what is known of its value. */
    Facts withValue(Expr name, Expr value) {
        return with(name, of(value)).withCodes(name, codesOf(value));
    }

    private Facts withCodes(Expr subject, Codes known) {
        Map<Expr, Codes> more = new HashMap<>(codes);
        more.put(subject, known);
        return new Facts(ranges, more, payload, possible);
    }

    private Codes codesOf(Expr subject) {
        Codes known = codes.isEmpty() ? null : codes.get(subject);
        if (subject instanceof Expr.Lookup lookup) {
            Set<BigInteger> results = results(lookup);
            results.removeIf(value -> known != null && !known.admits(value));
            return new Codes(results, true);
        }
        return known == null ? ANY : known;
    }

    /** The values of the rows that the arguments can still reach. */
    private Set<BigInteger> results(Expr.Lookup lookup) {
        Set<BigInteger> results = new HashSet<>();
        List<Range> keys = lookup.arguments().stream().map(ranges::of).toList();
        List<Codes> keyCodes = lookup.arguments().stream().map(this::codesOf).toList();
        for (Mapping.Row row : lookup.mapping().rows()) {
            boolean can = true;
            boolean must = true;
            for (int i = 0; i < keys.size(); i++) {
                Mapping.Pattern pattern = row.patterns().get(i);
                Range range = keys.get(i);
                Codes left = keyCodes.get(i);
                ValueType type = lookup.mapping().keys().get(i).type();
                can &= pattern.isWildcard()
                        || pattern.values().stream()
                                .map(value -> value.exact(type))
                                .anyMatch(value -> range.contains(value) && left.admits(value));
                must &= pattern.isWildcard() || range.isSingle();
            }
            if (can && row.result() != null) {
                results.add(row.result().exact(lookup.mapping().result()));
            }
            if (can && must) {
                break;
            }
        }
        return results;
    }

    boolean isTrue(Expr condition) {
        return isFalse(Exprs.not(condition));
    }

    boolean isFalse(Expr condition) {
        return switch (condition) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> isFalse(left) || isFalse(right) || ranges.isFalse(condition);
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR -> (isFalse(left) && isFalse(right)) || ranges.isFalse(condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.AND -> (isTrue(left) && isTrue(right)) || ranges.isFalse(condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.OR -> isTrue(left) || isTrue(right) || ranges.isFalse(condition);
            default -> {
                Test test = Test.of(condition);
                yield ranges.isFalse(condition) || (test != null && isEmpty(test.subject(), narrowed(test)));
            }
        };
    }

    /** A condition that compares one value with constants. */
    private record Test(Expr subject, Codes codes) {
        static @Nullable Test of(Expr condition) {
            return switch (condition) {
                case Expr.OneOf oneOf -> among(oneOf, true);
                case Expr.Not(Expr.OneOf oneOf) -> among(oneOf, false);
                case Expr.Binary(Operator operator, Expr left, Literal right)
                when operator == Operator.EQUAL || operator == Operator.NOT_EQUAL ->
                    new Test(left, new Codes(Set.of(right.value()), operator == Operator.EQUAL));
                default -> null;
            };
        }

        private static Test among(Expr.OneOf oneOf, boolean only) {
            Set<BigInteger> values = oneOf.values().stream().map(Literal::value).collect(Collectors.toSet());
            return new Test(oneOf.subject(), new Codes(values, only));
        }
    }

    private Codes narrowed(Test test) {
        Codes before = codesOf(test.subject());
        Codes added = test.codes();
        Set<BigInteger> values = new HashSet<>(before.values());
        values.addAll(added.values());
        boolean only = before.only() || added.only();
        if (only) {
            values.removeIf(value -> !before.admits(value) || !added.admits(value));
        }
        return new Codes(values, only);
    }

    private boolean isEmpty(Expr subject, Codes known) {
        Range range = ranges.of(subject);
        long inRange = known.values().stream().filter(range::contains).count();
        return known.only() ? inRange == 0 : range.max().subtract(range.min()).equals(BigInteger.valueOf(inRange - 1));
    }

    Facts assuming(Expr condition) {
        return Exprs.is(condition, 1) ? this : adding(condition).settled();
    }

    private Facts adding(Expr condition) {
        if (!possible || isFalse(condition)) {
            return new Facts(ranges, codes, payload, false);
        }
        return switch (condition) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> adding(left).adding(right);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.OR -> adding(Exprs.not(left)).adding(Exprs.not(right));
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR -> either(left, right, condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.AND -> either(Exprs.not(left), Exprs.not(right), condition);
            default -> {
                Test test = Test.of(condition);
                yield (test == null ? this : withCodes(test.subject(), narrowed(test))).noting(condition);
            }
        };
    }

    private Facts either(Expr left, Expr right, Expr whole) {
        if (isFalse(left)) {
            return adding(right);
        }
        return isFalse(right) ? adding(left) : noting(whole);
    }

    private Facts noting(Expr condition) {
        return new Facts(ranges.assuming(condition), codes, payload, possible);
    }

    /** A payload is either SGEs or bytes, and its length is their sum. */
    private Facts settled() {
        if (payload == null || !possible) {
            return this;
        }
        Expr sges = payload.sges().count();
        Expr bytes = payload.bytes().count();
        Range zero = Range.of(0, 0);
        Facts result = this;
        if (ranges.isTrue(bytes) || ranges.isTrue(payload.inline())) {
            result = result.with(payload.inline(), Range.of(1, 1)).with(sges, zero);
        }
        if (ranges.isTrue(sges) || ranges.isFalse(payload.inline())) {
            result = result.with(payload.inline(), zero).with(bytes, zero);
        }
        BigInteger most = result.ranges
                .of(sges)
                .max()
                .multiply(Range.U32.max())
                .max(result.ranges.of(bytes).max());
        result = result.with(payload.length(), new Range(BigInteger.ZERO, most));
        return result.with(
                bytes,
                new Range(BigInteger.ZERO, result.ranges.of(payload.length()).max()));
    }
}
