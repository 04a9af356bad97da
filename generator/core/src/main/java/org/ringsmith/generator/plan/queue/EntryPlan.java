package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What one method does to append a request, in order: checks, sizes, the checks that need those, and stores.
 *
 * @param guard what a lone buffer must meet, or the list form takes over
 * @param extents of the rings that the entry may append to, the ring of entries first
 * @param ranges what is known once all checks have passed
 */
public record EntryPlan(
        Expr guard, List<Check> checks, List<Extent> extents, List<Check> lateChecks, List<Step> steps, Ranges ranges) {

    /**
     * A condition that the request must meet, with what is known just before it.
     *
     * @param loop if not null, it must hold for each item of this loop
     */
    public record Check(Expr condition, EntryStmt.@Nullable For loop, Ranges ranges) {
        /** Whether creation could make it. A divisor may be sound only once the checks before it have passed. */
        public boolean isOfSettings() {
            return loop == null
                    && Geometry.isOfContext(condition)
                    && !ExprTree.contains(
                            condition,
                            part -> part instanceof Expr.Binary binary && Exprs.isDivision(binary.operator()));
        }
    }

    public record Extent(Ring ring, Expr size, Expr span, Ranges ranges) {}

    public boolean alwaysRefuses() {
        return Stream.concat(checks.stream(), lateChecks.stream())
                .anyMatch(check -> check.loop() == null && Exprs.is(check.condition(), 0));
    }

    /** Whether a check, a size or the filter of a list reads that value. */
    public boolean decidesBy(Expr value, FormBody form) {
        return Stream.of(
                        Stream.concat(checks.stream(), lateChecks.stream()).map(Check::condition),
                        extents.stream().map(Extent::size),
                        ExprTree.parts(form.body())
                                .filter(expr -> expr instanceof Expr.Count || expr instanceof Expr.Element))
                .flatMap(exprs -> exprs)
                .anyMatch(expr -> ExprTree.contains(expr, value::equals));
    }

    /** The second rings that the entry may append to. */
    public List<Ring> sideRings() {
        return extents.stream().skip(1).map(Extent::ring).toList();
    }

    /** Of each form of each kind of request that the queue can take. */
    public static Stream<EntryPlan> ofAll(WorkQueue queue) {
        return queue.entries().stream()
                .flatMap(entry -> Form.of(entry.kind()).stream().map(form -> of(queue, FormBody.of(entry, form))))
                .filter(plan -> !plan.alwaysRefuses());
    }

    /** Empty for a queue that has no filler. */
    public static Optional<EntryPlan> ofFiller(WorkQueue queue) {
        return Optional.ofNullable(queue.filler()).map(filler -> of(queue, new FormBody(List.of(filler), Expr.TRUE)));
    }

    public static EntryPlan of(WorkQueue queue, FormBody form) {
        Expr guard = form.guard();
        List<EntryStmt> body = form.body();
        Checker checker = new Checker(Geometry.ranges(queue).assuming(guard));
        List<Expr> conditions = Refusals.of(body);
        conditions.stream().filter(condition -> !Refusals.isLate(condition)).forEach(checker::require);
        List<Check> checks = checker.take();

        List<Extent> extents = new ArrayList<>();
        new StepPlanner(queue, checker.ranges).measure(body).forEach((ring, size) -> {
            Extent extent = checker.measure(ring, size, ring.equals(queue.ring()));
            if (ring.equals(queue.ring()) || !Exprs.is(extent.size(), 0)) {
                extents.add(extent);
            }
        });
        conditions.stream().filter(Refusals::isLate).forEach(checker::require);
        checker.requireInLoops(body, Expr.TRUE);
        List<Step> steps = new StepPlanner(queue, checker.ranges).plan(body);
        // A check that reads only the context need not wait for the sizes.
        Map<Boolean, List<Check>> late =
                checker.take().stream().collect(Collectors.partitioningBy(Check::isOfSettings));
        List<Check> early = Stream.concat(checks.stream(), late.getOrDefault(true, List.of()).stream())
                .toList();
        return new EntryPlan(guard, early, extents, late.getOrDefault(false, List.of()), steps, checker.ranges);
    }

    /** Keeps the conditions that earlier ones do not already imply. */
    private static final class Checker {
        private final List<Check> checks = new ArrayList<>();
        private Ranges ranges;

        Checker(Ranges ranges) {
            this.ranges = ranges;
        }

        void require(Expr condition) {
            Expr simplified = Simplifier.simplify(condition, ranges);
            Refusals.conjuncts(simplified).forEach(part -> {
                checks.add(new Check(part, null, ranges));
                ranges = ranges.assuming(part);
            });
            ranges = ranges.assuming(condition);
        }

        Extent measure(Ring ring, Expr bytes, boolean holdsEntries) {
            Ranges before = ranges;
            Expr size = Simplifier.simplify(bytes, ranges);
            Expr sizeValue = Geometry.value(ring, Property.SIZE);
            require(Exprs.binary(
                    Operator.LESS_EQUAL, size, Exprs.multiply(Exprs.literal(ring.maxSpan()), ring.slotSize())));
            ranges = ranges.with(sizeValue, ranges.of(size));
            Expr slots = Exprs.binary(Operator.UNITS, sizeValue, ring.slotSize());
            if (holdsEntries) {
                slots = ring.maxSpan() == 1 ? Expr.TRUE : Exprs.binary(Operator.MAX, slots, Expr.TRUE);
            }
            Expr span = Simplifier.simplify(slots, ranges);
            ranges = ranges.with(Geometry.value(ring, Property.SPAN), ranges.of(span));
            return new Extent(ring, size, span, before);
        }

        void requireInLoops(List<EntryStmt> body, Expr path) {
            for (EntryStmt stmt : body) {
                switch (stmt) {
                    case EntryStmt.If branch -> {
                        requireInLoops(branch.then(), Exprs.and(path, branch.condition()));
                        requireInLoops(branch.otherwise(), Exprs.and(path, Exprs.not(branch.condition())));
                    }
                    case EntryStmt.Into into -> requireInLoops(into.body(), path);
                    case EntryStmt.For loop -> {
                        Expr all = Refusals.of(loop.body()).stream().reduce(Expr.TRUE, Exprs::and);
                        Expr condition = Simplifier.simplify(Exprs.or(Exprs.not(path), all), ranges);
                        if (!Exprs.is(condition, 1)) {
                            checks.add(new Check(condition, loop, ranges));
                        }
                    }
                    case Stmt.Require require -> {}
                    case EntryStmt.Write write -> {}
                    case EntryStmt.Copy copy -> {}
                    case EntryStmt.Align align -> {}
                    case EntryStmt.Advance advance -> {}
                    case EntryStmt.LeaveRest leave -> {}
                }
            }
        }

        List<Check> take() {
            List<Check> taken = List.copyOf(checks);
            checks.clear();
            return taken;
        }
    }
}
