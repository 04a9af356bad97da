package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;

/**
 * An open device with one protection domain: what an application needs to set up its queues. The loopback device and
 * real ones implement it, so the same code runs on both. A method for a {@link Feature} that the device lacks throws
 * {@link UnsupportedOperationException}, and so does one that an implementer has left to its default.
 */
public interface RdmaDevice extends AutoCloseable {
    /** For messages. */
    String name();

    /** Whether this device can create that kind of queue. */
    default boolean supports(Feature feature) {
        return false;
    }

    /** The most bytes in a packet, and so in a datagram. */
    default int mtu() {
        throw lacks("known MTU");
    }

    /** Opens native memory to local and remote reads, writes and atomics. It must outlive its registration. */
    MemoryRegion register(MemorySegment memory);

    /**
     * Registers memory for some kinds of access only.
     *
     * @param access flags of {@link MemoryAccess}
     */
    default MemoryRegion register(MemorySegment memory, int access) {
        if (access != MemoryAccess.ALL) {
            throw lacks("access rights");
        }
        return register(memory);
    }

    /**
     * Creates a completion queue for at least that many completions. Each takes room until it has been polled and {@link
     * CompletionQueue#publish() published}; one that finds no room is lost.
     */
    CompletionQueue createCq(int depth);

    /**
     * Sleeps until the event that {@link CompletionQueue#arm} asked for, and reports it to the queue. A completion that
     * came before arming may raise none: arm, poll until the queue is empty, and only then wait.
     *
     * @return false if the time is up
     * @throws IllegalStateException if the queue is destroyed or the device closed while the thread waits
     */
    default boolean awaitEvent(CompletionQueue cq, long timeout, TimeUnit unit) throws InterruptedException {
        throw lacks("completion events");
    }

    /**
     * Frees a completion queue. Polling or arming it then throws {@link IllegalStateException}.
     *
     * @throws IllegalStateException if a QP still uses it
     */
    default void destroyCq(CompletionQueue cq) {
        throw lacks("way to destroy a completion queue");
    }

    /** Creates a reliable QP. The completion queues are this device's, and may be the same. */
    QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq);

    /**
     * Creates an unreliable datagram QP, which is ready at once and is never connected. Each of its receives starts
     * with room for a {@link Grh}.
     *
     * @param qkey what a datagram must carry to be received here
     */
    default QueuePair createDatagramQp(QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq) {
        throw lacks("datagram QPs");
    }

    /** Finds the way to a peer's port, for a {@link Destination}. It serves all the QPs of that port. */
    default AddressHandle createAddressHandle(QpAddress peer) {
        throw lacks("datagram QPs");
    }

    /** Frees a handle of this device, once the datagrams that were posted with it have completed. */
    default void destroyAddressHandle(AddressHandle handle) {
        throw lacks("datagram QPs");
    }

    /** Creates a shared receive queue for at least {@code depth} receives of up to {@code maxSge} buffers each. */
    default SharedRecvQueue createSrq(int depth, int maxSge) {
        throw lacks("shared receive queues");
    }

    /**
     * Creates a reliable QP that takes its receives from a shared queue of this device. The limits on receives are
     * ignored, and the QP's own receive queue refuses every receive.
     */
    default QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        throw lacks("shared receive queues");
    }

    /** Creates a datagram QP that takes its receives from a shared queue of this device. */
    default QueuePair createDatagramQp(
            QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        throw lacks("datagram QPs with shared receive queues");
    }

    /**
     * Frees a shared receive queue. Its outstanding receives never complete.
     *
     * @throws IllegalStateException if a QP still uses it
     */
    default void destroySrq(SharedRecvQueue srq) {
        throw lacks("shared receive queues");
    }

    /** What the peer needs to {@link #connect} to this QP, or to send it datagrams. */
    QpAddress address(QueuePair qp);

    /** What the QP was granted, which is at least what was asked for. With a shared queue, receives have its limits. */
    default QpLimits limits(QueuePair qp) {
        throw lacks("record of what it granted");
    }

    /** Makes a reliable QP ready to send to its peer, which must do the same in turn. It gets {@link RetryPolicy#DEFAULT}. */
    void connect(QueuePair qp, QpAddress peer);

    /** Connects a QP with other timeouts and counts of retries. */
    default void connect(QueuePair qp, QpAddress peer, RetryPolicy retries) {
        if (!retries.equals(RetryPolicy.DEFAULT)) {
            throw lacks("choice of retries");
        }
        connect(qp, peer);
    }

    /**
     * Stops a QP for good, and has its outstanding requests flushed, and those that are posted later. Call this after a
     * failed completion too, since some devices leave the flush to the host. Some flush a later receive only when this is
     * called again.
     */
    default void enterError(QueuePair qp) {
        throw lacks("way to stop a QP");
    }

    /** Stops a QP, takes it off its completion queues and frees it. No other thread may be using it or them. */
    void destroyQp(QueuePair qp);

    /** Frees all that was created here. Later use of any of it throws {@link IllegalStateException}. */
    @Override
    void close();

    private UnsupportedOperationException lacks(String what) {
        return new UnsupportedOperationException(name() + " has no " + what);
    }
}
