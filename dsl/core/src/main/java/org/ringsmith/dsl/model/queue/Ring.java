package org.ringsmith.dsl.model.queue;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;

/**
 * A ring of slots. Its expressions read only the context.
 *
 * @param maxSpan how many slots one entry may take
 * @param deviceIndex where the device keeps its slot number: a work queue's {@code tail}, a completion queue's {@code
 *     head}
 * @param keptSges how many SGEs of each request the queue remembers, for a completion to copy data to
 * @param entryOffset where a completion's layout lies in its slot
 * @param anyDepth whether the depth need be no power of two
 * @param maxSlots how many slots may be in use, fillers too
 * @param maxBatch the most entries that one run of {@code publish} may cover; a larger batch gets several runs
 * @param boundary no entry crosses a multiple of so many slots, since fillers go before one that would
 * @param busy the field of a slot that the device zeroes once it has taken the entry
 * @param count how many such rings a completion queue has, one after the other in its memory
 * @param combining whether it is write-combining memory of the device, which is never read
 */
public record Ring(
        String name,
        Expr depth,
        Expr slotSize,
        int maxSpan,
        @Nullable Expr maxEntries,
        @Nullable Index deviceIndex,
        Order order,
        @Nullable Expr keptSges,
        Expr entryOffset,
        boolean anyDepth,
        @Nullable Expr maxSlots,
        @Nullable Expr maxBatch,
        @Nullable Expr boundary,
        @Nullable Field busy,
        Expr count,
        boolean combining,
        Origin origin) {
    /** Which slot a request takes. */
    public enum Order {
        RING,
        /** A pool's. */
        LOWEST_FREE,
        /** A linked pool's, in which one slot always stays free. At first they come in the order of their numbers. */
        LONGEST_FREE
    }

    /** Whether slots are taken and freed in any order. An entry is then one slot, and the counters count requests. */
    public boolean isPool() {
        return order != Order.RING;
    }

    /** Whether the depth and the slot size are both powers of two. */
    public boolean wrapsByMask() {
        return !anyDepth && !hasOddSlots();
    }

    /** Whether the slot size is a constant that is no power of two. */
    public boolean hasOddSlots() {
        return slotSize instanceof Expr.Literal size && size.value().bitCount() > 1;
    }

    /** How many fillers go before an entry of {@code span} slots, if the ring has used {@code index} slots so far. */
    public Expr fillers(Expr index, Expr span) {
        if (boundary == null) {
            return Exprs.literal(0);
        }
        Expr left =
                Exprs.binary(Expr.Operator.SUBTRACT, boundary, Exprs.binary(Expr.Operator.REMAINDER, index, boundary));
        return Exprs.conditional(Exprs.binary(Expr.Operator.GREATER, span, left), left, Exprs.literal(0));
    }

    /**
     * Where the device keeps its place.
     *
     * @param counts whether the field holds the low bits of a count of slots, and not the number of a slot
     */
    public record Index(Region region, Field field, boolean counts) {
        public Index(Region region, Field field) {
            this(region, field, false);
        }
    }
}
