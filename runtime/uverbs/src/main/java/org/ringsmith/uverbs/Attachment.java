package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.QpAddress;

/** What is particular to one kernel driver: how to know its devices, and where it puts a new queue's rings. */
public interface Attachment {
    /** The generated driver of the device's description. */
    Driver driver();

    /** The kernel driver's number in {@code enum rdma_driver_id}, which the kernel checks at every command. */
    int driverId();

    /** The version of the kernel driver's structures that the description and this attachment follow. */
    int abiVersion();

    /** Whether the device belongs to this kernel driver. */
    boolean serves(DeviceInfo device);

    /** The bytes that the kernel driver adds to the reply when it creates a completion queue. */
    int cqReplySize();

    /** The bytes that it adds when it creates a QP. */
    int qpReplySize();

    /** Adds a completion queue's regions and settings. {@code cqn} is set already, to the queue's handle. */
    void attachCq(NewQueue cq);

    /**
     * Adds a QP's regions and settings. Those that the kernel reports are set already: {@code qpn}, {@code sig_all},
     * {@code max_send_sge}, {@code max_recv_sge} and {@code max_inline}. So are {@code datagram} and {@code qkey}.
     */
    void attachQp(NewQueue qp);

    /** Whether this attachment has the methods that the feature takes. The description must have the feature too. */
    default boolean supports(Feature feature) {
        return false;
    }

    /** For {@link Feature#DATAGRAMS}: the bytes that the kernel driver adds when it creates an address handle. */
    default int addressHandleReplySize() {
        return 0;
    }

    /** For {@link Feature#DATAGRAMS}: makes a new handle in the description's format, from the driver's reply. */
    default AddressHandle addressHandle(QpAddress peer, MemorySegment reply) {
        throw new UnsupportedOperationException("this attachment has no address handles");
    }

    /** For {@link Feature#SHARED_RECEIVES}: the bytes that the kernel driver adds when it creates such a queue. */
    default int srqReplySize() {
        return 0;
    }

    /**
     * For {@link Feature#SHARED_RECEIVES}: adds the queue's regions and settings. {@code srqn} and {@code max_srq_sge}
     * are set already. {@link #attachQp} must then leave out the receive ring of a QP that {@link
     * NewQueue#sharesReceives() shares its receives}.
     */
    default void attachSrq(NewQueue queue) {
        throw new UnsupportedOperationException("this attachment has no shared receive queues");
    }
}
