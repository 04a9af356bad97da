package org.ringsmith.generator.plan;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;

/**
 * A number of at most 64 bits, or an array of them, and the pieces of memory that hold it. It stands for a field or a
 * split. A field of more than 64 bits is an array of its bytes.
 *
 * @param parts the field, or a split's fields
 * @param stride bytes from one element to the next
 * @param fixed the only raw value that it may hold
 */
public record Quantity(
        String path,
        List<Field> parts,
        int bits,
        int count,
        int stride,
        Field.Encoding encoding,
        @Nullable Enumeration type,
        @Nullable Long fixed,
        List<Field.Choice> choices,
        List<Piece> pieces,
        Origin origin)
        implements Entry {

    public static Quantity of(Field field) {
        boolean wide = field.bits() > Long.SIZE;
        Unit firstByte = new Unit(field.wordOffset(), 1, ByteOrder.LITTLE_ENDIAN);
        return new Quantity(
                field.path(),
                List.of(field),
                wide ? Byte.SIZE : field.bits(),
                wide ? field.totalBits() / Byte.SIZE : field.count(),
                wide ? 1 : field.wordSize(),
                field.encoding(),
                field.type(),
                field.fixed(),
                field.choices(),
                wide ? List.of(new Piece(firstByte, 0, 0, Byte.SIZE)) : Packer.pieces(field),
                field.origin());
    }

    public static Quantity of(Layout.Split split) {
        List<Piece> pieces = new ArrayList<>();
        int bits = 0;
        for (Field part : split.parts().reversed()) {
            for (Piece piece : Packer.pieces(part)) {
                pieces.add(new Piece(piece.unit(), piece.unitBit(), bits + piece.valueBit(), piece.bits()));
            }
            bits += part.bits();
        }
        List<Field.Choice> choices = split.parts().stream()
                .flatMap(part -> part.choices().stream())
                .distinct()
                .toList();
        return new Quantity(
                split.path(),
                split.parts(),
                bits,
                0,
                0,
                Field.Encoding.PLAIN,
                null,
                null,
                choices,
                List.copyOf(pieces),
                split.origin());
    }

    /** The same, held by other pieces. */
    Quantity in(List<Piece> others) {
        return new Quantity(
                path, parts, bits, count, stride, encoding, type, fixed, choices, List.copyOf(others), origin);
    }

    /** A split is as new as its newest part. */
    @Override
    public int since() {
        return parts.stream().mapToInt(Field::since).max().orElseThrow();
    }

    public boolean isSplit() {
        return !parts.getFirst().path().equals(path);
    }

    /** Whether its value is its raw bits. */
    public boolean isPlain() {
        return encoding.equals(Field.Encoding.PLAIN);
    }

    public boolean isFlag() {
        return bits == 1 && isPlain() && type == null && !isArray();
    }

    /** Whether it is a run of bytes that can be copied as they are. */
    public boolean isBytes() {
        return isArray() && stride == 1 && bits == Byte.SIZE && isPlain();
    }

    public Range range() {
        Range raw = encoding.signed() ? Range.signed(bits) : Range.unsigned(bits);
        return new Range(scaled(raw.min()), scaled(raw.max()));
    }

    public boolean mayBeNegative() {
        return range().min().signum() < 0;
    }

    /** The value that raw bits stand for, modulo 2^64. */
    public long value(long raw) {
        int spare = Long.SIZE - bits;
        long number = encoding.signed() ? (raw << spare) >> spare : raw & Piece.mask(bits);
        return number * encoding.scale() + encoding.bias();
    }

    private BigInteger scaled(BigInteger raw) {
        return raw.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias()));
    }

    @Override
    public String place() {
        return parts.stream().map(Quantity::place).collect(Collectors.joining(", then "));
    }

    private static String place(Field field) {
        String word = "the " + Unit.typeName(field.wordSize(), field.order())
                + (field.count() > 0 ? "[" + field.count() + "]" : "") + " at byte " + field.wordOffset();
        int high = field.lowBit() + field.bits() - 1;
        return (field.bits() == 1 ? "bit " + high : "bits " + high + ":" + field.lowBit()) + " of " + word;
    }

    /** What its bits stand for, as a sentence, or empty if they stand for themselves. */
    public String meaning() {
        if (fixed != null) {
            long value = value(fixed);
            return "Always " + (mayBeNegative() ? Long.toString(value) : Long.toUnsignedString(value)) + ".";
        }
        if (isPlain()) {
            return parts.getFirst().bits() > Long.SIZE ? "Its bytes are in memory order." : "";
        }
        return "From " + range().min() + " to " + range().max()
                + (encoding.scale() == 1 ? "." : " in steps of " + encoding.scale() + ".");
    }
}
