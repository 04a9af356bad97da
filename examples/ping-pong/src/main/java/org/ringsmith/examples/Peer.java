package org.ringsmith.examples;

import java.lang.foreign.Arena;
import java.util.concurrent.TimeUnit;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.WcStatus;

/** One end of a connection: a QP, its completion queue and a registered buffer. */
public record Peer(RdmaDevice device, CompletionQueue cq, QueuePair qp, MemoryRegion buffer) {

    /** Sets one up, not yet connected. The arena must outlive the device. */
    public static Peer open(RdmaDevice device, Arena arena, QpLimits limits, long bufferSize) {
        CompletionQueue cq = device.createCq(limits.sendDepth() + limits.recvDepth());
        return new Peer(device, cq, device.createQp(limits, cq, cq), device.register(arena.allocate(bufferSize, 4096)));
    }

    /** Connects two ends that are in one process. */
    public static void connect(Peer one, Peer other) {
        one.connect(other.address());
        other.connect(one.address());
    }

    public QpAddress address() {
        return device.address(qp);
    }

    public void connect(QpAddress other) {
        device.connect(qp, other);
    }

    /** Moves to the next completion, which must come and be a success. */
    public CompletionQueue await() {
        try {
            if (!cq.awaitNext(30, TimeUnit.SECONDS)) {
                throw new IllegalStateException("no completion came on " + device.name() + " within 30 seconds");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for a completion", e);
        }
        if (cq.status() != WcStatus.SUCCESS) {
            throw new IllegalStateException(
                    "request " + cq.wrId() + " failed on " + device.name() + ": " + cq.status());
        }
        cq.publish();
        return cq;
    }

    static void require(int code) {
        if (code != Post.OK) {
            throw new IllegalStateException("a request was refused: " + Post.name(code));
        }
    }
}
