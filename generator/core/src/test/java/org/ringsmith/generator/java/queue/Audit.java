package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.Facts;

/** Runs one random request or completion through a queue's statements, and holds the checker to what it says of that path. */
final class Audit {
    private static final Range COMPUTABLE = Range.I64.union(Range.U64);

    private final Queue queue;
    private final Samples samples;
    private final @Nullable Audit ended;
    private final Map<Expr, BigInteger> inputs = new LinkedHashMap<>();
    private final Map<String, List<Map<String, BigInteger>>> lists = new HashMap<>();
    private final Map<String, BigInteger> results = new HashMap<>();
    private final List<Map.Entry<Expr, BigInteger>> evaluated = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final Meaning meaning = new Meaning(this::input, lists);
    private Facts facts;

    private Audit(Queue queue, Samples samples, @Nullable Audit ended) {
        this.ended = ended;
        this.queue = queue;
        this.samples = samples;
        this.facts = Facts.of(List.of(queue.ring()));
        meaning.observer = (expr, value) -> evaluated.add(Map.entry(expr, value));
    }

    /**
     * Runs each queue in turn, so that a completion ends the request before it. Says whether all was accepted; the checker
     * claims nothing of what is refused.
     */
    static boolean run(List<Queue> queues, Samples samples) {
        Audit last = null;
        for (Queue queue : queues) {
            last = new Audit(queue, samples, last);
            try {
                last.run();
            } catch (Meaning.Refused refused) {
                return false;
            }
            last.judge();
        }
        return true;
    }

    private void run() {
        queue.context().rules().forEach(rule -> Meaning.require(meaning.holds(rule.condition())));
        if (queue instanceof CompletionQueue completions) {
            run(completions.body());
            completions.result().members().stream()
                    .filter(member -> !results.containsKey(member.name()))
                    .forEach(member -> faults.add(member.name() + " is not set"));
            return;
        }
        WorkQueue.Entry entry = samples.oneOf(((WorkQueue) queue).entries());
        facts = facts.forKind(entry.kind());
        for (Variable operand : entry.kind().operands()) {
            if (operand.type() instanceof ValueType.Payload) {
                choosePayload(operand.name());
            } else if (operand.type() instanceof ValueType.IntList(Range range)) {
                lists.put(
                        operand.name(),
                        Stream.generate(() -> Map.of("", samples.in(range)))
                                .limit(samples.random().nextInt(4))
                                .toList());
            } else {
                inputs.put(operand(operand.name(), operand.type().range()), samples.of(operand.type()));
            }
        }
        run(entry.body());
    }

    private static Expr operand(String name, Range range) {
        return new Expr.Named(Expr.Source.OPERAND, name, range);
    }

    private void choosePayload(String name) {
        boolean inline = samples.oneIn(2);
        List<BigInteger> lengths = Stream.generate(() -> samples.in(Range.U32))
                .limit(inline ? 0 : samples.random().nextInt(3))
                .toList();
        int bytes = inline ? samples.in(Range.of(0, 300)).intValue() : 0;
        lists.put(
                name + ".sges",
                lengths.stream().map(length -> Map.of("length", length)).toList());
        lists.put(name + ".bytes", Collections.nCopies(bytes, Map.of()));
        inputs.put(new Expr.PayloadInline(Expr.Source.OPERAND, name), Meaning.truth(inline));
        inputs.put(
                new Expr.PayloadLength(Expr.Source.OPERAND, name),
                lengths.stream().reduce(BigInteger.valueOf(bytes), BigInteger::add));
    }

    private BigInteger input(Expr expr) {
        if (expr instanceof Expr.Input input && input.source() == Expr.Source.RESULT) {
            if (!results.containsKey(input.name())) {
                faults.add(input.name() + " is read before it is set");
            }
            return results.getOrDefault(input.name(), BigInteger.ZERO);
        }
        if (expr instanceof Expr.Input input && input.source() == Expr.Source.ENDED_OPERAND) {
            return Objects.requireNonNull(ended).operandOrZero(input.name());
        }
        if (expr instanceof Expr.Input input && input.source() == Expr.Source.ENDED_CONTEXT) {
            return Objects.requireNonNull(ended).input(input.from(Expr.Source.CONTEXT));
        }
        return inputs.computeIfAbsent(
                expr,
                unknown -> samples.in(
                        expr instanceof Expr.Read read ? read.field().range() : ((Expr.Input) expr).range()));
    }

    private BigInteger operandOrZero(String name) {
        return inputs.entrySet().stream()
                .filter(each -> each.getKey() instanceof Expr.Input input
                        && input.source() == Expr.Source.OPERAND
                        && input.name().equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(BigInteger.ZERO);
    }

    private void run(List<? extends Stmt> body) {
        for (Stmt stmt : body) {
            switch (stmt) {
                case Stmt.If<?> branch -> {
                    boolean holds = meaning.holds(branch.condition());
                    facts = facts.assuming(holds ? branch.condition() : Exprs.not(branch.condition()));
                    run(holds ? branch.then() : branch.otherwise());
                }
                case Stmt.Require require -> {
                    Meaning.require(meaning.holds(require.condition()));
                    facts = facts.assuming(require.condition());
                }
                case EntryStmt.Write write ->
                    write.assignments()
                            .forEach(each -> fit(
                                    each.field().name(),
                                    meaning.of(each.value()),
                                    each.field().range()));
                case EntryStmt.For loop ->
                    meaning.forEach(loop.variable(), loop.items(), () -> {
                        // What a require says of one item does not hold of the next.
                        Facts outside = facts;
                        run(loop.body());
                        facts = outside;
                    });
                case CompletionStmt.Ends ends -> fit("the position", meaning.of(ends.position()), Range.U64);
                case CompletionStmt.SetResult set -> set(set);
                case EntryStmt.Copy copy -> throw new AssertionError(stmt);
                case EntryStmt.Into into -> throw new AssertionError(stmt);
                case EntryStmt.Align align -> throw new AssertionError(stmt);
                case EntryStmt.Advance advance -> throw new AssertionError(stmt);
                case EntryStmt.LeaveRest leave -> throw new AssertionError(stmt);
                case PublishStmt.Read read -> throw new AssertionError(stmt);
                case PublishStmt.Store store -> throw new AssertionError(stmt);
                case PublishStmt.CopyFirst copy -> throw new AssertionError(stmt);
                case CompletionStmt.Skip skip -> throw new AssertionError(stmt);
                case PublishStmt.CopyEntry copy -> throw new AssertionError(stmt);
                case CompletionStmt.Deliver deliver -> throw new AssertionError(stmt);
                case CompletionStmt.SetTail tail -> throw new AssertionError(stmt);
            }
        }
    }

    private void set(CompletionStmt.SetResult set) {
        Variable member = ((CompletionQueue) queue)
                .result().members().stream()
                        .filter(each -> each.name().equals(set.member()))
                        .findFirst()
                        .orElseThrow();
        BigInteger value = meaning.of(set.value());
        if (member.type() instanceof ValueType.Named(Enumeration type) && type.style() != Enumeration.Style.FLAGS) {
            Meaning.require(type.member(value.longValue()).isPresent());
        }
        fit(member.name(), value, member.type().range());
        if (results.put(member.name(), value) != null) {
            faults.add(member.name() + " is set twice");
        }
        facts = facts.withMember(member, set.value());
    }

    private void fit(String name, BigInteger value, Range range) {
        if (!range.contains(value)) {
            faults.add("%s is %s, which is not within %s".formatted(name, value, range));
        }
    }

    private void judge() {
        if (meaning.undefined) {
            faults.add("a division is not defined");
        }
        if (!facts.isPossible()) {
            faults.add("a path that is said to be impossible was taken");
        }
        Set<Expr> wrapped = evaluated.stream()
                .map(Map.Entry::getKey)
                .filter(Expr.Slice.class::isInstance)
                .flatMap(ExprTree::parts)
                .collect(Collectors.toSet());
        evaluated.forEach(each -> {
            Expr expr = each.getKey();
            BigInteger value = each.getValue();
            fit(ExprText.of(expr), value, facts.of(expr));
            if (!wrapped.contains(expr)) {
                fit(ExprText.of(expr), value, COMPUTABLE);
            }
        });
        assertThat(faults).as(this::toString).isEmpty();
    }

    @Override
    public String toString() {
        List<String> values = inputs.entrySet().stream()
                .map(each -> ExprText.of(each.getKey()) + " = " + each.getValue())
                .toList();
        return values + " " + lists + (ended == null ? "" : " for " + ended);
    }
}
