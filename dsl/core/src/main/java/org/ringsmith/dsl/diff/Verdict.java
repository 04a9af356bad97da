package org.ringsmith.dsl.diff;

import java.util.Locale;

/** Whether what worked with the old version still works with the new. */
public enum Verdict {
    COMPATIBLE,
    BREAKING;

    static Verdict compatibleIf(boolean kept) {
        return kept ? COMPATIBLE : BREAKING;
    }

    /** As reports spell it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
