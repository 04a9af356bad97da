package org.ringsmith.dsl.resolve.queue.parts;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/**
 * What the place of an expression says about it.
 *
 * @param type whose members a bare name may be
 * @param range what {@code checked} holds a value to
 * @param wraps whether only the low 64 bits are used
 * @param unknown whether the place is not known, as for a {@code let} that nothing uses
 */
public record Expected(@Nullable ScalarType type, @Nullable Range range, boolean wraps, boolean unknown) {
    public static final Expected NOTHING = new Expected(null, null, false, false);
    public static final Expected LOW_BITS = new Expected(null, null, true, false);
    public static final Expected UNKNOWN = new Expected(null, null, false, true);

    public static Expected of(ScalarType type) {
        return new Expected(type, null, false, false);
    }

    /** What is expected of the value beside this one, as in a comparison. */
    public static Expected like(Value value) {
        return value instanceof Scalar scalar ? of(scalar.type()) : UNKNOWN;
    }

    public Expected typeOnly() {
        return new Expected(type, null, false, unknown);
    }

    /** As the model says it. */
    public @Nullable ValueType valueType() {
        return switch (type) {
            case ScalarType.Named named -> new ValueType.Named(named.enumeration());
            case ScalarType.Kind kind -> new ValueType.Kind(kind.requests());
            case ScalarType.Bool bool -> new ValueType.Bool();
            case null, default -> range == null ? null : new ValueType.Int(range);
        };
    }

    public String describe() {
        return switch (type) {
            case ScalarType.Named named -> "member of '" + named.enumeration().name() + "'";
            case ScalarType.Kind kind -> "kind of '" + kind.requests().name() + "'";
            case null, default -> "value";
        };
    }
}
