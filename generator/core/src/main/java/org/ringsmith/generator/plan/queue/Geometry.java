package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** What is known of a ring before its queue is created. */
public final class Geometry {
    /** Larger windows would save few checks more. */
    private static final int WIDEST_WINDOW = 256;

    private Geometry() {}

    public static Ring ring(Queue queue, String name) {
        return queue.rings().stream()
                .filter(ring -> ring.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the context alone decides it. */
    public static boolean isOfContext(Expr expr) {
        return ExprTree.parts(expr)
                .filter(part -> ExprTree.children(part).isEmpty())
                .allMatch(leaf -> leaf instanceof Expr.Literal
                        || (leaf instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT));
    }

    /** The declared ranges, and what the context's rules add. */
    public static Ranges ranges(Queue queue) {
        Ranges ranges = new Ranges(queue.rings());
        for (Context.Rule rule : queue.context().rules()) {
            ranges = ranges.assuming(rule.condition());
        }
        return ranges;
    }

    /** The fewest bytes that a slot can have. */
    public static int leastSlot(Ring ring) {
        if (ring.slotSize() instanceof Expr.Literal size) {
            return size.value().intValueExact();
        }
        BigInteger least = new Ranges(List.of()).of(ring.slotSize()).min().max(BigInteger.ONE);
        return 1 << Math.min(least.subtract(BigInteger.ONE).bitLength(), 30);
    }

    /** So many bytes, at a multiple of it, always lie in one slot. */
    public static int window(Ring ring) {
        return Integer.lowestOneBit(leastSlot(ring) | WIDEST_WINDOW);
    }

    /** So many bytes, at a multiple of it from the start of a completion's layout, always lie in its slot. */
    public static int window(CompletionQueue queue, Layout layout) {
        Ring.Index head = queue.ring().deviceIndex();
        if (head != null && head.counts() && Exprs.is(queue.ring().slotSize(), Long.BYTES)) {
            // Such a ring may follow its count in memory, and be aligned only as its own words need.
            int widest =
                    layout.fields().stream().mapToInt(Field::wordSize).max().orElse(1);
            return Math.min(Integer.highestOneBit(2 * widest - 1), Long.BYTES);
        }
        int words = Math.ceilDiv(layout.byteSize(), Long.BYTES);
        return Exprs.is(queue.ring().entryOffset(), 0)
                ? window(queue.ring())
                : Math.min(window(queue.ring()), Integer.lowestOneBit(words) * Long.BYTES);
    }

    /** Whether the keys that completions find it by have more than 32 bits. */
    public static boolean hasWideKey(WorkQueue queue) {
        return hasWideKey(Objects.requireNonNullElse(queue.serves(), queue.context()));
    }

    public static boolean hasWideKey(Context context) {
        return context.values().stream()
                .anyMatch(value -> value.name().equals(context.key())
                        && value.type().range().max().bitLength() > Integer.SIZE);
    }

    /** Those whose memory it has itself. */
    public static List<Ring> ownRings(Queue queue) {
        return queue instanceof CompletionQueue completions && completions.inPlace() != null
                ? List.of()
                : queue.rings();
    }

    /** A power of two, up to {@code limit}, that divides the offset whatever its value. */
    public static int alignment(Expr offset, int limit) {
        int found = switch (offset) {
            case Expr.Literal literal -> Integer.lowestOneBit(literal.value().intValue() | limit);
            case Expr.Binary(Expr.Operator operator, Expr left, Expr right)
            when operator == Expr.Operator.ADD -> Math.min(alignment(left, limit), alignment(right, limit));
            case Expr.Binary(Expr.Operator operator, Expr left, Expr right)
            when operator == Expr.Operator.MULTIPLY -> alignment(left, limit) * alignment(right, limit);
            case Expr.Conditional choice ->
                Math.min(alignment(choice.then(), limit), alignment(choice.otherwise(), limit));
            default -> 1;
        };
        return Math.min(found, limit);
    }

    /** The size of a region's layout, or more where the context lets an entry be copied there or gives it two halves. */
    public static Expr byteSize(Queue queue, Region region) {
        Expr size = withCopies(Exprs.literal(region.layout().byteSize()), region, queue.publish(), Expr.TRUE);
        Expr half = region.half();
        return half == null ? size : Exprs.add(half, Exprs.binary(Expr.Operator.MAX, size, half));
    }

    private static Expr withCopies(Expr size, Region region, List<PublishStmt> body, Expr path) {
        Expr result = size;
        for (PublishStmt stmt : body) {
            result = switch (stmt) {
                case PublishStmt.If(Expr condition, List<PublishStmt> then, List<PublishStmt> otherwise) ->
                    withCopies(
                            withCopies(result, region, then, Exprs.and(path, possible(condition))),
                            region,
                            otherwise,
                            Exprs.and(path, possible(Exprs.not(condition))));
                case PublishStmt.CopyFirst copy
                when copy.region().name().equals(region.name()) ->
                    Exprs.conditional(
                            path, Exprs.binary(Expr.Operator.MAX, result, Exprs.literal(copy.byteSize())), result);
                case PublishStmt.CopyFirst elsewhere -> result;
                case PublishStmt.Read read -> result;
                case PublishStmt.CopyEntry copy -> result;
                case PublishStmt.Store store -> result;
            };
        }
        return result;
    }

    /** The part of a condition that the context alone decides. */
    private static Expr possible(Expr condition) {
        return Refusals.conjuncts(condition).filter(Geometry::isOfContext).reduce(Expr.TRUE, Exprs::and);
    }

    /** How many items of its operand a list passes over, if no filter drops any. */
    public static int skipped(Items items) {
        return switch (items) {
            case Items.Operand operand -> 0;
            case Items.Where where -> skipped(where.source());
            case Items.Take take -> skipped(take.source());
            case Items.Skip skip -> skipped(skip.source()) + skip.count();
        };
    }

    public static Expr value(Ring ring, Expr.Property property) {
        return new Expr.RingValue(ring.name(), property);
    }
}
