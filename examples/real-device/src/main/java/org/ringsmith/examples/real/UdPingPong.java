package org.ringsmith.examples.real;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.examples.Peer;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;

/** Plays against {@code ibv_ud_pingpong}, with datagrams. As in that program, one that is lost is not sent again. */
final class UdPingPong extends Game {
    private static final int SIZE = 1024;
    private static final int QKEY = 0x11111111;
    private static final int DEPTH = 16;
    private static final long SEND = 1;
    private static final long RECEIVE = 2;

    /** Its buffer holds the outgoing message, and then a header and the incoming one. */
    private final Peer peer;

    private @Nullable Destination destination;
    private int sent;
    private int received;

    UdPingPong(RdmaDevice device, Arena arena) {
        super(device.name());
        CompletionQueue cq = device.createCq(2 * DEPTH);
        this.peer = new Peer(
                device,
                cq,
                device.createDatagramQp(QpLimits.of(DEPTH), QKEY, cq, cq),
                device.register(arena.allocate(2L * SIZE + Grh.SIZE)));
        for (int i = 0; i < DEPTH; i++) {
            postReceive();
        }
    }

    @Override
    List<QpAddress> addresses() {
        return List.of(peer.address());
    }

    @Override
    void connect(List<QpAddress> peers) {
        QpAddress other = peers.getFirst();
        destination = new Destination(peer.device().createAddressHandle(other), other.qpNum(), QKEY);
    }

    @Override
    MemorySegment outgoing() {
        return peer.buffer().segment().asSlice(0, SIZE);
    }

    private MemorySegment incoming() {
        return peer.buffer().segment().asSlice(SIZE + Grh.SIZE);
    }

    @Override
    MemorySegment exchange() {
        send();
        await(sent + 1, received + 1);
        return incoming();
    }

    @Override
    void echo() {
        for (int i = 0; i < EXCHANGES; i++) {
            await(i, i + 1);
            outgoing().copyFrom(incoming());
            send();
        }
        await(EXCHANGES, EXCHANGES);
    }

    private void send() {
        SendQueue sq = peer.qp().sendQueue();
        Destination to = Objects.requireNonNull(destination);
        require(sq.sendTo(
                SEND,
                SendFlags.SIGNALED,
                to,
                outgoing().address(),
                SIZE,
                peer.buffer().lkey()));
        sq.publish();
    }

    private void await(int sends, int receives) {
        while (sent < sends || received < receives) {
            CompletionQueue wc = peer.await();
            if (wc.wrId() == SEND) {
                sent++;
            } else if (wc.srcQp() == Objects.requireNonNull(destination).qpNum() && wc.byteLen() == Grh.SIZE + SIZE) {
                received++;
                postReceive();
            } else {
                throw new IllegalStateException("QP " + wc.srcQp() + " sent a datagram of " + (wc.byteLen() - Grh.SIZE)
                        + " bytes, but the peer's of " + SIZE + " was due");
            }
        }
    }

    private void postReceive() {
        RecvQueue rq = peer.qp().recvQueue();
        require(rq.recv(
                RECEIVE,
                outgoing().address() + SIZE,
                Grh.SIZE + SIZE,
                peer.buffer().lkey()));
        rq.publish();
    }
}
