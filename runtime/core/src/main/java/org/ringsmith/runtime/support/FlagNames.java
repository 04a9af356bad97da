package org.ringsmith.runtime.support;

import java.util.StringJoiner;

/** Spells out the flags that are set in a value. Bits that no flag names are shown in hex. */
public final class FlagNames {
    private final StringJoiner names = new StringJoiner("|").setEmptyValue("none");
    private final long flags;
    private long unnamed;

    /** Starts with no bit named. */
    public FlagNames(long flags) {
        this.flags = flags;
        this.unnamed = flags;
    }

    /** Starts with no bit named. */
    public FlagNames(int flags) {
        this(Integer.toUnsignedLong(flags));
    }

    /** Names a flag, which counts if all its bits are set. */
    public FlagNames name(String name, long bits) {
        if (bits != 0 && (flags & bits) == bits) {
            names.add(name);
            unnamed &= ~bits;
        }
        return this;
    }

    /** Names a flag, which counts if all its bits are set. */
    public FlagNames name(String name, int bits) {
        return name(name, Integer.toUnsignedLong(bits));
    }

    @Override
    public String toString() {
        if (unnamed == 0) {
            return names.toString();
        }
        return (unnamed == flags ? "" : names + "|") + "0x" + Long.toHexString(unnamed);
    }
}
