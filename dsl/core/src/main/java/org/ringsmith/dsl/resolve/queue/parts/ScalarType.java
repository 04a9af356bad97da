package org.ringsmith.dsl.resolve.queue.parts;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ring;

/** What a scalar expression stands for. Its range is worked out apart from this. */
public sealed interface ScalarType {

    record Bool() implements ScalarType {}

    record Int() implements ScalarType {}

    record Named(Enumeration enumeration) implements ScalarType {
        public boolean isFlags() {
            return enumeration.style() == Enumeration.Style.FLAGS;
        }

        public boolean isSame(Named other) {
            return enumeration.name().equals(other.enumeration.name());
        }
    }

    record Kind(Requests requests) implements ScalarType {}

    /**
     * A number that runs freely.
     *
     * @param ring the ring whose slots it counts, or null if it counts calls
     * @param stride what it grows by for each slot
     */
    record Counter(@Nullable Ring ring, Expr stride) implements ScalarType {}

    static ScalarType of(ValueType type) {
        return switch (type) {
            case ValueType.Bool bool -> new Bool();
            case ValueType.Named named -> new Named(named.enumeration());
            case ValueType.Kind kind -> new Kind(kind.requests());
            default -> new Int();
        };
    }

    static boolean isScalar(ValueType type) {
        return type instanceof ValueType.Bool || type instanceof ValueType.Int || type instanceof ValueType.Named;
    }

    default String describe() {
        return switch (this) {
            case Bool bool -> "a bool";
            case Int number -> "a number";
            case Named named -> "a value of '" + named.enumeration().name() + "'";
            case Kind kind -> "a kind of request";
            case Counter counter -> "a counter";
        };
    }
}
