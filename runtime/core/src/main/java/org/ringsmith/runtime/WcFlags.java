package org.ringsmith.runtime;

/** The flags of a completion, with the values of {@code verbs.h}. */
public final class WcFlags {
    /** The receive came with a global route header. */
    public static final int GRH = 1;

    /** The message carried an immediate. */
    public static final int WITH_IMM = 2;

    /** The message invalidated a key. */
    public static final int WITH_INV = 8;

    private WcFlags() {}
}
