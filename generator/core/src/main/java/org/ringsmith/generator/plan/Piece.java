package org.ringsmith.generator.plan;

import java.nio.ByteOrder;

/**
 * A run of a value's raw bits that lies in one unit.
 *
 * @param unitBit where the run starts in the unit
 * @param valueBit where it starts in the raw value
 */
public record Piece(Unit unit, int unitBit, int valueBit, int bits) {

    public static long mask(int bits) {
        return -1L >>> (Long.SIZE - bits);
    }

    public long unitMask() {
        return mask(bits) << unitBit;
    }

    public boolean fillsUnit() {
        return bits == unit.bits();
    }

    public boolean endsUnit() {
        return unitBit + bits == unit.bits();
    }

    public boolean spansBytes() {
        return unitBit / Byte.SIZE != (unitBit + bits - 1) / Byte.SIZE;
    }

    /** The same bits in a unit of that byte order. Bits that span bytes are a run only in their own, and stay in it. */
    public Piece preferring(ByteOrder order) {
        if (spansBytes()) {
            return this;
        }
        int moved = Long.numberOfTrailingZeros(unit.inOrder(order, 1L << unitBit));
        return new Piece(new Unit(unit.byteOffset(), unit.byteSize(), order), moved, valueBit, bits);
    }

    /** This run of a raw value, in its place in the unit. */
    public long placed(long raw) {
        return ((raw >>> valueBit) & mask(bits)) << unitBit;
    }
}
