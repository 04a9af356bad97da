package org.ringsmith.dsl.model;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A leaf of a layout: some bits of one word, a whole word, or an array of words.
 *
 * @param path dotted, from the outermost layout, as in {@code sge[0].key}
 * @param wordOffset in bytes, from the outermost layout's start
 * @param wordSize in bytes; of one element in an array
 * @param order little endian for a single byte
 * @param lowBit within the word, whose least significant bit is 0
 * @param bits of one element in an array; more than 64 only for a whole word
 * @param count an array's length, or 0 if it is no array
 * @param fixed the only raw value that it may hold, if the description fixes one
 * @param choices the unions that it lies in, outermost first
 * @param since the latest of its own mark and those of the word and the nested layouts around it
 */
public record Field(
        String path,
        int wordOffset,
        int wordSize,
        ByteOrder order,
        int lowBit,
        int bits,
        int count,
        @Nullable Enumeration type,
        Encoding encoding,
        @Nullable Long fixed,
        List<Choice> choices,
        int since,
        Origin origin)
        implements Versioned {

    /** How raw bits stand for a value: {@code raw * scale + bias}. */
    public record Encoding(boolean signed, long scale, long bias) {
        public static final Encoding PLAIN = new Encoding(false, 1, 0);

        /** The number that stands for a value. */
        public BigInteger raw(BigInteger value) {
            return value.subtract(BigInteger.valueOf(bias)).divide(BigInteger.valueOf(scale));
        }
    }

    /**
     * One alternative of a union.
     *
     * @param union tells the unions of the outermost layout apart
     * @param tagPath the field that selects the alternative, or empty if none does
     * @param tagValues the values of that field that select this alternative; empty for {@code else}
     */
    public record Choice(String union, int alternative, String tagPath, List<Long> tagValues) {}

    /** The last part of the path. */
    public String name() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** Whether it is one number of at most 64 bits, and not an array or a wider word. */
    public boolean isScalar() {
        return count == 0 && bits <= Long.SIZE;
    }

    public int totalBits() {
        return bits * Math.max(count, 1);
    }

    /** Where the value's bit lies in memory: 8 times the byte's offset, plus the bit's number in that byte. */
    public long memoryBit(int valueBit) {
        int element = valueBit / bits;
        int wordBit = lowBit + valueBit % bits;
        int wordByte = order.equals(ByteOrder.BIG_ENDIAN) ? wordSize - 1 - wordBit / 8 : wordBit / 8;
        return 8 * (wordOffset + (long) element * wordSize + wordByte) + wordBit % 8;
    }

    /** Puts a value that fits into the bytes of the outermost layout. */
    public void store(byte[] bytes, BigInteger value) {
        BigInteger raw = encoding.raw(value);
        for (int bit = 0; bit < bits; bit++) {
            long at = memoryBit(bit);
            int index = (int) (at / 8);
            int mask = 1 << (at % 8);
            bytes[index] = (byte) (raw.testBit(bit) ? bytes[index] | mask : bytes[index] & ~mask);
        }
    }

    /** Its bits in the bytes of the outermost layout. */
    public BigInteger raw(byte[] bytes) {
        return rawElement(0, bytes);
    }

    /** The same, for one element of an array. */
    public BigInteger rawElement(int element, byte[] bytes) {
        byte[] magnitude = new byte[(bits + 7) / 8];
        for (int bit = 0; bit < bits; bit++) {
            long at = memoryBit(element * bits + bit);
            magnitude[magnitude.length - 1 - bit / 8] |=
                    (byte) (((bytes[(int) (at / 8)] >> (at % 8)) & 1) << (bit % 8));
        }
        return new BigInteger(1, magnitude);
    }

    /** The value that those bits stand for. */
    public BigInteger load(byte[] bytes) {
        BigInteger raw = raw(bytes);
        BigInteger number =
                encoding.signed() && raw.testBit(bits - 1) ? raw.subtract(BigInteger.ONE.shiftLeft(bits)) : raw;
        return number.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias()));
    }

    /** The least and greatest value that it can hold, with its encoding applied. */
    public Range range() {
        Range raw = encoding.signed() ? Range.signed(bits) : Range.unsigned(bits);
        BigInteger scale = BigInteger.valueOf(encoding.scale());
        BigInteger bias = BigInteger.valueOf(encoding.bias());
        return new Range(
                raw.min().multiply(scale).add(bias), raw.max().multiply(scale).add(bias));
    }

    /** Whether the two lie in different alternatives of one union, and so may share bits. */
    public boolean isAlternativeTo(Field other) {
        return choices.stream()
                .anyMatch(mine -> other.choices.stream()
                        .anyMatch(theirs ->
                                mine.union().equals(theirs.union()) && mine.alternative() != theirs.alternative()));
    }
}
