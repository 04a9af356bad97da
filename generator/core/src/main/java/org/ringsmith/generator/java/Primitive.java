package org.ringsmith.generator.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.plan.Quantity;

/** The Java type that holds a value. An unsigned value that fills its type is held as its bit pattern. */
enum Primitive {
    BOOLEAN,
    INT,
    LONG;

    private static final int LARGEST_DECIMAL = 9;

    /** For an array, that of its elements. */
    static Primitive of(Quantity quantity) {
        if (quantity.isFlag()) {
            return BOOLEAN;
        }
        boolean small = quantity.isPlain()
                ? quantity.bits() <= Integer.SIZE
                : Range.signed(Integer.SIZE).contains(quantity.range());
        return small ? INT : LONG;
    }

    static Primitive of(Range range) {
        return range.bits() <= Integer.SIZE ? INT : LONG;
    }

    static Primitive of(Enumeration codes) {
        return of(codes.range());
    }

    /** The type of the whole quantity, array or not. */
    static TypeName typeOf(Quantity quantity) {
        if (!quantity.isArray()) {
            return of(quantity).type();
        }
        return ArrayTypeName.of(
                quantity.isBytes() ? TypeName.BYTE : of(quantity).type());
    }

    TypeName type() {
        return switch (this) {
            case BOOLEAN -> TypeName.BOOLEAN;
            case INT -> TypeName.INT;
            case LONG -> TypeName.LONG;
        };
    }

    int bits() {
        return this == LONG ? Long.SIZE : Integer.SIZE;
    }

    /** In decimal, unless it is large enough to be a bit pattern. */
    String literal(long value) {
        if (this == BOOLEAN) {
            return Boolean.toString(value != 0);
        }
        return value > -0x10000 && value < 0x10000 ? value + suffix() : hex(value);
    }

    String hex(long value) {
        long bits = this == LONG ? value : value & 0xffffffffL;
        return (bits >= 0 && bits <= LARGEST_DECIMAL ? Long.toString(bits) : "0x" + Long.toHexString(bits)) + suffix();
    }

    private String suffix() {
        return this == LONG ? "L" : "";
    }
}
