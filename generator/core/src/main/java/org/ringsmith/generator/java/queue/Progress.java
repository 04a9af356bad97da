package org.ringsmith.generator.java.queue;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Rewrites;
import org.ringsmith.generator.plan.queue.WordPlanner;

/**
 * How the device's side learns where the host is: a field in which {@code publish} stores {@code counter}, which is made
 * from the ring's {@code next}, modulo {@code modulus}.
 */
record Progress(Region region, Field field, Expr counter, Expr modulus) {
    private static final int WIDEST_MODULUS = 62;

    /** A record comes before a register, which a real device may share between queues. */
    static Optional<Progress> of(Queue queue) {
        return queue.publish().stream()
                .flatMap(stmt -> stmt instanceof PublishStmt.Store store
                                && store.region().kind() != Region.Kind.CALLBACK
                        ? store.assignments().stream()
                                .flatMap(assignment -> of(queue, store.region(), assignment).stream())
                        : Stream.empty())
                .min(Comparator.comparing(progress -> progress.region().kind() != Region.Kind.RECORD));
    }

    private static Optional<Progress> of(Queue queue, Region region, Stmt.Assignment assignment) {
        Expr value = assignment.value();
        if (!ExprTree.contains(value, next(queue)::equals)) {
            return Optional.empty();
        }
        return switch (value) {
            case Expr.Slice(Expr counter, int high, int low)
            when low == 0 ->
                Optional.of(new Progress(
                        region, assignment.field(), counter, Exprs.literal(1L << Math.min(high + 1, WIDEST_MODULUS))));
            case Expr.Binary(Operator operator, Expr counter, Expr modulus)
            when operator == Operator.REMAINDER ->
                Optional.of(new Progress(region, assignment.field(), counter, modulus));
            default -> Optional.empty();
        };
    }

    private static Expr next(Queue queue) {
        return Geometry.value(queue.ring(), Expr.Property.NEXT);
    }

    /** Returns how many slots the host is ahead of the parameter {@code index}, or else behind it. */
    Body distance(QueueClass owner, boolean ahead) {
        Expr next = next(owner.queue());
        ExprPrinter printer = owner.printer((expr, self) -> expr.equals(next) ? Code.atom(Type.LONG, "index") : null);
        Body body = new Body();
        Code host = body.local(
                "host",
                new RegionPrinter(owner, (expr, self) -> null)
                        .deviceIndex(new Ring.Index(region, field))
                        .asLong());
        Code own = printer.number(counter);
        Code difference = ahead ? host.operate("-", Binding.SUM, own) : own.operate("-", Binding.SUM, host);
        Code units = Code.atom(
                Type.LONG,
                "$T.floorMod($L, $L)",
                Math.class,
                difference,
                printer.number(modulus).asLong());
        Expr step = printer.simplify(Exprs.binary(Operator.SUBTRACT, at(next, Expr.TRUE), at(next, Expr.FALSE)));
        return body.line(
                "return $L;", Exprs.is(step, 1) ? units : units.operate("/", Binding.PRODUCT, printer.number(step)));
    }

    private Expr at(Expr next, Expr index) {
        return ExprTree.rewrite(counter, Rewrites.replacing(next, index));
    }

    /** Adds the method that stores the slot of its parameter where the device keeps its own index, if it does. */
    static void addReport(QueueClass owner, String name) {
        Ring ring = owner.queue().ring();
        Ring.Index place = ring.deviceIndex();
        if (place == null) {
            return;
        }
        Expr slot = Geometry.value(ring, Expr.Property.SLOT);
        ExprPrinter printer = owner.printer(
                (expr, self) -> expr.equals(slot) ? owner.slot(ring, Code.atom(Type.LONG, "index")) : null);
        String segment = new RegionPrinter(owner, (expr, self) -> null).segment(place.region());
        Field field = place.field();
        Body body = new Body();
        new WordPlanner()
                .add(0, List.of(new Stmt.Assignment(field, slot, Expr.TRUE)), printer.ranges())
                .words(field.wordOffset(), field.wordOffset() + field.wordSize(), Long.BYTES)
                .forEach(word -> new WordPrinter(owner, printer)
                        .store(body, segment, Code.number(word.byteOffset()), word.byteSize(), word));
        owner.add(SimulatorClass.override(name).addParameter(long.class, "index"), body);
    }
}
