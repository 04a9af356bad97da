package org.ringsmith.runtime;

/** The flags of a send request, with the values of {@code verbs.h}. Other bits are ignored. */
public final class SendFlags {
    /** Start only when earlier reads and atomics have completed. */
    public static final int FENCE = 1;

    /** Give a completion even on success. */
    public static final int SIGNALED = 2;

    /** Wake a peer that waits for solicited completions. */
    public static final int SOLICITED = 4;

    private SendFlags() {}
}
