package org.ringsmith.uverbs;

import java.util.Set;
import org.ringsmith.uverbs.abi.AccessFlags;

/** What may be done to registered memory, besides the local reads that are always allowed. */
public enum Access {
    /** Receives, and the results of reads and atomics, may land in it. */
    LOCAL_WRITE(AccessFlags.LOCAL_WRITE),
    /** A peer may read it. */
    REMOTE_READ(AccessFlags.REMOTE_READ),
    /** A peer may write it. This includes {@link #LOCAL_WRITE}, as verbs demands. */
    REMOTE_WRITE(AccessFlags.REMOTE_WRITE | AccessFlags.LOCAL_WRITE),
    /** A peer may run atomics on it. This includes {@link #LOCAL_WRITE} too. */
    REMOTE_ATOMIC(AccessFlags.REMOTE_ATOMIC | AccessFlags.LOCAL_WRITE);

    private final int flags;

    Access(int flags) {
        this.flags = flags;
    }

    static int flags(Set<Access> allowed) {
        return allowed.stream().mapToInt(access -> access.flags).reduce(0, (a, b) -> a | b);
    }
}
