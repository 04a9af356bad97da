package org.ringsmith.dsl.diff.match;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;

/** Decides whether values keep their bytes, by encoding them under both versions. */
public final class WireBits {
    private WireBits() {}

    /**
     * Whether each number that the old slot could hold sets the same bits of memory in the new. Encoding is affine, so
     * zero and each single bit speak for all numbers, and the first two elements for a whole array.
     */
    public static boolean keepsNumbers(Slot before, Slot after) {
        if (before.fixed() != null && after.fixed() != null) {
            return fixedBits(before).equals(fixedBits(after));
        }
        if (before.elements() > after.elements() && !before.isAlwaysZero()) {
            return isSameBytes(before, after);
        }
        if (before.encoding().equals(after.encoding()) && hasSameBits(before, after)) {
            return true;
        }
        List<BigInteger> probes = new ArrayList<>();
        if (before.fixed() != null) {
            probes.add(Range.unsignedValue(before.fixed()));
        } else {
            probes.add(BigInteger.ZERO);
            IntStream.range(0, before.bits()).forEach(bit -> probes.add(BigInteger.ONE.shiftLeft(bit)));
        }
        return probes.stream().allMatch(raw -> keeps(before, decode(before, raw), after, decode(before, raw)))
                || isSameBytes(before, after);
    }

    /** Whether one value in the old slot sets the same bits of memory as another in the new. */
    static boolean keeps(Slot before, BigInteger oldValue, Slot after, BigInteger newValue) {
        Optional<BigInteger> oldRaw = encode(before, oldValue);
        Optional<BigInteger> newRaw = encode(after, newValue);
        return oldRaw.isEmpty()
                || (newRaw.isPresent()
                        && IntStream.range(0, Math.min(before.elements(), 2))
                                .allMatch(element -> memoryBits(before, element, oldRaw.get())
                                        .equals(memoryBits(after, element, newRaw.get()))));
    }

    /** Whether each bit of a value lies where it lay, however the words around it are declared. */
    public static boolean hasSameBits(Slot before, Slot after) {
        int elements = Math.min(2, Math.min(before.elements(), after.elements()));
        return before.bits() == after.bits()
                && IntStream.range(0, elements)
                        .allMatch(element -> IntStream.range(0, before.bits())
                                .allMatch(bit -> before.memoryBit(element, bit) == after.memoryBit(element, bit)));
    }

    /** Whether one is an array of bytes, and the other one word that holds them in the same order. */
    public static boolean isSameBytes(Slot before, Slot after) {
        Slot bytes = before.count() == 0 ? after : before;
        Slot word = before.count() == 0 ? before : after;
        return word.count() == 0
                && bytes.bits() == 8
                && 8L * bytes.count() == word.bits()
                && bytes.encoding().equals(Field.Encoding.PLAIN)
                && word.encoding().equals(Field.Encoding.PLAIN)
                && IntStream.range(0, word.bits())
                        .allMatch(bit -> word.memoryBit(0, bit) == bytes.memoryBit(bit / 8, bit % 8));
    }

    /** The value that raw bits stand for. */
    public static BigInteger decode(Slot slot, BigInteger raw) {
        BigInteger bits = raw.and(Range.unsigned(slot.bits()).max());
        boolean negative = slot.encoding().signed() && bits.testBit(slot.bits() - 1);
        BigInteger number = negative ? bits.subtract(BigInteger.ONE.shiftLeft(slot.bits())) : bits;
        return number.multiply(BigInteger.valueOf(slot.encoding().scale()))
                .add(BigInteger.valueOf(slot.encoding().bias()));
    }

    /** The raw bits of a value; empty if the slot cannot hold it. */
    public static Optional<BigInteger> encode(Slot slot, BigInteger value) {
        BigInteger[] division = value.subtract(
                        BigInteger.valueOf(slot.encoding().bias()))
                .divideAndRemainder(BigInteger.valueOf(slot.encoding().scale()));
        Range raw = slot.encoding().signed() ? Range.signed(slot.bits()) : Range.unsigned(slot.bits());
        return division[1].signum() == 0 && raw.contains(division[0])
                ? Optional.of(division[0].and(Range.unsigned(slot.bits()).max()))
                : Optional.empty();
    }

    /** The bits of memory that a value sets; none if the slot cannot hold it. */
    static Set<Long> bitsOf(Slot slot, BigInteger value) {
        return encode(slot, value).map(raw -> memoryBits(slot, 0, raw)).orElse(Set.of());
    }

    private static Set<Long> fixedBits(Slot slot) {
        BigInteger raw = Range.unsignedValue(Objects.requireNonNull(slot.fixed()));
        Set<Long> bits = new HashSet<>();
        for (int element = 0; element < Math.min(slot.elements(), 2); element++) {
            bits.addAll(memoryBits(slot, element, raw));
        }
        return bits;
    }

    private static Set<Long> memoryBits(Slot slot, int element, BigInteger raw) {
        Set<Long> bits = new HashSet<>();
        for (int bit = Math.max(raw.getLowestSetBit(), 0); bit < Math.min(raw.bitLength(), slot.bits()); bit++) {
            if (raw.testBit(bit)) {
                bits.add(slot.memoryBit(element, bit));
            }
        }
        return bits;
    }
}
