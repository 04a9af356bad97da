package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * A completion queue's statements, taken apart into what {@code next()} does and what each accessor computes.
 *
 * @param checks what an entry must meet, whichever request it ends
 * @param ending null if completions end no requests, and none is skipped
 * @param results each member's value in an entry that has passed the checks
 * @param key that of the queue that the entry is for, if it can be told. For a result of verbs that ends no request, it is the QP's number
 * @param hasKey whether this entry is for a queue
 */
public record CompletionPlan(
        List<Expr> checks,
        @Nullable Ending ending,
        Map<String, Expr> results,
        @Nullable Expr key,
        Expr hasKey,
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
     * Ends no request.
     *
     * @param checks those that are put off where a request is ended
     * @param skips whether it gives no result either
     */
    public record Unended(List<Expr> checks, boolean skips) implements Ending {
        @Override
        public Stream<Expr> parts() {
            return checks.stream();
        }
    }

    /**
     * Ends requests of one queue.
     *
     * @param checks those that need the request or its queue
     * @param tail the slot that the device has read up to, or -1 where the entry does not say
     * @param skips when the request ends with no result
     */
    public record Retire(CompletionStmt.Ends ends, List<Expr> checks, Expr tail, List<Delivery> deliveries, Expr skips)
            implements Ending {
        @Override
        public Stream<Expr> parts() {
            return Stream.of(
                            Stream.of(ends.key(), ends.position(), tail, skips),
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
    private record Common(List<Expr> late, Expr tail, List<Delivery> deliveries, Expr skips) {
        List<Expr> checks(UnaryOperator<Expr> change, Ranges ranges) {
            return late.stream()
                    .flatMap(condition -> Refusals.conjuncts(Simplifier.simplify(change.apply(condition), ranges)))
                    .toList();
        }
    }

    public static final Expr NO_TAIL = Exprs.literal(-1);

    public static CompletionPlan of(CompletionQueue queue) {
        return of(queue, UnaryOperator.identity());
    }

    /** The plan of the same body with each leaf of its expressions changed. */
    public static CompletionPlan of(CompletionQueue queue, UnaryOperator<Expr> change) {
        List<CompletionStmt> body = new ResultInliner(queue.result(), change).inline(queue.body());
        Ranges ranges = Geometry.ranges(queue);
        List<CompletionStmt> guarded = Stops.guarded(body);
        List<Expr> conditions = Refusals.of(guarded);
        Expr tail = valueOf(guarded, NO_TAIL, stmt -> stmt instanceof CompletionStmt.SetTail set ? set.slot() : null);
        Common common = new Common(
                conditions.stream().filter(Refusals::isLate).toList(),
                Stops.inRun(tail),
                deliveries(guarded, Expr.TRUE).toList(),
                Stops.skips(body));
        boolean ends = ExprTree.statements(body).anyMatch(CompletionStmt.Ends.class::isInstance);
        Ending atEnd = ends && !queue.mayEndNothing() ? null : new Unended(List.of(), false);
        Ending tree = ends || !Exprs.is(common.skips(), 0) ? ending(body, atEnd, common, ranges) : null;
        Ending ending = tree == null ? null : withChecks(tree, common, ranges);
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
        // A result of verbs names its QP even if it ends no request.
        Expr own = queue.result().builtIn() ? withoutRequest(Objects.requireNonNull(results.get("qp_num"))) : null;
        if (ending == null) {
            return new CompletionPlan(checks, null, results, own, Expr.TRUE, ranges);
        }
        Expr key = keyOf(ending, own);
        return new CompletionPlan(
                checks, ending, results, key == null ? own : key, hasKey(ending, own != null), ranges);
    }

    /** Whether it may be right for the statement to end no request at all. */
    public static boolean mayFindNone(CompletionStmt.Ends ends) {
        return ends.each()
                && (ends.mode() == CompletionStmt.Ends.Mode.OLDEST
                        || !ends.counter().isEmpty());
    }

    /** Whether an entry is one that ends requests. */
    public Expr endsRequests() {
        return ending == null ? Expr.FALSE : hasKey(ending, false);
    }

    /** Each way to end a request. */
    public List<Retire> retires() {
        List<Retire> retires = new ArrayList<>();
        forEachRetire((retire, known) -> retires.add(retire));
        return retires;
    }

    /** Whether an entry, or a request that it ends, may give no result. */
    public boolean maySkip() {
        return ending != null && maySkip(ending);
    }

    private static boolean maySkip(Ending ending) {
        return switch (ending) {
            case Choice choice -> maySkip(choice.then()) || maySkip(choice.otherwise());
            case Unended unended -> unended.skips();
            case Retire retire -> !Exprs.is(retire.skips(), 0) || retire.ends().each();
        };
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
            case Unended unended -> {}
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

    /** For a path that has ended no request. It reads nothing of one, so any value will do. */
    private static Expr withoutRequest(Expr expr) {
        Predicate<Expr> unknown = part -> isOfEnded(part) || part instanceof Expr.FirstEnded;
        return ExprTree.contains(expr, unknown)
                ? ExprTree.rewrite(expr, part -> unknown.test(part) ? Expr.FALSE : part)
                : expr;
    }

    /** {@code own} is that of a result which ends no request. */
    private static @Nullable Expr keyOf(Ending ending, @Nullable Expr own) {
        return switch (ending) {
            case Retire retire -> retire.ends().key();
            case Unended unended -> unended.skips() ? null : own;
            case Choice choice -> {
                Expr then = keyOf(choice.then(), own);
                Expr otherwise = keyOf(choice.otherwise(), own);
                if (then == null || otherwise == null) {
                    yield then == null ? otherwise : then;
                }
                yield Exprs.conditional(choice.condition(), then, otherwise);
            }
        };
    }

    private static Expr hasKey(Ending ending, boolean resultsHave) {
        return switch (ending) {
            case Retire retire -> Expr.TRUE;
            case Unended unended -> Exprs.bool(resultsHave && !unended.skips());
            case Choice choice -> {
                Expr then = hasKey(choice.then(), resultsHave);
                Expr otherwise = hasKey(choice.otherwise(), resultsHave);
                yield then.equals(otherwise) ? then : Simplifier.chooseTruth(choice.condition(), then, otherwise);
            }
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
                    ? Stream.of(new Delivery(Stops.inRun(path), copy.from(), copy.offset(), copy.length()))
                    : Stream.empty();
        });
    }

    /** {@code atEnd} is that of a path which gets through these statements. Null stands for one that is ruled out. */
    private static @Nullable Ending ending(
            List<CompletionStmt> body, @Nullable Ending atEnd, Common common, Ranges ranges) {
        Ending later = atEnd;
        for (CompletionStmt stmt : body.reversed()) {
            later = switch (stmt) {
                case CompletionStmt.Ends ends ->
                    new Retire(
                            map(ends, e -> Simplifier.simplify(e, ranges)),
                            common.checks(Stops::inRun, ranges),
                            Simplifier.simplify(common.tail(), ranges),
                            common.deliveries().stream()
                                    .map(delivery -> delivery.simplified(ranges))
                                    .filter(delivery -> !Exprs.is(delivery.when(), 0))
                                    .toList(),
                            Simplifier.simplify(common.skips(), ranges));
                case CompletionStmt.If branch -> {
                    Expr condition = Simplifier.simplify(withoutRequest(branch.condition()), ranges);
                    yield either(
                            condition,
                            ending(branch.then(), later, common, ranges.assuming(condition)),
                            ending(branch.otherwise(), later, common, ranges.assuming(Exprs.not(condition))));
                }
                case Stmt.Require require -> Exprs.is(require.condition(), 0) ? null : later;
                case CompletionStmt.Skip skip -> new Unended(List.of(), true);
                case CompletionStmt.SetTail set -> later;
                case CompletionStmt.Deliver deliver -> later;
                case CompletionStmt.SetResult set -> later;
            };
        }
        return later;
    }

    /** Gives each path that ends no request what is left there of the checks that were put off. */
    private static Ending withChecks(Ending ending, Common common, Ranges ranges) {
        return switch (ending) {
            case Choice(Expr condition, Ending then, Ending otherwise) ->
                new Choice(
                        condition,
                        withChecks(then, common, ranges.assuming(condition)),
                        withChecks(otherwise, common, ranges.assuming(Exprs.not(condition))));
            case Unended unended -> new Unended(common.checks(CompletionPlan::withoutRequest, ranges), unended.skips());
            case Retire retire -> retire;
        };
    }

    static CompletionStmt.Ends map(CompletionStmt.Ends ends, UnaryOperator<Expr> change) {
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

    /** What the last of the statements that {@code assigned} picks gives, over all paths that do not skip. */
    private static Expr valueOf(
            List<CompletionStmt> body, Expr before, Function<CompletionStmt, @Nullable Expr> assigned) {
        Expr value = before;
        for (CompletionStmt stmt : body) {
            value = switch (stmt) {
                case CompletionStmt.If branch
                when onlySkips(branch.then()) -> valueOf(branch.otherwise(), value, assigned);
                case CompletionStmt.If branch
                when onlySkips(branch.otherwise()) -> valueOf(branch.then(), value, assigned);
                case CompletionStmt.If branch ->
                    merge(
                            branch,
                            valueOf(branch.then(), value, assigned),
                            valueOf(branch.otherwise(), value, assigned));
                case CompletionStmt.Skip skip -> value;
                case CompletionStmt.SetTail set -> Objects.requireNonNullElse(assigned.apply(set), value);
                case CompletionStmt.SetResult set -> Objects.requireNonNullElse(assigned.apply(set), value);
                case CompletionStmt.Ends ends -> value;
                case CompletionStmt.Deliver deliver -> value;
                case Stmt.Require require -> value;
            };
        }
        return value;
    }

    private static boolean onlySkips(List<CompletionStmt> body) {
        return body.stream().anyMatch(CompletionStmt.Skip.class::isInstance);
    }

    static Expr merge(CompletionStmt.If branch, Expr then, Expr otherwise) {
        return then.equals(otherwise) ? then : Simplifier.choose(branch.condition(), then, otherwise);
    }
}
