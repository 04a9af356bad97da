package org.ringsmith.dsl.model;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** How reports, diagrams and pages speak of fields, types and numbers. */
public final class FieldText {
    private FieldText() {}

    /** As in {@code le32} or {@code u8}. */
    public static String word(Field field) {
        String order = field.wordSize() == 1 ? "u" : field.order().equals(ByteOrder.BIG_ENDIAN) ? "be" : "le";
        return order + 8L * field.wordSize();
    }

    /** As in {@code 15:8} or {@code 3}. */
    public static String bits(Field field) {
        return field.bits() == 1 ? "" + field.lowBit() : (field.lowBit() + field.bits() - 1) + ":" + field.lowBit();
    }

    /** As in {@code [15:8] of le32 at 0x04} or {@code u8[6] at 0x10}. */
    public static String place(Field field) {
        String part = field.bits() == 8L * field.wordSize() ? "" : "[" + bits(field) + "] of ";
        String array = field.count() == 0 ? "" : "[" + field.count() + "]";
        return part + word(field) + array + " at " + offset(field.wordOffset());
    }

    /** What the bits stand for, in the language's words; empty for a plain unsigned number. */
    public static String meaning(Field field) {
        List<String> parts = new ArrayList<>();
        if (field.type() != null) {
            parts.add(field.type().name());
        }
        Field.Encoding encoding = field.encoding();
        if (encoding.signed()) {
            parts.add("signed");
        }
        if (encoding.scale() != 1) {
            parts.add("scale " + encoding.scale());
        }
        if (encoding.bias() != 0) {
            parts.add("bias " + encoding.bias());
        }
        if (field.fixed() != null) {
            parts.add("= " + number(field.fixed()));
        }
        return String.join(" ", parts);
    }

    /** A type as a description spells it. */
    public static String type(ValueType type) {
        return switch (type) {
            case ValueType.Bool bool -> "bool";
            case ValueType.Int(Range range) -> range(range);
            case ValueType.IntList(Range range) -> range(range) + "[]";
            case ValueType.Named named -> named.enumeration().name();
            case ValueType.Kind kind -> kind.requests().name();
            case ValueType.Payload payload ->
                !payload.mayBeBuffers() ? "Bytes" : payload.mayBeInline() ? "Payload" : "Buffers";
        };
    }

    /** An operand or a parameter as a description spells it. */
    public static String declaration(Variable variable) {
        BigInteger number = variable.fallback();
        String fallback = switch (variable.type()) {
            case ValueType.Bool bool -> "true";
            case ValueType.Named(Enumeration codes) ->
                codes.member(number.longValue()).map(Enumeration.Member::name).orElse(number.toString());
            default -> number.toString();
        };
        return variable.name() + ": " + type(variable.type()) + (number.signum() == 0 ? "" : " = " + fallback)
                + mark(variable);
    }

    /** As in {@code " since 2"}; empty for what has always been there. */
    public static String mark(Versioned thing) {
        return thing.isAddedLater() ? " since " + thing.since() : "";
    }

    private static String range(Range range) {
        return range.bits() > 1 && range.equals(Range.unsigned(range.bits())) ? "u" + range.bits() : range.toString();
    }

    public static String value(Mapping.Value value) {
        return value.name().isEmpty()
                ? (value.number() >>> 8 == 0 ? "" + value.number() : number(value.number()))
                : value.name();
    }

    /** When a tagged union's alternative is the one that counts, as in {@code op is READ or WRITE}. */
    public static String condition(Field.Choice choice, Layout layout) {
        Optional<Enumeration> type = layout.field(choice.tagPath()).map(Field::type);
        String values = choice.tagValues().stream()
                .map(value -> type.flatMap(codes -> codes.member(value))
                        .map(Enumeration.Member::name)
                        .orElse(number(value)))
                .collect(Collectors.joining(" or "));
        return choice.tagPath() + " is " + (values.isEmpty() ? "anything else" : values);
    }

    public static String offset(long byteOffset) {
        return (byteOffset < 16 ? "0x0" : "0x") + Long.toHexString(byteOffset);
    }

    /** An unsigned code: in decimal while it is small, else in hex. */
    public static String number(long value) {
        return value >= 0 && value < 32 ? Long.toString(value) : "0x" + Long.toHexString(value);
    }

    public static String bytes(long count) {
        return count + (count == 1 ? " byte" : " bytes");
    }
}
