package org.ringsmith.generator.plan;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * What one load or store moves: 1, 2, 4 or 8 bytes.
 *
 * @param byteOffset from the layout's start; in an array, that of the first element
 */
public record Unit(int byteOffset, int byteSize, ByteOrder order) {

    public Unit {
        order = byteSize == 1 ? ByteOrder.LITTLE_ENDIAN : order;
    }

    /** A word of any width as few units as can be, the least significant first. */
    public static List<Unit> ofWord(int wordOffset, int wordSize, ByteOrder order) {
        List<Unit> units = new ArrayList<>();
        for (int done = 0; done < wordSize; ) {
            int size = Integer.highestOneBit(Math.min(wordSize - done, Long.BYTES));
            int inWord = order.equals(ByteOrder.BIG_ENDIAN) ? wordSize - done - size : done;
            units.add(new Unit(wordOffset + inWord, size, order));
            done += size;
        }
        return units;
    }

    public int bits() {
        return byteSize * Byte.SIZE;
    }

    /** Its type as a description spells it, such as {@code be32}. */
    public String typeName() {
        return typeName(byteSize, order);
    }

    static String typeName(int byteSize, ByteOrder order) {
        return byteSize == 1 ? "u8" : (order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "le") + byteSize * Byte.SIZE;
    }
}
