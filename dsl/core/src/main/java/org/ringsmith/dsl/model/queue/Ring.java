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

    public record Index(Region region, Field field) {}
}
