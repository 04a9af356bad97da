package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;

/**
 * An open device with one protection domain: what an application needs to set up reliable connections. The loopback
 * device and real ones implement it, so the same code runs on both.
 */
public interface RdmaDevice extends AutoCloseable {
    /** For messages. */
    String name();

    /** Opens native memory to local and remote reads, writes and atomics. It must outlive its registration. */
    MemoryRegion register(MemorySegment memory);

    /** Creates a completion queue for at least that many completions. */
    CompletionQueue createCq(int depth);

    /** Creates a reliable QP. The completion queues are this device's, and may be the same. */
    QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq);

    /** What the peer needs to {@link #connect} to this QP. */
    QpAddress address(QueuePair qp);

    /** Makes the QP ready to send to its peer, which must do the same in turn. */
    void connect(QueuePair qp, QpAddress peer);

    /** Stops a QP, takes it off its completion queues and frees it. No other thread may be using it or them. */
    void destroyQp(QueuePair qp);

    /** Frees all that was created here. Later use of any of it throws {@link IllegalStateException}. */
    @Override
    void close();
}
