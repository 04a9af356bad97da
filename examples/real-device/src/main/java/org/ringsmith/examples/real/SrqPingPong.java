package org.ringsmith.examples.real;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.examples.Peer;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcOpcode;

/**
 * Plays against {@code ibv_srq_pingpong}: 16 connections, whose messages arrive in one pool of buffers. A request's id is
 * the number of its buffer.
 */
final class SrqPingPong extends Game {
    private static final int SIZE = 4096;
    private static final int QPS = 16;
    /** The program sends this many addresses, however many QPs it has. */
    private static final int ADDRESSES = 256;

    private static final int BUFFERS = 3 * QPS;
    /** The client's own buffer, which follows those of the pool. */
    private static final int OUTGOING = BUFFERS;

    private final MemoryRegion memory;
    private final SharedRecvQueue pool;
    /** They all have one completion queue, so any of them can wait for it. */
    private final List<Peer> ends = new ArrayList<>();

    private final Map<Integer, SendQueue> sendQueues = new HashMap<>();
    private final MemorySegment answer = MemorySegment.ofArray(new byte[SIZE]);
    private int turn;

    SrqPingPong(RdmaDevice device, Arena arena) {
        super(device.name());
        memory = device.register(arena.allocate((BUFFERS + 1L) * SIZE));
        pool = device.createSrq(BUFFERS, 1);
        CompletionQueue cq = device.createCq(BUFFERS + 1);
        for (int i = 0; i < QPS; i++) {
            Peer end = new Peer(device, cq, device.createQp(QpLimits.of(BUFFERS), cq, cq, pool), memory);
            ends.add(end);
            sendQueues.put(end.qp().qpNum(), end.qp().sendQueue());
        }
        for (int i = 0; i < BUFFERS; i++) {
            giveBack(i);
        }
    }

    @Override
    List<QpAddress> addresses() {
        List<QpAddress> addresses =
                new ArrayList<>(ends.stream().map(Peer::address).toList());
        addresses.addAll(Collections.nCopies(ADDRESSES - QPS, new QpAddress(0, 0, 0, 0, 0)));
        return addresses;
    }

    @Override
    void connect(List<QpAddress> peers) {
        for (int i = 0; i < QPS; i++) {
            ends.get(i).connect(peers.get(i));
        }
    }

    @Override
    MemorySegment outgoing() {
        return buffer(OUTGOING);
    }

    /** The connections take turns: the program has only one buffer, so it can echo only one message at a time. */
    @Override
    MemorySegment exchange() {
        Peer end = ends.get(turn++ % QPS);
        send(end.qp().sendQueue(), OUTGOING, SIZE);
        for (int completions = 0; completions < 2; completions++) {
            CompletionQueue wc = end.await();
            if (wc.qpNum() != end.qp().qpNum()) {
                throw new IllegalStateException("a message came on QP " + wc.qpNum() + ", whose turn it was not");
            }
            if (wc.opcode() == WcOpcode.RECV) {
                answer.fill((byte) 0).copyFrom(buffer(wc.wrId()).asSlice(0, wc.byteLen()));
                giveBack(wc.wrId());
            }
        }
        return answer;
    }

    /** The program sends on all connections at once, and so may send a few messages more than it waits to get back. */
    @Override
    void echo() {
        int answered = 0;
        for (int done = 0; done < EXCHANGES; ) {
            CompletionQueue wc = ends.getFirst().await();
            if (wc.opcode() == WcOpcode.SEND) {
                done++;
                giveBack(wc.wrId());
            } else if (answered++ < EXCHANGES) {
                send(Objects.requireNonNull(sendQueues.get(wc.qpNum())), wc.wrId(), wc.byteLen());
            }
        }
    }

    private MemorySegment buffer(long number) {
        return memory.segment().asSlice(number * SIZE, SIZE);
    }

    private void send(SendQueue sq, long buffer, int length) {
        require(sq.send(buffer, SendFlags.SIGNALED, buffer(buffer).address(), length, memory.lkey()));
        sq.publish();
    }

    private void giveBack(long buffer) {
        require(pool.recv(buffer, buffer(buffer).address(), SIZE, memory.lkey()));
        pool.publish();
    }
}
