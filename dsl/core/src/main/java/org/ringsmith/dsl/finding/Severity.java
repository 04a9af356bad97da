package org.ringsmith.dsl.finding;

import java.util.Locale;

/** An error stops generation. A warning marks what can be right as it stands, and {@code allow} silences it. */
public enum Severity {
    ERROR,
    WARNING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
