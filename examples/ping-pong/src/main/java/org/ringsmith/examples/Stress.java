package org.ringsmith.examples;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcOpcode;

/**
 * A seeded mix of sends and writes, posted on one thread and polled on another. Each message is made of its own number,
 * so the poller sees any that is lost, doubled, torn or out of order.
 */
public final class Stress {
    private static final int DEPTH = 1024;
    private static final int MESSAGE = 32;
    private static final int MOST_IN_BATCH = 32;
    private static final long STRIDE = 0x9e37_79b9_7f4a_7c15L;

    private final Peer sender;
    private final Peer receiver;
    private final long requests;
    private final long seed;
    /** How many messages the poller has checked, and how many sends it has seen end. Buffers before both are free. */
    private final AtomicLong checked = new AtomicLong();

    private final AtomicLong retired = new AtomicLong();
    private volatile boolean stopped;

    private Stress(RdmaDevice device, Arena arena, long requests, long seed) {
        QpLimits limits = QpLimits.of(DEPTH).withSges(2, 1).withInline(MESSAGE);
        CompletionQueue cq = device.createCq(4 * DEPTH);
        this.sender = new Peer(
                device, cq, device.createQp(limits, cq, cq), device.register(arena.allocate(DEPTH * MESSAGE, 64)));
        this.receiver = new Peer(
                device, cq, device.createQp(limits, cq, cq), device.register(arena.allocate(DEPTH * MESSAGE, 64)));
        this.requests = requests;
        this.seed = seed;
        Peer.connect(sender, receiver);
    }

    /** The arena must be a shared one. Each request takes a receive too, which is not counted. */
    public static String run(RdmaDevice device, Arena arena, long requests, long seed) {
        Stress stress = new Stress(device, arena, requests, seed);
        CompletableFuture<Void> poster =
                CompletableFuture.runAsync(stress::post, task -> new Thread(task, "poster").start());
        try {
            stress.poll();
        } finally {
            stress.stopped = true;
            poster.join();
        }
        return device.name() + ": " + requests + " requests, none lost, doubled, torn or reordered";
    }

    private long choice(long number) {
        return ((number + seed) * STRIDE) >>> 40;
    }

    private boolean isSignaled(long number) {
        return choice(number) % 4 == 0 || number % 64 == 63 || number == requests - 1;
    }

    private boolean isWrite(long number) {
        return (choice(number) >>> 4) % 2 == 0;
    }

    private static long offset(long number) {
        return number % DEPTH * MESSAGE;
    }

    private void post() {
        SgeList pieces = new SgeList();
        long next = 0;
        long idle = 0;
        while (next < requests && !stopped) {
            long free = Math.min(checked.get(), retired.get()) + DEPTH;
            long end = Math.min(Math.min(requests, free), next + 1 + (choice(next) >>> 8) % MOST_IN_BATCH);
            idle = next == end ? idle + 1 : 0;
            if (idle > 0) {
                Backoff.DEFAULT.idle(idle);
            }
            for (; next < end; next++) {
                post(next, pieces);
            }
            receiver.qp().recvQueue().publish();
            sender.qp().sendQueue().publish();
        }
    }

    private void post(long number, SgeList pieces) {
        MemorySegment source = sender.buffer().segment();
        for (int i = 0; i < MESSAGE / Long.BYTES; i++) {
            source.set(ValueLayout.JAVA_LONG, offset(number) + (long) i * Long.BYTES, number * STRIDE + i);
        }
        long from = source.address() + offset(number);
        long to = receiver.buffer().segment().address() + offset(number);
        int lkey = sender.buffer().lkey();
        int rkey = receiver.buffer().rkey();
        int flags = isSignaled(number) ? SendFlags.SIGNALED : 0;
        int imm = (int) number;
        SendQueue sq = sender.qp().sendQueue();
        Peer.require(receiver.qp()
                .recvQueue()
                .recv(number, to, MESSAGE, receiver.buffer().lkey()));
        pieces.clear().add(from, 5, lkey).add(from + 5, MESSAGE - 5, lkey);
        Peer.require(
                switch ((int) ((choice(number) >>> 16) % 3)) {
                    case 0 ->
                        isWrite(number)
                                ? sq.rdmaWriteWithImm(number, flags, to, rkey, imm, from, MESSAGE, lkey)
                                : sq.sendWithImm(number, flags, imm, from, MESSAGE, lkey);
                    case 1 ->
                        isWrite(number)
                                ? sq.rdmaWriteWithImm(number, flags, to, rkey, imm, pieces)
                                : sq.sendWithImm(number, flags, imm, pieces);
                    default ->
                        isWrite(number)
                                ? sq.rdmaWriteWithImmInline(
                                        number, flags, to, rkey, imm, source, offset(number), MESSAGE)
                                : sq.sendWithImmInline(number, flags, imm, source, offset(number), MESSAGE);
                });
    }

    private void poll() {
        long received = 0;
        long sent = 0;
        while (received < requests || sent < requests) {
            CompletionQueue cq = sender.await();
            if (cq.qpNum() == receiver.qp().qpNum()) {
                checkMessage(cq, received++);
                checked.lazySet(received);
            } else {
                while (!isSignaled(sent)) {
                    sent++;
                }
                require(
                        cq.wrId() == sent && cq.opcode() == (isWrite(sent) ? WcOpcode.RDMA_WRITE : WcOpcode.SEND),
                        sent);
                retired.lazySet(++sent);
            }
        }
        require(!sender.cq().next(), requests);
    }

    private void checkMessage(CompletionQueue cq, long number) {
        require(cq.wrId() == number && cq.imm() == (int) number && cq.byteLen() == MESSAGE, number);
        require(cq.opcode() == (isWrite(number) ? WcOpcode.RECV_RDMA_WITH_IMM : WcOpcode.RECV), number);
        for (int i = 0; i < MESSAGE / Long.BYTES; i++) {
            long word = receiver.buffer().segment().get(ValueLayout.JAVA_LONG, offset(number) + (long) i * Long.BYTES);
            require(word == number * STRIDE + i, number);
        }
    }

    private static void require(boolean holds, long number) {
        if (!holds) {
            throw new IllegalStateException("request " + number + " was lost, doubled, torn or reordered");
        }
    }
}
