package org.ringsmith.examples.real.checks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.examples.real.checks.Parity.Need.DATAGRAMS;
import static org.ringsmith.examples.real.checks.Parity.Need.SHARED;
import static org.ringsmith.examples.real.checks.Rig.DEPTH;
import static org.ringsmith.examples.real.checks.Rig.QKEY;
import static org.ringsmith.examples.real.checks.Rig.expectCode;
import static org.ringsmith.examples.real.checks.Rig.room;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.WcStatus.RNR_RETRY_EXC_ERR;
import static org.ringsmith.runtime.WcStatus.SUCCESS;
import static org.ringsmith.runtime.WcStatus.WR_FLUSH_ERR;

import java.time.Duration;
import java.util.List;
import org.ringsmith.examples.real.checks.Rig.Side;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.SharedRecvQueue;

/** Datagrams and shared receive queues. */
final class QueueKindParity {
    private QueueKindParity() {}

    static void addTo(Parity suite) {
        suite.add(
                "a datagram QP is full at its depth, and is never connected",
                QueueKindParity::datagramDepth,
                DATAGRAMS);
        suite.add(
                "a datagram with no receive, a wrong key or more than the MTU is lost",
                QueueKindParity::lost,
                DATAGRAMS);
        suite.add("a datagram wakes its receiver, and says where to answer", QueueKindParity::answer, DATAGRAMS);
        suite.add("datagrams overrun a completion queue", QueueKindParity::datagramOverrun, DATAGRAMS);
        suite.add("a stopped datagram QP flushes, and takes no more", QueueKindParity::datagramFlush, DATAGRAMS);
        suite.add(
                "a shared queue is full at its depth, and a completion makes room",
                QueueKindParity::sharedDepth,
                SHARED);
        suite.add("an empty shared queue uses up limited retries", QueueKindParity::sharedEmpty, SHARED);
        suite.add("a shared queue outlives its QPs", QueueKindParity::sharedOutlives, SHARED);
    }

    private static void datagramDepth(Rig rig) {
        Side a = rig.datagramSide(63);
        Side b = rig.datagramSide(63);
        Destination to = destination(rig, b);
        expectEqual(room(() -> a.sq.sendTo(1, SIGNALED, to, a.addr, 8, a.lkey)), DEPTH);
        expectEqual(room(() -> a.qp.recvQueue().recv(1, a.inbox, 64, a.lkey)), DEPTH);
        expectThrows(IllegalArgumentException.class, "never connected", () -> a.join(b));
        expectThrows(
                IllegalArgumentException.class,
                "no GID",
                () -> rig.device.createAddressHandle(new QpAddress(0, 2, 0, 0, 0)));
    }

    private static void lost(Rig rig) throws InterruptedException {
        Side a = rig.datagramSide(63);
        Side b = rig.datagramSide(63);
        Destination to = destination(rig, b);
        expectEqual(rig.device.mtu(), 1024);
        sendTo(a, to, 8);
        rig.settle();
        b.receive(1);
        sendTo(a, new Destination(to.handle(), to.qpNum(), QKEY + 1), 8);
        sendTo(a, to, 1025);
        b.expectNoMore();
        sendTo(a, to, 1024);
        b.ended(1, SUCCESS);
        expectEqual(b.cq.byteLen(), Grh.SIZE + 1024);
    }

    private static void answer(Rig rig) throws InterruptedException {
        Side a = rig.datagramSide(63);
        Side b = rig.datagramSide(63);
        Destination to = destination(rig, b);
        a.receive(1);
        b.receive(2);
        b.cq.arm(false);
        sendTo(a, to, 8);
        expect(rig.device.awaitEvent(b.cq, 30, SECONDS), "an event");
        b.ended(2, SUCCESS);
        QpAddress sender = Grh.sender(b.buffer, Long.BYTES, b.cq.srcQp());
        sendTo(b, new Destination(rig.device.createAddressHandle(sender), sender.qpNum(), QKEY), 8);
        a.ended(1, SUCCESS);
    }

    private static void datagramOverrun(Rig rig) throws InterruptedException {
        Side a = rig.datagramSide(63);
        Side b = rig.datagramSide(3);
        Destination to = destination(rig, b);
        for (int i = 0; i < DEPTH; i++) {
            b.receive(i);
        }
        for (int i = 0; i < DEPTH; i++) {
            sendTo(a, to, 8);
        }
        expectEqual(b.rest(), List.of(0L, 1L, 2L));
    }

    private static void datagramFlush(Rig rig) throws InterruptedException {
        Side a = rig.datagramSide(63);
        Side b = rig.datagramSide(63);
        Destination to = destination(rig, b);
        b.receive(1);
        rig.device.enterError(b.qp);
        b.ended(1, WR_FLUSH_ERR);
        sendTo(a, to, 8);
        b.expectNoMore();
    }

    private static void sharedDepth(Rig rig) throws InterruptedException {
        SharedRecvQueue srq = rig.device.createSrq(DEPTH, 1);
        Side a = rig.side();
        Side b = a.join(rig.sharingSide(srq));
        expectEqual(rig.device.limits(b.qp).recvDepth(), DEPTH);
        expectCode(srq.recv(1, new SgeList().add(b.inbox, 4, b.lkey).add(b.inbox, 4, b.lkey)), Post.INVALID);
        for (int expected : new int[] {DEPTH, 1, 1}) {
            expectEqual(room(() -> srq.recv(1, b.inbox, 8, b.lkey)), expected);
            srq.publish();
            a.post(a.send(2, 0));
            b.ended(1, SUCCESS);
        }
    }

    private static void sharedEmpty(Rig rig) throws InterruptedException {
        Side a = rig.side();
        a.join(
                rig.sharingSide(rig.device.createSrq(DEPTH, 1)),
                RetryPolicy.DEFAULT.withRnrRetries(0, Duration.ofMillis(1)));
        a.post(a.send(1, 0));
        a.ended(1, RNR_RETRY_EXC_ERR);
    }

    private static void sharedOutlives(Rig rig) throws InterruptedException {
        SharedRecvQueue srq = rig.device.createSrq(1, 1);
        Side stopped = rig.side().join(rig.sharingSide(srq));
        Side a = rig.side();
        Side b = a.join(rig.sharingSide(srq));
        b.receive(srq, 1, 8);
        rig.device.enterError(stopped.qp);
        stopped.expectNoMore();
        a.post(a.send(2, SIGNALED));
        a.ended(2, SUCCESS);
        expectThrows(IllegalStateException.class, "still uses", () -> rig.device.destroySrq(srq));

        rig.device.destroyQp(b.qp);
        b.receive(srq, 3, 8);
        rig.device.destroyQp(stopped.qp);
        rig.device.destroySrq(srq);
        expectThrows(IllegalStateException.class, "closed", () -> b.receive(srq, 4, 8));
    }

    private static Destination destination(Rig rig, Side side) {
        return new Destination(rig.device.createAddressHandle(side.address()), side.qp.qpNum(), QKEY);
    }

    /** The sender sees a success, whatever becomes of the datagram. */
    private static void sendTo(Side from, Destination to, int length) throws InterruptedException {
        from.post(from.sq.sendTo(-1, SIGNALED, to, from.addr, length, from.lkey));
        from.ended(-1, SUCCESS);
    }
}
