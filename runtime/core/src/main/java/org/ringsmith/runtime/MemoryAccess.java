package org.ringsmith.runtime;

/**
 * What may be done to registered memory, as flags for {@link RdmaDevice#register(java.lang.foreign.MemorySegment, int)}.
 * Join them with {@code |}, and pass the result to verbs as it is.
 *
 * <p>Some have two bits and one has none, so test for a right with {@code (access & right) == right}, not {@code != 0}.
 */
public final class MemoryAccess {
    /** Sends and writes may take their bytes from it, which is always allowed. Give this alone to allow nothing more. */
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
