package org.ringsmith.dsl.model;

import java.math.BigInteger;

/** The integers from {@code min} to {@code max}, both included. */
public record Range(BigInteger min, BigInteger max) {
    public static final Range BIT = unsigned(1);
    public static final Range U32 = unsigned(32);
    public static final Range U64 = unsigned(64);
    public static final Range I64 = signed(64);

    public static Range of(long min, long max) {
        return new Range(BigInteger.valueOf(min), BigInteger.valueOf(max));
    }

    public static Range exactly(BigInteger value) {
        return new Range(value, value);
    }

    public static Range unsigned(int bits) {
        return bits < Long.SIZE
                ? of(0, (1L << bits) - 1)
                : new Range(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    public static Range signed(int bits) {
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        return new Range(half.negate(), half.subtract(BigInteger.ONE));
    }

    /** The number whose unsigned 64-bit pattern is {@code bits}. */
    public static BigInteger unsignedValue(long bits) {
        return bits >= 0 ? BigInteger.valueOf(bits) : BigInteger.valueOf(bits).and(U64.max);
    }

    public boolean contains(BigInteger value) {
        return min.compareTo(value) <= 0 && value.compareTo(max) <= 0;
    }

    public boolean contains(Range other) {
        return contains(other.min) && contains(other.max);
    }

    public Range union(Range other) {
        return new Range(min.min(other.min), max.max(other.max));
    }

    /** May be {@linkplain #isEmpty() empty}. */
    public Range intersection(Range other) {
        BigInteger least = min.max(other.min);
        BigInteger greatest = max.min(other.max);
        return new Range(least, greatest);
    }

    public boolean isEmpty() {
        return min.compareTo(max) > 0;
    }

    public boolean isSingle() {
        return min.equals(max);
    }

    /** Whether 64 bits hold all its values, read either as signed or as unsigned. */
    public boolean isWord() {
        return U64.contains(this) || I64.contains(this);
    }

    /** How many bits the widest value takes, with a sign bit if any is negative. */
    public int bits() {
        return Math.max(min.bitLength(), max.bitLength()) + (min.signum() < 0 ? 1 : 0);
    }

    @Override
    public String toString() {
        return min + ".." + max;
    }
}
