package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.SharedRecvQueue;

/** Both sides of a shared receive queue, with a wrapper and an arena as a {@link Cq} has them. */
record Srq(
        long number,
        int depth,
        int maxSge,
        SharedRecvQueue generated,
        StrictRecvQueue.@Nullable Shared strict,
        Head head,
        Arena rings) {
    /** What the application holds. */
    SharedRecvQueue host() {
        return strict == null ? generated : strict;
    }
}
