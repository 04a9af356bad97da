package org.ringsmith.runtime;

import java.nio.ByteBuffer;

/**
 * Where a QP is, for its peer. Applications exchange these by other means, such as TCP.
 *
 * @param lid the port's local id; 0 on Ethernet
 * @param qpNum the QP's number
 * @param psn the sequence number of the first packet that it sends
 * @param gidHigh the first 8 bytes of the port's global id, as a big-endian number
 * @param gidLow the other 8
 */
public record QpAddress(int lid, int qpNum, int psn, long gidHigh, long gidLow) {
    /** The length of {@link #toBytes()}. */
    public static final int BYTES = 3 * Integer.BYTES + 2 * Long.BYTES;

    /** The five numbers in their order, big-endian. Every release reads this form. */
    public byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(lid)
                .putInt(qpNum)
                .putInt(psn)
                .putLong(gidHigh)
                .putLong(gidLow)
                .array();
    }

    /**
     * Reads what {@link #toBytes()} gave.
     *
     * @throws IllegalArgumentException if the bytes are no address
     */
    public static QpAddress fromBytes(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("a QP's address has " + BYTES + " bytes, not " + bytes.length);
        }
        ByteBuffer from = ByteBuffer.wrap(bytes);
        QpAddress address = new QpAddress(from.getInt(), from.getInt(), from.getInt(), from.getLong(), from.getLong());
        if (address.lid >>> 16 != 0 || (address.qpNum | address.psn) >>> 24 != 0) {
            throw new IllegalArgumentException(
                    "the bytes are no QP's address, whose lid has 16 bits and whose qpNum and psn have 24: " + address);
        }
        return address;
    }
}
