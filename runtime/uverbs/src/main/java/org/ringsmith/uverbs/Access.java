package org.ringsmith.uverbs;

import java.util.Set;
import org.ringsmith.runtime.MemoryAccess;

/**
 * What may be done to registered memory, besides the local reads that are always allowed.
 *
 * @deprecated Use {@link MemoryAccess}, which every device takes.
 */
@Deprecated
public enum Access {
    /** Receives, and the results of reads and atomics, may land in it. */
    LOCAL_WRITE(MemoryAccess.LOCAL_WRITE),
    /** A peer may read it. */
    REMOTE_READ(MemoryAccess.REMOTE_READ),
    /** A peer may write it. This includes {@link #LOCAL_WRITE}, as verbs demands. */
    REMOTE_WRITE(MemoryAccess.REMOTE_WRITE),
    /** A peer may run atomics on it. This includes {@link #LOCAL_WRITE} too. */
    REMOTE_ATOMIC(MemoryAccess.REMOTE_ATOMIC);

    private final int flags;

    Access(int flags) {
        this.flags = flags;
    }

    static int flags(Set<Access> allowed) {
        return allowed.stream().mapToInt(access -> access.flags).reduce(0, (a, b) -> a | b);
    }
}
