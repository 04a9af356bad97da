package org.ringsmith.generator.plan;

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

    /** This run of a raw value, in its place in the unit. */
    public long placed(long raw) {
        return ((raw >>> valueBit) & mask(bits)) << unitBit;
    }
}
