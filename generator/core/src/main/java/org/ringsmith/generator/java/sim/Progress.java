package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.I64;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Rewrites;

/**
 * How the device's side learns where the host is: a field in which {@code publish} stores {@code counter}, which is made
 * from the ring's {@code next}, modulo {@code modulus}.
 */
record Progress(Ring ring, Region region, Field field, Expr counter, Expr modulus) {
    private static final int WIDEST_MODULUS = 62;

    /**
     * A record comes before a register, which a real device may share between queues. A register of two halves will not
     * do, as memory does not show which was written last.
     */
    static Optional<Progress> of(Queue queue) {
        return of(queue, queue.ring());
    }

    /** The same, of any of its rings. */
    static Optional<Progress> of(Queue queue, Ring ring) {
        return queue.publish().stream()
                .flatMap(stmt -> stmt instanceof PublishStmt.Store store
                                && store.region().kind() != Region.Kind.CALLBACK
                                && store.region().half() == null
                        ? store.assignments().stream()
                                .flatMap(assignment -> of(queue, ring, store.region(), assignment).stream())
                        : Stream.empty())
                .min(Comparator.comparing(progress -> progress.region().kind() != Region.Kind.RECORD));
    }

    private static Optional<Progress> of(Queue queue, Ring ring, Region region, Stmt.Assignment assignment) {
        Expr value = assignment.value();
        if (!ExprTree.contains(value, next(ring)::equals)) {
            return Optional.empty();
        }
        Optional<Progress> progress = switch (value) {
            case Expr.Slice(Expr counter, int high, int low)
            when low == 0 ->
                Optional.of(new Progress(
                        ring,
                        region,
                        assignment.field(),
                        counter,
                        Exprs.literal(1L << Math.min(high + 1, WIDEST_MODULUS))));
            case Expr.Binary(Operator operator, Expr counter, Expr modulus)
            when operator == Operator.REMAINDER ->
                Optional.of(new Progress(ring, region, assignment.field(), counter, modulus));
            default -> Optional.empty();
        };
        return progress.filter(found -> found.countsSlots() && found.startsApart(queue));
    }

    /** Whether the counter is made of this ring's slots alone, and not of its laps. */
    private boolean countsSlots() {
        return !ExprTree.contains(counter, Laps::isLap) && Geometry.isOfContext(at(next(ring), Expr.FALSE));
    }

    /** The field's first value, from the record's {@code blank}. */
    private Expr firstValue(Queue queue) {
        return queue.regions().stream()
                .filter(own -> own.name().equals(region.name()))
                .flatMap(own -> own.firstValue().assignments().stream())
                .filter(each -> each.field().equals(field))
                .map(each -> Exprs.conditional(each.guard(), each.value(), Expr.FALSE))
                .findFirst()
                .orElse(Expr.FALSE);
    }

    /** A first value stands for "nothing yet", so it must be zero or a position that comes after the first two laps. */
    private boolean startsApart(Queue queue) {
        Expr far = at(next(ring), Exprs.multiply(ring.depth(), Exprs.literal(2)));
        return Exprs.is(firstValue(queue), 0)
                || Geometry.ranges(queue).isTrue(Exprs.binary(Operator.GREATER, firstValue(queue), far));
    }

    boolean tellsFullFromEmpty(Queue queue) {
        Expr lap = Exprs.binary(Operator.SUBTRACT, at(next(ring), ring.depth()), at(next(ring), Expr.FALSE));
        return Geometry.ranges(queue).isTrue(Exprs.binary(Operator.GREATER, modulus, lap));
    }

    private static Expr next(Ring ring) {
        return Geometry.value(ring, Expr.Property.NEXT);
    }

    /** Returns how many slots the host is ahead of the parameter {@code index}, or else behind it. */
    Body distance(SideClass owner, boolean ahead) {
        QueueState state = owner.state();
        Expr next = next(ring);
        Val index = owner.java(I64, "index");
        Values values = state.values(Values.Leaves.of(Map.of(next, index)));
        Body body = owner.body().line("long host = $L;", Publishing.deviceIndex(state, new Ring.Index(region, field)));
        Val host = owner.java(I64, "host");
        Expr first = firstValue(state.queue());
        if (!Exprs.is(first, 0)) {
            Val untouched = index.with(Sign.LESS_EQUAL, state.ring(ring).lastSlot())
                    .with(Sign.BOTH, host.with(Sign.EQUAL, values.number(first)));
            body.when(untouched, "host = $L;", values.simplest(at(next, Expr.FALSE)));
        }
        Val own = values.number(counter);
        Val units = owner.java(
                I64,
                "$T.floorMod($L, $L)",
                Math.class,
                ahead ? host.minus(own) : own.minus(host),
                values.number(modulus).asLong());
        Expr step = values.simplify(Exprs.binary(Operator.SUBTRACT, at(next, Expr.TRUE), at(next, Expr.FALSE)));
        return body.line("return $L;", Exprs.is(step, 1) ? units : units.with(Sign.DIVIDE, values.number(step)));
    }

    private Expr at(Expr next, Expr index) {
        return ExprTree.rewrite(counter, Rewrites.replacing(next, index));
    }

    /** Adds the method that stores its parameter where the device keeps its own index, if it does. */
    static void addReport(SideClass owner, String name) {
        addReport(owner, name, new Block());
    }

    /** The same, with more for the method to do. */
    static void addReport(SideClass owner, String name, Block more) {
        Ring.Index place = owner.state().queue().ring().deviceIndex();
        if (place != null) {
            Publishing.setDeviceIndex(owner.state(), place, owner.java(I64, "index"), more);
        }
        if (!more.ops().isEmpty()) {
            owner.add(SideClass.override(name).addParameter(long.class, "index"), owner.print(more));
        }
    }
}
