package org.ringsmith.dsl.finding;

import java.util.Locale;

/** A kind of finding. Its {@link #id()} is public and never changes. */
public sealed interface Code permits CoreCode, QueueCode {
    String name();

    Severity severity();

    /** As users see it, such as {@code size-mismatch}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
