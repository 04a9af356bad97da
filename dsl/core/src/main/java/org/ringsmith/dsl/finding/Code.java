package org.ringsmith.dsl.finding;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of finding. Its {@link #id()} is public and never changes. */
public sealed interface Code permits CoreCode, QueueCode {
    static List<Code> all() {
        return Stream.<Code>concat(Stream.of(CoreCode.values()), Stream.of(QueueCode.values()))
                .toList();
    }

    static Optional<Code> byId(String id) {
        return all().stream().filter(code -> code.id().equals(id)).findFirst();
    }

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
