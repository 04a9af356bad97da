package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Link.checking;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.HashSet;
import java.util.Set;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** Rings that wrap and fill, and a failed request. */
final class RingChecks {
    /** Asked for 16 requests, the kernel makes 32 slots, and one stays free. */
    private static final int ROOM = 31;

    private RingChecks() {}

    static void run(Checks checks) {
        checks.run("1,600 sends: 50 laps of the work rings, 25 of the completion rings", checking(RingChecks::laps));
        checks.run("a full send ring and a full receive ring", checking(RingChecks::full));
        checks.run("a wrong rkey, and the flush after it", checking(RingChecks::wrongRkey));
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
}
