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
 */
public record Ring(
        String name,
        Expr depth,
        Expr slotSize,
        int maxSpan,
        @Nullable Expr maxEntries,
        @Nullable Index deviceIndex,
        Origin origin) {

    public record Index(Region region, Field field) {}
}
