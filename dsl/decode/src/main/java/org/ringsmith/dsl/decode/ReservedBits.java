package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ringsmith.dsl.model.Field;

/** Finds the bits that are set outside every field that may apply. */
final class ReservedBits {
    private ReservedBits() {}

    /** One line for each word, or run of bytes outside words, that has any. */
    static List<String> of(Entry entry) {
        byte[] bytes = entry.bytes();
        BitSet stray = BitSet.valueOf(bytes);
        for (Field field : entry.fields()) {
            for (int bit = 0; bit < field.totalBits(); bit++) {
                stray.clear((int) field.memoryBit(bit));
            }
        }
        Map<Integer, String> lines = new TreeMap<>();
        for (Field field : entry.fields()) {
            if (field.bits() < 8 * field.wordSize() && field.count() == 0) {
                BigInteger mask = takeWord(field, stray);
                if (mask.signum() != 0) {
                    lines.put(
                            field.wordOffset(), "%s of the word at 0x%02x".formatted(ranges(mask), field.wordOffset()));
                }
            }
        }
        for (int bit = stray.nextSetBit(0); bit >= 0; ) {
            int from = bit / 8;
            int to = from + 1;
            while (!stray.get(8 * to, 8 * to + 8).isEmpty()) {
                to++;
            }
            String hex = HexFormat.ofDelimiter(" ").formatHex(bytes, from, to);
            lines.put(from, "%s at 0x%02x".formatted(hex, from));
            bit = stray.nextSetBit(8 * to);
        }
        return List.copyOf(lines.values());
    }

    /** Removes the bits of the field's word from the set, and gives them as a number. */
    private static BigInteger takeWord(Field field, BitSet stray) {
        BigInteger mask = BigInteger.ZERO;
        for (int bit = 0; bit < 8 * field.wordSize(); bit++) {
            int wordByte = field.order().equals(ByteOrder.BIG_ENDIAN) ? field.wordSize() - 1 - bit / 8 : bit / 8;
            int at = 8 * (field.wordOffset() + wordByte) + bit % 8;
            if (stray.get(at)) {
                mask = mask.setBit(bit);
                stray.clear(at);
            }
        }
        return mask;
    }

    private static String ranges(BigInteger mask) {
        List<String> ranges = new ArrayList<>();
        for (int high = mask.bitLength() - 1; high >= 0; high--) {
            if (mask.testBit(high)) {
                int low = high;
                while (low > 0 && mask.testBit(low - 1)) {
                    low--;
                }
                ranges.add(Values.bitRange(low, high - low + 1));
                high = low;
            }
        }
        return String.join(" ", ranges);
    }
}
