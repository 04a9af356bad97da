package org.ringsmith.generator.plan;

import java.nio.ByteOrder;

/**
 * What one load or store moves: 1, 2, 4 or 8 bytes.
 *
 * @param byteOffset from the layout's start; in an array, that of the first element
 */
public record Unit(int byteOffset, int byteSize, ByteOrder order) {

    public Unit {
        order = byteSize == 1 ? ByteOrder.LITTLE_ENDIAN : order;
    }

    public int bits() {
        return byteSize * Byte.SIZE;
    }

    /** Where a bit of memory is in the unit's value. */
    public int position(long memoryBit) {
        int inUnit = (int) (memoryBit / 8) - byteOffset;
        return 8 * (order.equals(ByteOrder.BIG_ENDIAN) ? byteSize - 1 - inUnit : inUnit) + (int) (memoryBit % 8);
    }

    /** A value of this unit, as a unit of the same bytes in that order holds it. */
    public long inOrder(ByteOrder other, long value) {
        return other.equals(order) ? value : Long.reverseBytes(value) >>> (Long.SIZE - bits());
    }

    /** Its type as a description spells it, such as {@code be32}. */
    public String typeName() {
        return typeName(byteSize, order);
    }

    static String typeName(int byteSize, ByteOrder order) {
        return byteSize == 1 ? "u8" : (order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "le") + byteSize * Byte.SIZE;
    }
}
