package org.ringsmith.dsl.symbol;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;

/**
 * Something that a description declares.
 *
 * @param parent the nearest declaration around it
 */
public record Symbol(
        String name, Kind kind, Origin origin, @Nullable Symbol parent) {
    public enum Kind {
        DEVICE,
        CONSTANT,
        ENUM,
        FLAGS,
        ERRORS,
        ENUM_MEMBER,
        MAP,
        PARAMETER,
        LAYOUT,
        /** A word that holds bit fields. */
        WORD,
        FIELD,
        UNION,
        GROUP,
        SPLIT,
        REQUESTS,
        REQUEST_KIND,
        RESULT,
        RESULT_FIELD,
        CONTEXT,
        QUEUE,
        RING,
        REGION,
        ACTION,
        /** A {@code let}, the variable of a {@code for}, or the name of an entry. */
        VARIABLE
    }
}
