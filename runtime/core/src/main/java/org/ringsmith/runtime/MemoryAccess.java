package org.ringsmith.runtime;

/**
 * What may be done to registered memory, as flags for {@link RdmaDevice#register(java.lang.foreign.MemorySegment, int)}.
 * The bits are those of {@code verbs.h}.
 */
public final class MemoryAccess {
    /** Sends and writes may take their bytes from it, which is always allowed. */
    public static final int LOCAL_READ = 0;

    /** Receives, and the results of reads and atomics, may land in it. */
    public static final int LOCAL_WRITE = 1;

    /** A peer may write it. This includes {@link #LOCAL_WRITE}, as verbs demands. */
    public static final int REMOTE_WRITE = 2 | LOCAL_WRITE;

    /** A peer may read it. */
    public static final int REMOTE_READ = 4;

    /** A peer may run atomics on it. This includes {@link #LOCAL_WRITE} too. */
    public static final int REMOTE_ATOMIC = 8 | LOCAL_WRITE;

    /** All of these. */
    public static final int ALL = REMOTE_WRITE | REMOTE_READ | REMOTE_ATOMIC;

    private MemoryAccess() {}
}
