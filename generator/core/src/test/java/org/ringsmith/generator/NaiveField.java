package org.ringsmith.generator;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A field as a list of memory bits, read and written one bit at a time. It shares nothing with the resolver or the plan.
 *
 * @param bits each as 8 times its byte's offset plus its number in that byte, the least significant first
 * @param fixed the raw value that it must hold, or null
 * @param guards the alternatives that it lies in
 * @param since the version that added it
 */
public record NaiveField(
        String path,
        List<Integer> bits,
        boolean signed,
        long scale,
        long bias,
        BigInteger fixed,
        List<Guard> guards,
        boolean isSplit,
        int since) {

    /** An alternative, which is in use if there is no tag or the tag has one of the values. */
    public record Guard(NaiveField tag, List<Integer> values, boolean otherwise) {
        boolean holds(byte[] memory) {
            return tag == null || values.contains(tag.raw(memory).intValueExact()) != otherwise;
        }
    }

    NaiveField nested(String prefix, int byteOffset, List<Guard> outer) {
        List<Guard> all = new ArrayList<>(outer);
        guards.forEach(guard -> all.add(
                guard.tag == null
                        ? guard
                        : new Guard(guard.tag.nested(prefix, byteOffset, List.of()), guard.values, guard.otherwise)));
        List<Integer> moved = bits.stream().map(bit -> bit + 8 * byteOffset).toList();
        return new NaiveField(prefix + path, moved, signed, scale, bias, fixed, all, isSplit, since);
    }

    NaiveField notBefore(int version) {
        return new NaiveField(path, bits, signed, scale, bias, fixed, guards, isSplit, Math.max(since, version));
    }

    /** The same field of another element of an array of words. */
    NaiveField element(String elementPath, int bytesFurther) {
        List<Integer> moved = bits.stream().map(bit -> bit + 8 * bytesFurther).toList();
        return new NaiveField(elementPath, moved, signed, scale, bias, fixed, guards, isSplit, since);
    }

    public boolean isSelected(byte[] memory) {
        return guards.stream().allMatch(guard -> guard.holds(memory));
    }

    public BigInteger raw(byte[] memory) {
        BigInteger raw = BigInteger.ZERO;
        for (int i = 0; i < bits.size(); i++) {
            if ((memory[bits.get(i) / 8] & (1 << (bits.get(i) % 8))) != 0) {
                raw = raw.setBit(i);
            }
        }
        return raw;
    }

    public void write(byte[] memory, BigInteger raw) {
        for (int i = 0; i < bits.size(); i++) {
            int bit = 1 << (bits.get(i) % 8);
            int at = bits.get(i) / 8;
            memory[at] = (byte) (raw.testBit(i) ? memory[at] | bit : memory[at] & ~bit);
        }
    }

    public BigInteger value(BigInteger raw) {
        BigInteger number =
                signed && raw.testBit(bits.size() - 1) ? raw.subtract(BigInteger.ONE.shiftLeft(bits.size())) : raw;
        return number.multiply(BigInteger.valueOf(scale)).add(BigInteger.valueOf(bias));
    }

    public BigInteger min() {
        return value(signed ? BigInteger.ONE.shiftLeft(bits.size() - 1) : BigInteger.ZERO);
    }

    public BigInteger max() {
        return value(BigInteger.ONE.shiftLeft(bits.size() - (signed ? 1 : 0)).subtract(BigInteger.ONE));
    }

    /** Raw bits that it may hold, often extreme ones. */
    public BigInteger anyRaw(Random random) {
        if (fixed != null) {
            return fixed;
        }
        return switch (random.nextInt(6)) {
            case 0 -> BigInteger.ZERO;
            case 1 -> BigInteger.ONE.shiftLeft(bits.size()).subtract(BigInteger.ONE);
            case 2 -> BigInteger.ONE.shiftLeft(bits.size() - 1);
            default -> new BigInteger(bits.size(), random);
        };
    }
}
