package org.ringsmith.examples.real.checks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Link.checking;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.SendFlags.SOLICITED;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.uverbs.Access;

/** Rings that wrap and fill, failed requests, and completion events. */
final class RingChecks {
    /** Asked for 16 requests, the kernel makes 32 slots, and one stays free. */
    private static final int ROOM = 31;

    private RingChecks() {}

    static void run(Checks checks) {
        checks.run("1,600 sends: 50 laps of the work rings, 25 of the completion rings", checking(RingChecks::laps));
        checks.run("a full send ring and a full receive ring", checking(RingChecks::full));
        checks.run("a wrong rkey, and the flush after it", checking(RingChecks::wrongRkey));
        checks.run("the flush of a QP that is stopped", checking(RingChecks::stopped));
        checks.run("a dead peer gives RETRY_EXC_ERR", RingChecks::deadPeer);
        checks.run("memory that a peer may only read", RingChecks::readOnly);
        checks.run("a completion event wakes a sleeping thread, once", checking(RingChecks::event));
        checks.run("an event for solicited completions only", checking(RingChecks::solicitedEvent));
    }

    /** Batches of 5 meet the ring's end at every position. Each message has its own place, so that none hides another. */
    private static void laps(End a, End b) throws InterruptedException {
        for (int first = 0; first < 1600; first += 5) {
            for (int i = first; i < first + 5; i++) {
                b.postReceive(i, 10 * i, 10);
                expectEqual(a.sq.send(i, SIGNALED, a.addr + 7L * i, 1 + i % 10, a.lkey), Post.OK);
                b.shouldHold(10 * i, a, 7 * i, 1 + i % 10);
            }
            a.sq.publish();
            for (int i = first; i < first + 5; i++) {
                a.completed(i, WcOpcode.SEND);
                expectEqual(b.completed(i, WcOpcode.RECV).byteLen(), 1 + i % 10);
            }
        }
    }

    /** The sends stay outstanding because the peer has posted no receive yet. */
    private static void full(End a, End b) throws InterruptedException {
        RecvQueue rq = b.qp.queues().recvQueue();
        for (int i = 0; i < ROOM; i++) {
            expectEqual(a.sq.send(i, SIGNALED, a.addr + 8L * i, 8, a.lkey), Post.OK);
            expectEqual(rq.recv(i, b.addr + 8L * i, 8, b.lkey), Post.OK);
        }
        a.sq.publish();
        expectEqual(a.write(ROOM, b, 8 * ROOM, 8), Post.FULL);
        expectEqual(rq.recv(ROOM, b.addr, 8, b.lkey), Post.FULL);
        rq.publish();
        for (int i = 0; i < ROOM; i++) {
            a.completed(i, WcOpcode.SEND);
            b.completed(i, WcOpcode.RECV);
        }
        a.post(a.write(ROOM, b, 8 * ROOM, 8));
        a.completed(ROOM, WcOpcode.RDMA_WRITE);
        b.shouldHold(0, a, 0, 8 * ROOM + 8);
    }

    private static void wrongRkey(End a, End b) throws InterruptedException {
        a.postReceive(9, 0, 8);
        expectEqual(a.write(1, b, 0, 8), Post.OK);
        expectEqual(a.sq.rdmaWrite(2, 0, b.addr + 8, b.rkey ^ 0x55, a.addr, 8, a.lkey), Post.OK);
        a.post(a.write(3, b, 16, 8));
        a.completed(1, WcOpcode.RDMA_WRITE);
        a.ended(2, WcStatus.REM_ACCESS_ERR);
        expectEqual(flushed(a, 2), Set.of(3L, 9L));
        a.post(a.write(4, b, 24, 8));
        a.ended(4, WcStatus.WR_FLUSH_ERR);
        b.shouldHold(0, a, 0, 8);
    }

    private static void stopped(End a, End b) throws InterruptedException {
        a.postReceive(1, 0, 8);
        a.postReceive(2, 8, 8);
        a.qp.enterError();
        expectEqual(flushed(a, 2), Set.of(1L, 2L));
    }

    private static void deadPeer() throws InterruptedException {
        try (Link link = new Link(End.LIMITS)) {
            End a = link.a;
            link.b.qp.close();
            a.post(a.write(1, link.b, 0, 8));
            a.ended(1, WcStatus.RETRY_EXC_ERR);
            a.verify();
            link.b.verify();
        }
    }

    /** Kernels differ in whether sends or receives are flushed first. */
    private static Set<Long> flushed(End end, int count) throws InterruptedException {
        Set<Long> ids = new HashSet<>();
        for (int i = 0; i < count; i++) {
            CompletionQueue wc = end.next();
            expectEqual(wc.status(), WcStatus.WR_FLUSH_ERR);
            ids.add(wc.wrId());
        }
        return ids;
    }

    private static void readOnly() throws InterruptedException {
        try (Link link = new Link(End.LIMITS);
                MemoryRegion readable =
                        link.device.register(link.b.region.segment().asReadOnly(), Set.of(Access.REMOTE_READ))) {
            End a = link.a;
            a.post(a.sq.rdmaRead(1, SIGNALED, link.b.addr, readable.rkey(), a.addr, 8, a.lkey));
            a.completed(1, WcOpcode.RDMA_READ);
            a.post(a.sq.rdmaWrite(2, SIGNALED, link.b.addr + 8, readable.rkey(), a.addr, 8, a.lkey));
            a.ended(2, WcStatus.REM_ACCESS_ERR);
            a.shouldHold(0, link.b, 0, 8);
            a.verify();
            link.b.verify();
        }
    }

    private static void event(End a, End b) throws Exception {
        a.cq.queue().arm(false);
        expect(!a.cq.awaitEvent(150, MILLISECONDS), "no event before a completion");
        FutureTask<Boolean> sleeper = new FutureTask<>(() -> a.cq.awaitEvent(30, SECONDS));
        Thread.ofPlatform().start(sleeper);
        Thread.sleep(100);
        a.post(a.write(1, b, 0, 8));
        expect(sleeper.get(), "an event");
        a.completed(1, WcOpcode.RDMA_WRITE);

        a.post(a.write(2, b, 8, 8));
        a.completed(2, WcOpcode.RDMA_WRITE);
        expect(!a.cq.awaitEvent(50, MILLISECONDS), "no event until the queue is armed again");
        b.shouldHold(0, a, 0, 16);
    }

    private static void solicitedEvent(End a, End b) throws InterruptedException {
        b.cq.queue().arm(true);
        for (int flags : new int[] {0, SOLICITED}) {
            b.postReceive(flags, 0, 8);
            a.post(a.sq.send(1, SIGNALED | flags, a.addr, 8, a.lkey));
            a.completed(1, WcOpcode.SEND);
            b.completed(flags, WcOpcode.RECV);
            expectEqual(b.cq.awaitEvent(flags == 0 ? 100 : 30_000, MILLISECONDS), flags != 0);
        }
        b.shouldHold(0, a, 0, 8);
    }
}
