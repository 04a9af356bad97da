package org.ringsmith.dsl.decode.request;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;

/**
 * One number that a request's bytes depend on.
 *
 * @param name as {@code show} spells it, and unique within a request
 * @param fallback the default of a context's value
 */
record Unknown(
        String name, Role role, ValueType type, @Nullable Expr fallback) {
    enum Role {
        OPERAND,
        CONTEXT,
        POSITION,
        /** Of a list. */
        ITEM,
        /** The length of a list, or whether a payload is inline. */
        SHAPE
    }

    Unknown(String name, Role role, ValueType type) {
        this(name, role, type, null);
    }

    Unknown(String name, Role role, Range range) {
        this(name, role, new ValueType.Int(range));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Unknown unknown && name.equals(unknown.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
