package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/**
 * Checks that no completion names a slot by a count that wraps at a power of two, where the depth may be none. Such a count
 * names the right slot only until it first wraps.
 */
final class WrapCheck {
    private WrapCheck() {}

    static void check(QueueParts queue, WorkQueue model, Reporter reporter) {
        Ring ring = queue.ring();
        if (queue.slotsNamed.isEmpty() || !mayHaveOddDepth(queue)) {
            return;
        }
        boolean getsCounts = getsOnlyCounts(ring, model);
        queue.slotsNamed.forEach((node, position) -> {
            if (getsCounts || ExprTree.contains(position, WrapCheck::wrapsBelowZero)) {
                reporter.report(Finding.of(
                                QueueCode.COUNT_AS_SLOT,
                                reporter.span(node),
                                "%s, but this is taken modulo the depth of '%s', which may be no power of two"
                                        .formatted(
                                                getsCounts
                                                        ? "the device is given only a count that wraps"
                                                        : "a slice wraps at a power of two",
                                                ring.name()))
                        .withHelp(
                                getsCounts
                                        ? "give the device '%s.slot', or give the queue a counter and end its requests 'by' that"
                                                .formatted(ring.name())
                                        : "add the depth before subtracting, and take the result modulo the depth")
                        .withRelated(ring.origin().name(), "the ring"));
            }
        });
    }

    private static boolean mayHaveOddDepth(QueueParts queue) {
        Ring ring = queue.ring();
        return ring.anyDepth()
                && Probes.ofContext(queue, List.of(ring.depth())).cases().stream()
                        .map(context -> context.fold(ring.depth()))
                        .anyMatch(depth -> Probes.isDepth(ring, depth) && !Probes.isPowerOfTwo(depth));
    }

    /** A device gives back what its entries hold; if they hold no position, it goes by its doorbell. */
    private static boolean getsOnlyCounts(Ring ring, WorkQueue model) {
        List<Expr> told = positions(ring, model.entries().stream().flatMap(entry -> ExprTree.statements(entry.body())));
        if (told.isEmpty()) {
            told = positions(ring, ExprTree.statements(model.publish()));
        }
        return !told.isEmpty()
                && told.stream().allMatch(part -> part instanceof Expr.Slice slice && slice.high() < Long.SIZE - 1);
    }

    /** The slots, and the low bits of counts, that the statements store. */
    private static List<Expr> positions(Ring ring, Stream<Stmt> statements) {
        return statements
                .flatMap(stmt -> switch (stmt) {
                    case EntryStmt.Write write -> write.assignments().stream();
                    case PublishStmt.Store store -> store.assignments().stream();
                    default -> Stream.<Stmt.Assignment>empty();
                })
                .flatMap(assignment -> ExprTree.parts(assignment.value()))
                .filter(part -> switch (part) {
                    case Expr.RingValue value ->
                        value.ring().equals(ring.name()) && value.property() == Expr.Property.SLOT;
                    case Expr.Slice slice -> slice.low() == 0 && isCount(ring, slice.operand());
                    case Expr.Binary binary ->
                        binary.operator() == Expr.Operator.REMAINDER && isCount(ring, binary.left());
                    default -> false;
                })
                .toList();
    }

    private static boolean isCount(Ring ring, Expr expr) {
        return expr instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                ? (operator == Expr.Operator.ADD || operator == Expr.Operator.MULTIPLY)
                        && (isCount(ring, left) || isCount(ring, right))
                : expr instanceof Expr.RingValue value && value.ring().equals(ring.name()) && Laps.isCounter(value);
    }

    private static boolean wrapsBelowZero(Expr part) {
        return part instanceof Expr.Slice slice
                && new Ranges(List.of()).of(slice.operand()).min().signum() < 0;
    }
}
