package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.nio.ByteOrder;

/**
 * An aligned word of 1, 2, 4 or 8 bytes, at {@code base + byteOffset}.
 *
 * @param window so many bytes from {@code base} lie within the memory, so that one bounds check can serve them all
 */
public record Address(Memory memory, Val base, int window, int byteOffset, int byteSize, ByteOrder order) {
    public Address {
        order = byteSize == 1 ? ByteOrder.LITTLE_ENDIAN : order;
    }

    /** What a load gives, with its sign extended. */
    public Basic type() {
        return byteSize == Long.BYTES ? I64 : I32;
    }
}
