package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * The global route header. A receive of a datagram QP keeps its first {@link #SIZE} bytes for it, and the message
 * follows. The bytes mean something only if the completion has {@link WcFlags#GRH}.
 */
public final class Grh {
    /** The header's bytes, which a completion's length includes. */
    public static final int SIZE = 40;

    private static final ValueLayout.OfLong BE64 = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);
    private static final ValueLayout.OfInt BE32 = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);
    /** RoCE v2 over IPv4 leaves the first half undefined, and puts the IP header in the second. */
    private static final int IPV4_AT = 20;

    private Grh() {}

    /**
     * Who sent a datagram, for {@link RdmaDevice#createAddressHandle}. The header has no local id, so that is 0, as on
     * Ethernet.
     *
     * @param offset where the receive's buffer starts in {@code buffer}
     * @param srcQp the completion's {@link CompletionQueue#srcQp()}
     * @throws IllegalArgumentException if the bytes are no header
     */
    public static QpAddress sender(MemorySegment buffer, long offset, int srcQp) {
        Objects.checkFromIndexSize(offset, SIZE, buffer.byteSize());
        if (isIpv4(buffer, offset + IPV4_AT)) {
            long source = Integer.toUnsignedLong(buffer.get(BE32, offset + IPV4_AT + 12));
            return new QpAddress(0, srcQp, 0, 0, 0xffffL << 32 | source);
        }
        if (buffer.get(BE32, offset) >>> 28 != 6) {
            throw new IllegalArgumentException("there is no global route header at offset " + offset);
        }
        return new QpAddress(0, srcQp, 0, buffer.get(BE64, offset + 8), buffer.get(BE64, offset + 16));
    }

    /** Stale bytes may look like an IPv6 header, and an IPv6 address like an IPv4 header: then the checksum decides. */
    private static boolean isIpv4(MemorySegment buffer, long at) {
        if (buffer.get(ValueLayout.JAVA_BYTE, at) != 0x45) {
            return false;
        }
        long sum = 0;
        for (int i = 0; i < SIZE - IPV4_AT; i += Integer.BYTES) {
            sum += Integer.toUnsignedLong(buffer.get(BE32, at + i));
        }
        return sum % 0xffff == 0 || buffer.get(BE32, at - IPV4_AT) >>> 28 != 6;
    }
}
