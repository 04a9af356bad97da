package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;

/** Made-up values that are easy to find in a dump, and that show their byte order there. */
final class Samples {
    private static final BigInteger USUAL_SIZE = BigInteger.valueOf(64);

    private Samples() {}

    /** Each byte of a number starts with the hex digit, and ends with its place: 0x21222324 for 2 and 32 bits. */
    static BigInteger of(ValueType type, int digit) {
        return switch (type) {
            case ValueType.Int(Range range) -> pattern(range, digit);
            case ValueType.Named(Enumeration codes)
            when !codes.members().isEmpty() ->
                Range.unsignedValue(codes.members().getFirst().value());
            default -> BigInteger.ZERO;
        };
    }

    private static BigInteger pattern(Range range, int digit) {
        int bits = range.max().bitLength();
        for (int bytes = (bits + 7) / 8; bytes > 0; bytes--) {
            BigInteger value = BigInteger.ZERO;
            for (int place = 1; place <= bytes; place++) {
                value = value.shiftLeft(8).or(BigInteger.valueOf(16L * digit + place));
            }
            value = value.and(Range.unsigned(bits).max());
            if (range.contains(value)) {
                return value;
            }
        }
        return clamp(BigInteger.ONE, range);
    }

    /** For the depth of a ring or the size of a slot. */
    static BigInteger size(Range range) {
        return clamp(USUAL_SIZE, range);
    }

    /** A word of an address handle, in which each byte holds its own place. */
    static BigInteger handle(int word) {
        return BigInteger.valueOf(0x0706050403020100L + word * 0x0808080808080808L);
    }

    static BigInteger item(String member, int index, Range range) {
        if (member.equals("length")) {
            return USUAL_SIZE.multiply(BigInteger.valueOf(index + 1L));
        }
        BigInteger value;
        if (member.equals("lkey")) {
            value = BigInteger.valueOf(0xb1b2b300L + index + 1);
        } else if (range.equals(Range.U64)) {
            // Addresses are often required to start a page.
            value = Range.unsignedValue(0xa1a2a3a4a5a60000L + 0x1000L * (index + 1));
        } else {
            value = pattern(range, 0xa).add(BigInteger.valueOf(index));
        }
        return clamp(value, range);
    }

    /**
     * What to try in place of a sample that was refused, the most recognisable first.
     *
     * @param hints the numbers that the refusing test weighed
     */
    static List<BigInteger> others(ValueType type, BigInteger refused, Collection<BigInteger> hints) {
        Range range = type.range();
        List<BigInteger> values = new ArrayList<>();
        if (type instanceof ValueType.Named(Enumeration codes)) {
            codes.members().forEach(member -> values.add(Range.unsignedValue(member.value())));
            if (codes.style() == Enumeration.Style.FLAGS) {
                values.addAll(List.of(BigInteger.ZERO, range.max()));
            }
        } else {
            IntStream.of(3, 6, 12)
                    .forEach(bits -> values.add(refused.shiftRight(bits).shiftLeft(bits)));
            IntStream.range(1, 8).forEach(bytes -> values.add(refused.shiftRight(8 * bytes)));
            values.removeIf(value -> value.signum() == 0);
            for (BigInteger hint : hints) {
                values.addAll(List.of(hint, hint.subtract(BigInteger.ONE), hint.add(BigInteger.ONE)));
            }
            IntStream.rangeClosed(0, 16).forEach(bit -> values.add(BigInteger.ONE.shiftLeft(bit)));
            values.addAll(List.of(BigInteger.ZERO, range.min(), range.max()));
        }
        return values.stream()
                .filter(value -> range.contains(value) && !value.equals(refused))
                .distinct()
                .toList();
    }

    private static BigInteger clamp(BigInteger value, Range range) {
        return value.max(range.min()).min(range.max());
    }
}
