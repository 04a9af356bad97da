package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Values that together tell a device a place in the queue's ring of entries, or a tag. */
final class Positions {
    /** Two places that the values do not tell apart: 0, and {@code distance}. */
    record Clash(long distance, long depth) {
        @Override
        public String toString() {
            return "0 and at " + distance + ", in a ring of " + depth + " slots";
        }
    }

    private final QueueParts queue;
    private final List<Expr> values;

    Positions(QueueParts queue, List<Expr> values) {
        this.queue = queue;
        this.values = values;
    }

    /** Those of the assigned values that read a place in the ring of entries. */
    static Positions in(QueueParts queue, Stream<Stmt.Assignment> assignments) {
        return new Positions(
                queue,
                assignments
                        .map(Stmt.Assignment::value)
                        .filter(value -> ExprTree.contains(value, part -> isPosition(part, queue)))
                        .toList());
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    private static boolean isPosition(Expr expr, QueueParts queue) {
        return expr instanceof Expr.RingValue value
                && value.ring().equals(queue.ring().name())
                && value.property() != Expr.Property.SPAN
                && value.property() != Expr.Property.SIZE;
    }

    /** Two places within one lap that give the same values, if the likely ones do. */
    Optional<Clash> clash() {
        if (values.isEmpty() || hasWholeCounter()) {
            return Optional.empty();
        }
        return contexts().flatMap(context -> clash(context).stream()).findFirst();
    }

    private Optional<Clash> clash(Probes.Probe context) {
        long depth = depth(context);
        List<Expr> folded = values.stream().map(context::fold).toList();
        List<Expr> start = at(0, depth, folded);
        LongStream moduli = folded.stream()
                .flatMap(ExprTree::parts)
                .mapToLong(part -> part instanceof Expr.Binary(Operator operator, Expr left, Literal right)
                                && operator == Operator.REMAINDER
                        ? right.value().longValue()
                        : 0);
        return LongStream.concat(LongStream.iterate(1, power -> power < depth, power -> 2 * power), moduli)
                .filter(distance -> distance > 0
                        && distance < depth
                        && at(distance, depth, folded).equals(start))
                .mapToObj(distance -> new Clash(distance, depth))
                .findFirst();
    }

    private boolean hasWholeCounter() {
        return values.stream().anyMatch(value -> ExprTree.contains(value, queue.wholeCounters::contains));
    }

    /**
     * Whether a whole lap on, the values are the same again. A field that takes the counter whole is as wide as the device
     * has it, so there it counts only if every context is so.
     */
    boolean repeatAfterALap() {
        Predicate<Probes.Probe> repeats = context -> {
            long depth = depth(context);
            List<Expr> folded = values.stream().map(context::fold).toList();
            return at(0, depth, folded).equals(at(depth, depth, folded));
        };
        List<Probes.Probe> contexts = contexts().toList();
        return (!hasWholeCounter() || contexts.stream().allMatch(repeats))
                && contexts.stream().anyMatch(repeats);
    }

    private Stream<Probes.Probe> contexts() {
        Expr depth = queue.ring().depth();
        return Probes.ofContext(
                        queue, Stream.concat(Stream.of(depth), values.stream()).toList())
                .cases()
                .stream()
                .filter(context -> Probes.isDepth(queue.ring(), context.fold(depth)));
    }

    private long depth(Probes.Probe context) {
        return ((Literal) context.fold(queue.ring().depth())).value().longValue();
    }

    private List<Expr> at(long index, long depth, List<Expr> exprs) {
        return exprs.stream()
                .map(expr -> ExprTree.rewrite(
                        expr,
                        part -> part instanceof Expr.RingValue value && isPosition(value, queue)
                                ? Exprs.literal(value.property() == Expr.Property.SLOT ? index % depth : index)
                                : part))
                .toList();
    }
}
