package org.ringsmith.examples;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;

/** One side of an exchange of sends, in the manner of {@code ibv_rc_pingpong}. */
public final class PingPong {
    public static final QpLimits LIMITS = QpLimits.of(16);

    private static final long SEND = 1;
    private static final long RECEIVE = 2;

    private final Peer peer;
    private final int size;
    private int sendsDone;
    private int received;
    private int taken;

    /** Posts the receives, as must be done before the other side can send. The buffer holds two messages. */
    public PingPong(Peer peer) {
        this.peer = peer;
        this.size = Math.toIntExact(peer.buffer().segment().byteSize() / 2);
        for (int i = 0; i < LIMITS.recvDepth(); i++) {
            postReceive();
        }
    }

    /** The message to send. */
    public MemorySegment outgoing() {
        return peer.buffer().segment().asSlice(0, size);
    }

    /** The last message received. */
    public MemorySegment incoming() {
        return peer.buffer().segment().asSlice(size, size);
    }

    /** Sends the message, and waits until its buffer is free again. */
    public void send() {
        SendQueue sq = peer.qp().sendQueue();
        Peer.require(sq.send(
                SEND,
                SendFlags.SIGNALED,
                peer.buffer().segment().address(),
                size,
                peer.buffer().lkey()));
        sq.publish();
        int awaited = sendsDone + 1;
        while (sendsDone < awaited) {
            poll();
        }
    }

    /** Waits for a message. */
    public void receive() {
        while (received == taken) {
            poll();
        }
        taken++;
    }

    private void poll() {
        if (peer.await().wrId() == SEND) {
            sendsDone++;
        } else {
            received++;
            postReceive();
        }
    }

    private void postReceive() {
        RecvQueue rq = peer.qp().recvQueue();
        Peer.require(rq.recv(
                RECEIVE,
                peer.buffer().segment().address() + size,
                size,
                peer.buffer().lkey()));
        rq.publish();
    }

    /** Runs both sides on one device: one sends a number, the other answers with the next, and each is checked. */
    public static String run(RdmaDevice device, Arena arena, int exchanges, int size) {
        Peer one = Peer.open(device, arena, LIMITS, 2L * size);
        Peer other = Peer.open(device, arena, LIMITS, 2L * size);
        PingPong ping = new PingPong(one);
        PingPong pong = new PingPong(other);
        Peer.connect(one, other);
        long last = size - (long) Integer.BYTES;
        for (int i = 0; i < exchanges; i++) {
            ping.outgoing().set(ValueLayout.JAVA_INT_UNALIGNED, last, i);
            ping.send();
            pong.receive();
            pong.outgoing()
                    .set(
                            ValueLayout.JAVA_INT_UNALIGNED,
                            last,
                            pong.incoming().get(ValueLayout.JAVA_INT_UNALIGNED, last) + 1);
            pong.send();
            ping.receive();
            if (ping.incoming().get(ValueLayout.JAVA_INT_UNALIGNED, last) != i + 1) {
                throw new IllegalStateException("exchange " + i + " brought the wrong answer");
            }
        }
        return device.name() + ": " + exchanges + " exchanges of " + size + " bytes, all checked";
    }
}
