package org.ringsmith.dsl.finding;

import java.util.Locale;

/** A kind of finding. Its {@link #id()} is public and never changes. */
public sealed interface Code permits CoreCode, QueueCode {
    String name();

    Severity severity();

    /** Whether {@code allow} can silence it: true only where the model is sound in spite of it. */
    default boolean isAllowable() {
        return severity() == Severity.WARNING;
    }

    /** As users see it, such as {@code size-mismatch}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
