package org.ringsmith.importer.c;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The value of a constant expression, with its C type and what its spelling shows.
 *
 * @param bits the width of its type
 * @param range the ends that it was written with, as in {@code GENMASK}
 */
public record Value(
        BigInteger number,
        int bits,
        boolean signed,
        Spelling spelling,
        @Nullable Range range) {
    public enum Spelling {
        PLAIN,
        HEX,
        LEFT_SHIFT
    }

    /**
     * Bits as written, so perhaps the wrong way round.
     *
     * @param owner the struct from whose start they count, or null if they count within a word
     */
    public record Range(int high, int low, @Nullable Struct owner) {}

    /** The number converted to this type. */
    static Value of(BigInteger number, int bits, boolean signed) {
        BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
        BigInteger wrapped = number.mod(modulus);
        return new Value(
                signed && wrapped.testBit(bits - 1) ? wrapped.subtract(modulus) : wrapped,
                bits,
                signed,
                Spelling.PLAIN,
                null);
    }

    static Value ofInt(long number) {
        return of(BigInteger.valueOf(number), Integer.SIZE, true);
    }

    static Value ofSize(long number) {
        return of(BigInteger.valueOf(number), Long.SIZE, false);
    }

    Value spelledLike(Value other) {
        return new Value(number, bits, signed, other.spelling, number.equals(other.number) ? other.range : null);
    }

    Value spelled(Spelling written) {
        return new Value(number, bits, signed, written, range);
    }

    public boolean shifted() {
        return spelling == Spelling.LEFT_SHIFT;
    }

    boolean isTrue() {
        return number.signum() != 0;
    }
}
