package org.ringsmith.runtime;

import java.util.Objects;

/**
 * Where a datagram goes. Make one for each peer, and keep it.
 *
 * @param handle the way to the peer's port; many destinations may share it
 * @param qpNum the number of the peer's datagram QP
 * @param qkey the key of that QP, which drops a datagram with any other. If its top bit is set, the sender's own key
 *     is used.
 */
public record Destination(AddressHandle handle, int qpNum, int qkey) {

    /** Checks that there is a handle, and that the QP number has 24 bits. */
    public Destination {
        Objects.requireNonNull(handle, "handle");
        if (qpNum >>> 24 != 0) {
            throw new IllegalArgumentException(
                    "a QP number has 24 bits, so it cannot be 0x" + Integer.toHexString(qpNum));
        }
    }
}
