package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * A completion queue's statements, taken apart into what {@code next()} does and what each accessor computes.
 *
 * @param checks what an entry must meet, whichever request it ends
 * @param ending null if completions end no requests
 * @param results each member's value in an entry that has passed the checks
 * @param key that of the queue that the entry is for, if it can be told
 */
public record CompletionPlan(
        List<Expr> checks,
        @Nullable Ending ending,
        Map<String, Expr> results,
        @Nullable Expr key,
        Ranges ranges) {

    /** Which request a completion ends. */
    public sealed interface Ending {
        /** All that it evaluates. */
        Stream<Expr> parts();
    }

    public record Choice(Expr condition, Ending then, Ending otherwise) implements Ending {
        @Override
        public Stream<Expr> parts() {
            return Stream.concat(Stream.of(condition), Stream.concat(then.parts(), otherwise.parts()));
        }
    }

    /**
     * Ends requests of one queue.
     *
     * @param checks those that need the request or its queue
     * @param tail the slot that the device has read up to, or -1 where the entry does not say
     */
    public record Retire(CompletionStmt.Ends ends, List<Expr> checks, Expr tail, List<Delivery> deliveries)
            implements Ending {
        @Override
        public Stream<Expr> parts() {
            return Stream.of(
                            Stream.of(ends.key(), ends.position(), tail),
                            checks.stream(),
                            deliveries.stream().flatMap(Delivery::parts))
                    .flatMap(exprs -> exprs);
        }

        /** A quick test that shows an entry to bring no data. It is false where there is no such test. */
        public Expr withoutData(Ranges known) {
            Expr quiet = deliveries.stream()
                    .map(delivery -> delivery.ruledOutBy(known))
                    .distinct()
                    .reduce(Expr.TRUE, Exprs::and);
            Ranges assumed = known.assuming(quiet);
            return deliveries.stream().allMatch(delivery -> Exprs.is(Simplifier.simplify(delivery.when(), assumed), 0))
                    ? quiet
                    : Expr.FALSE;
        }
    }

    /** Data that is copied to the ended request's buffers if the condition holds. That of at most one does. */
    public record Delivery(Expr when, CompletionStmt.Deliver.From from, Expr offset, Expr length) {
        Stream<Expr> parts() {
            return Stream.of(when, offset, length);
        }

        /** That a field is zero, if that alone shows that the entry brings no such data; or else nothing but true. */
        public Expr ruledOutBy(Ranges known) {
            Expr open = Simplifier.simplify(when, known);
            return UsualEntry.reads(open).stream()
                    .filter(read -> known.of(read).min().signum() == 0)
                    .filter(read -> Exprs.is(Simplifier.simplify(open, known.with(read, Range.of(0, 0))), 0))
                    .map(read -> Exprs.binary(Expr.Operator.EQUAL, read, Expr.FALSE))
                    .findFirst()
                    .orElse(Expr.TRUE);
        }

        private Delivery simplified(Ranges ranges) {
            Expr condition = Simplifier.simplify(when, ranges);
            Ranges known = ranges.assuming(condition);
            return new Delivery(
                    condition, from, Simplifier.simplify(offset, known), Simplifier.simplify(length, known));
        }
    }

    /** What the whole body says, wherever its request is ended. */
    private record Common(List<Expr> late, Expr tail, List<Delivery> deliveries) {}

    public static final Expr NO_TAIL = Exprs.literal(-1);

    public static CompletionPlan of(CompletionQueue queue) {
        List<CompletionStmt> body = new ResultInliner(queue.result()).inline(queue.body());
        Ranges ranges = Geometry.ranges(queue);
        List<Expr> conditions = Refusals.of(body);
        List<Expr> late = conditions.stream().filter(Refusals::isLate).toList();
        Expr tail = valueOf(body, NO_TAIL, stmt -> stmt instanceof CompletionStmt.SetTail set ? set.slot() : null);
        Ending ending =
                ending(body, new Common(late, tail, deliveries(body, Expr.TRUE).toList()), ranges);
        List<Expr> checks = conditions.stream()
                .filter(condition -> ending == null || !Refusals.isLate(condition))
                .flatMap(condition -> Refusals.conjuncts(Simplifier.simplify(condition, ranges)))
                .distinct()
                .toList();
        Ranges checked = ranges;
        for (Expr check : checks) {
            checked = checked.assuming(check);
        }
        Map<String, Expr> results = new LinkedHashMap<>();
        for (Variable member : queue.result().members()) {
            Expr value = valueOf(
                    body,
                    Expr.FALSE,
                    stmt -> stmt instanceof CompletionStmt.SetResult set
                                    && set.member().equals(member.name())
                            ? set.value()
                            : null);
            results.put(member.name(), Simplifier.simplify(value, checked));
        }
        Expr key = ending != null ? keyOf(ending) : queue.result().builtIn() ? results.get("qp_num") : null;
        return new CompletionPlan(checks, ending, results, key, ranges);
    }

    /** All that is evaluated of an entry once it is known to be new. */
    public Stream<Expr> parts() {
        return Stream.of(
                        checks.stream(),
                        results.values().stream(),
                        Stream.ofNullable(ending).flatMap(Ending::parts))
                .flatMap(exprs -> exprs);
    }

    /** What is evaluated of every entry, and not only on demand. */
    public Stream<Expr> deciding() {
        return Stream.concat(checks.stream(), Stream.ofNullable(ending).flatMap(Ending::parts));
    }

    /** Hands over each way to end a request, with what is known there. */
    public void forEachRetire(BiConsumer<Retire, Ranges> visitor) {
        if (ending != null) {
            forEachRetire(ending, ranges, visitor);
        }
    }

    private static void forEachRetire(Ending ending, Ranges known, BiConsumer<Retire, Ranges> visitor) {
        switch (ending) {
            case Choice choice -> {
                forEachRetire(choice.then(), known.assuming(choice.condition()), visitor);
                forEachRetire(choice.otherwise(), known.assuming(Exprs.not(choice.condition())), visitor);
            }
            case Retire retire -> visitor.accept(retire, known);
        }
    }

    /** What the results read of the ended request and its queue, where so much is known. */
    public Set<Expr.Input> shown(Ranges known) {
        return ofEnded(results.values().stream().map(value -> Simplifier.simplify(value, known)));
    }

    static Set<Expr.Input> ofEnded(Stream<Expr> exprs) {
        return exprs.flatMap(ExprTree::parts)
                .filter(CompletionPlan::isOfEnded)
                .map(Expr.Input.class::cast)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static boolean isOfEnded(Expr expr) {
        return expr instanceof Expr.Input input
                && (input.source() == Expr.Source.ENDED_OPERAND || input.source() == Expr.Source.ENDED_CONTEXT);
    }

    private static Expr keyOf(Ending ending) {
        return switch (ending) {
            case Retire retire -> retire.ends().key();
            case Choice choice ->
                Exprs.conditional(choice.condition(), keyOf(choice.then()), keyOf(choice.otherwise()));
        };
    }

    private static Stream<Delivery> deliveries(List<CompletionStmt> body, Expr path) {
        return body.stream().flatMap(stmt -> {
            if (stmt instanceof CompletionStmt.If branch) {
                return Stream.concat(
                        deliveries(branch.then(), Exprs.and(path, branch.condition())),
                        deliveries(branch.otherwise(), Exprs.and(path, Exprs.not(branch.condition()))));
            }
            return stmt instanceof CompletionStmt.Deliver copy
                    ? Stream.of(new Delivery(path, copy.from(), copy.offset(), copy.length()))
                    : Stream.empty();
        });
    }

    private static @Nullable Ending ending(List<CompletionStmt> body, Common common, Ranges ranges) {
        Ending later = null;
        for (CompletionStmt stmt : body.reversed()) {
            later = switch (stmt) {
                case CompletionStmt.Ends ends -> {
                    List<Expr> checks = common.late().stream()
                            .flatMap(condition -> Refusals.conjuncts(Simplifier.simplify(condition, ranges)))
                            .toList();
                    yield new Retire(
                            map(ends, e -> Simplifier.simplify(e, ranges)),
                            checks,
                            Simplifier.simplify(common.tail(), ranges),
                            common.deliveries().stream()
                                    .map(delivery -> delivery.simplified(ranges))
                                    .filter(delivery -> !Exprs.is(delivery.when(), 0))
                                    .toList());
                }
                case CompletionStmt.If branch -> {
                    Expr condition = Simplifier.simplify(branch.condition(), ranges);
                    Ending then = ending(branch.then(), common, ranges.assuming(condition));
                    Ending otherwise = ending(branch.otherwise(), common, ranges.assuming(Exprs.not(condition)));
                    yield either(condition, then == null ? later : then, otherwise == null ? later : otherwise);
                }
                case Stmt.Require require -> later;
                case CompletionStmt.Skip skip -> throw new UnsupportedOperationException("skip");
                case CompletionStmt.SetTail set -> later;
                case CompletionStmt.Deliver deliver -> later;
                case CompletionStmt.SetResult set -> later;
            };
        }
        return later;
    }

    private static CompletionStmt.Ends map(CompletionStmt.Ends ends, UnaryOperator<Expr> change) {
        return new CompletionStmt.Ends(
                ends.queue(),
                change.apply(ends.key()),
                ends.mode(),
                change.apply(ends.position()),
                ends.each(),
                ends.counter());
    }

    /** A branch with no ending is one that the checks have ruled out. */
    private static @Nullable Ending either(Expr condition, @Nullable Ending then, @Nullable Ending otherwise) {
        if (then == null || otherwise == null) {
            return then == null ? otherwise : then;
        }
        return then.equals(otherwise) ? then : new Choice(condition, then, otherwise);
    }

    /** What the last of the statements that {@code assigned} picks gives, over all paths. */
    private static Expr valueOf(
            List<CompletionStmt> body, Expr before, Function<CompletionStmt, @Nullable Expr> assigned) {
        Expr value = before;
        for (CompletionStmt stmt : body) {
            value = switch (stmt) {
                case CompletionStmt.If branch ->
                    merge(
                            branch,
                            valueOf(branch.then(), value, assigned),
                            valueOf(branch.otherwise(), value, assigned));
                case CompletionStmt.Skip skip -> throw new UnsupportedOperationException("skip");
                case CompletionStmt.SetTail set -> Objects.requireNonNullElse(assigned.apply(set), value);
                case CompletionStmt.SetResult set -> Objects.requireNonNullElse(assigned.apply(set), value);
                case CompletionStmt.Ends ends -> value;
                case CompletionStmt.Deliver deliver -> value;
                case Stmt.Require require -> value;
            };
        }
        return value;
    }

    private static Expr merge(CompletionStmt.If branch, Expr then, Expr otherwise) {
        return then.equals(otherwise) ? then : Simplifier.choose(branch.condition(), then, otherwise);
    }

    /** Replaces each read of a result by its value, and requires a result that is an enum to be one of its members. */
    private static final class ResultInliner {
        private final Result result;
        private Map<String, Expr> values = new HashMap<>();

        ResultInliner(Result result) {
            this.result = result;
        }

        List<CompletionStmt> inline(List<CompletionStmt> body) {
            List<CompletionStmt> inlined = new ArrayList<>();
            for (CompletionStmt stmt : body) {
                switch (stmt) {
                    case CompletionStmt.If branch -> inlined.add(inline(branch));
                    case Stmt.Require require -> inlined.add(new Stmt.Require(inline(require.condition())));
                    case CompletionStmt.Ends ends -> inlined.add(map(ends, this::inline));
                    case CompletionStmt.Skip skip -> throw new UnsupportedOperationException("skip");
                    case CompletionStmt.SetTail tail -> inlined.add(new CompletionStmt.SetTail(inline(tail.slot())));
                    case CompletionStmt.Deliver deliver ->
                        inlined.add(
                                new CompletionStmt.Deliver(deliver.from(), deliver.offset(), inline(deliver.length())));
                    case CompletionStmt.SetResult set -> {
                        Expr value = inline(set.value());
                        values.put(set.member(), value);
                        inlined.add(new CompletionStmt.SetResult(set.member(), value));
                        inlined.add(new Stmt.Require(isMember(set.member(), value)));
                    }
                }
            }
            return inlined;
        }

        private CompletionStmt inline(CompletionStmt.If branch) {
            Expr condition = inline(branch.condition());
            Map<String, Expr> before = new HashMap<>(values);
            List<CompletionStmt> then = inline(branch.then());
            Map<String, Expr> afterThen = values;
            values = before;
            CompletionStmt.If inlined = new CompletionStmt.If(condition, then, inline(branch.otherwise()));
            for (Variable member : result.members()) {
                String name = member.name();
                values.put(
                        name,
                        merge(
                                inlined,
                                afterThen.getOrDefault(name, Expr.FALSE),
                                values.getOrDefault(name, Expr.FALSE)));
            }
            return inlined;
        }

        private Expr inline(Expr expr) {
            return ExprTree.rewrite(expr, this::resolve);
        }

        private Expr resolve(Expr expr) {
            return expr instanceof Expr.Input input && input.source() == Expr.Source.RESULT
                    ? values.getOrDefault(input.name(), Expr.FALSE)
                    : expr;
        }

        private Expr isMember(String name, Expr value) {
            for (Variable member : result.members()) {
                if (member.name().equals(name)
                        && member.type() instanceof ValueType.Named(Enumeration type)
                        && type.style() != Enumeration.Style.FLAGS
                        && !(value instanceof Expr.Lookup)) {
                    return Exprs.oneOf(
                            value,
                            type.members().stream()
                                    .map(code -> Exprs.literal(Range.unsignedValue(code.value())))
                                    .toList());
                }
            }
            return Expr.TRUE;
        }
    }
}
