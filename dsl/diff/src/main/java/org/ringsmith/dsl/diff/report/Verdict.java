package org.ringsmith.dsl.diff.report;

import java.util.Locale;

/** Whether what worked with the old version still works with the new. */
public enum Verdict {
    COMPATIBLE,
    BREAKING;

    public static Verdict compatibleIf(boolean kept) {
        return kept ? COMPATIBLE : BREAKING;
    }

    /** As reports spell it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
