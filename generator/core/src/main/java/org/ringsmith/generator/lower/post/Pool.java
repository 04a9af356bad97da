package org.ringsmith.generator.lower.post;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.WorkState;

/** Which slot of a pool a request takes. */
sealed interface Pool permits LinkedPool, LowestFreePool {
    /** A slot that is free, in a linked pool the one after it, and the statements that take it. */
    record Choice(Val slot, @Nullable Val link, List<Op> taking) {}

    /** Null for a queue whose entries are in a ring. */
    static @Nullable Pool of(WorkState work) {
        return switch (work.queue().ring().order()) {
            case RING -> null;
            case LONGEST_FREE -> new LinkedPool(work);
            case LOWEST_FREE -> new LowestFreePool(work);
        };
    }

    /** Adds what creation does. */
    void declare();

    /** Whether {@code make_room} must run before the request that ends at {@code after}. */
    Val needsRoom(Val after);

    /** Takes in the slots that have come back, and returns whether the next request has one. */
    Val makeRoom(Block body);

    /** For the request with that index, once there is room. */
    Choice choose(Val index, Block body);

    /** Frees the slots of the requests that have not been published, and hands over each. */
    void rollBack(Block body, BiConsumer<Val, Block> each);

    /** Lets the device's side say which slot the request with that index takes. */
    void seek(Routine seek, Val index);
}
