package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.examples.real.checks.Parity.Need.ATOMICS;
import static org.ringsmith.examples.real.checks.Parity.Need.CONNECTIONS;
import static org.ringsmith.examples.real.checks.Rig.DEPTH;
import static org.ringsmith.examples.real.checks.Rig.LIMITS;
import static org.ringsmith.examples.real.checks.Rig.expectCode;
import static org.ringsmith.examples.real.checks.Rig.room;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.WcStatus.RETRY_EXC_ERR;
import static org.ringsmith.runtime.WcStatus.SUCCESS;

import java.util.List;
import org.ringsmith.examples.real.checks.Rig.Side;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcList;
import org.ringsmith.uverbs.UverbsException;

/** Queues take what was granted and no more, and are of no use once they are destroyed. */
final class LimitParity {
    private LimitParity() {}

    static void addTo(Parity suite) {
        suite.add("work queues are full at their depth", LimitParity::depth, CONNECTIONS);
        suite.add("one completion frees the unsignalled requests before it", LimitParity::signalling, CONNECTIONS);
        suite.add("inline bytes and buffers end at what was granted", LimitParity::entries, CONNECTIONS);
        suite.add("an atomic's buffer has 8 bytes", LimitParity::atomicLength, ATOMICS);
        suite.add("queues that the device cannot make are refused", LimitParity::tooMuch, CONNECTIONS);
        suite.add("a full completion queue loses completions", LimitParity::overrun, CONNECTIONS);
        suite.add("a completion takes room until it is published", LimitParity::unpublished, CONNECTIONS);
        suite.add("a receiver whose completion is lost stops answering", LimitParity::receiverOverrun, CONNECTIONS);
        suite.add("destroyed queues throw", LimitParity::destroyed, CONNECTIONS);
    }

    private static void depth(Rig rig) {
        Side a = rig.side();
        Side b = a.join(rig.side());
        expectEqual(rig.device.limits(a.qp).sendDepth(), DEPTH);
        expectEqual(rig.device.limits(a.qp).recvDepth(), DEPTH);
        for (int round = 0; round < 2; round++) {
            expectEqual(room(() -> a.write(1, 0, b)), DEPTH);
            expectEqual(room(() -> a.qp.recvQueue().recv(1, a.inbox, 8, a.lkey)), DEPTH);
            a.sq.abort();
            a.qp.recvQueue().abort();
        }
    }

    private static void signalling(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        for (int lap = 0; lap < 20; lap++) {
            for (int i = 1; i <= DEPTH; i++) {
                expectCode(a.write(lap, i == DEPTH ? SIGNALED : 0, b), Post.OK);
            }
            expectCode(a.write(-1, SIGNALED, b), Post.FULL);
            a.sq.publish();
            a.ended(lap, SUCCESS);
        }
    }

    private static void entries(Rig rig) {
        Side plain = rig.side();
        expectCode(plain.sq.sendInline(1, 0, plain.buffer, 0, 32), Post.INVALID);
        Side a = rig.side(LIMITS.withSges(2, 1).withInline(32), 63);
        expectEqual(rig.device.limits(a.qp), LIMITS.withSges(2, 1).withInline(32));
        expectCode(a.sq.sendInline(1, 0, a.buffer, 0, 32), Post.OK);
        expectCode(a.sq.sendInline(1, 0, a.buffer, 0, 33), Post.INVALID);
        SgeList sges = new SgeList().add(a.addr, 8, a.lkey).add(a.addr, 8, a.lkey);
        expectCode(a.sq.send(1, 0, sges), Post.OK);
        expectCode(a.qp.recvQueue().recv(1, sges), Post.INVALID);
        expectCode(a.sq.send(1, 0, sges.add(a.addr, 8, a.lkey)), Post.INVALID);
    }

    private static void atomicLength(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        for (int length : new int[] {0, 4, 16}) {
            expectCode(
                    a.sq.atomicFetchAndAdd(1, SIGNALED, b.addr, b.region.rkey(), 1, a.inbox, length, a.lkey),
                    Post.INVALID);
        }
        a.post(a.sq.atomicFetchAndAdd(2, SIGNALED, b.addr, b.region.rkey(), 1, a.inbox, 8, a.lkey));
        a.ended(2, SUCCESS);
        expectEqual(a.received(), Side.WORD);
    }

    private static void tooMuch(Rig rig) {
        expectThrows(IllegalArgumentException.class, "completion queue", () -> rig.device.createCq(0));
        expectThrows(IllegalArgumentException.class, "completion queue", () -> rig.device.createCq(Integer.MAX_VALUE));
        CompletionQueue cq = rig.device.createCq(1);
        for (QpLimits limits : List.of(LIMITS.withSges(100, 1), LIMITS.withSges(1, 100), LIMITS.withInline(5000))) {
            expectRefusal(() -> rig.device.createQp(limits, cq, cq));
        }
        rig.device.destroyCq(cq);
    }

    /** Either the description or the kernel may be the one to refuse. */
    private static void expectRefusal(Runnable create) {
        try {
            create.run();
        } catch (IllegalArgumentException | UverbsException expected) {
            return;
        }
        throw new AssertionError("expected a refusal, but nothing was thrown");
    }

    private static void overrun(Rig rig) throws InterruptedException {
        Side a = rig.side(QpLimits.of(31), 3);
        Side b = a.join(rig.side());
        for (int i = 0; i < 20; i++) {
            expectCode(a.write(i, SIGNALED, b), Post.OK);
        }
        a.sq.publish();
        expectEqual(a.rest(), List.of(0L, 1L, 2L));
        a.cq.publish();
        a.expectNoMore();
    }

    private static void unpublished(Rig rig) throws InterruptedException {
        Side a = rig.side(LIMITS, 1);
        Side b = a.join(rig.side());
        a.post(a.write(1, SIGNALED, b));
        a.ended(1, SUCCESS);
        a.post(a.write(2, SIGNALED, b));
        expectEqual(a.rest(), List.of(2L));
        a.post(a.write(3, SIGNALED, b));
        a.expectNoMore();
    }

    private static void receiverOverrun(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side(LIMITS, 1));
        b.receive(1);
        b.receive(2);
        a.post(a.send(3, SIGNALED));
        a.ended(3, SUCCESS);
        a.post(a.send(4, SIGNALED));
        a.ended(4, RETRY_EXC_ERR);
        expectEqual(b.rest(), List.of(1L));
    }

    private static void destroyed(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        a.post(a.write(1, SIGNALED, b));
        rig.settle();
        expectThrows(IllegalStateException.class, "still uses", () -> rig.device.destroyCq(a.cq));
        rig.device.destroyQp(a.qp);
        a.expectNoMore();
        expectThrows(IllegalStateException.class, "closed", () -> a.write(2, SIGNALED, b));
        expectThrows(IllegalStateException.class, "closed", () -> a.receive(3));
        expectThrows(IllegalArgumentException.class, "not one of", () -> rig.device.enterError(a.qp));
        rig.device.destroyCq(a.cq);
        expectThrows(IllegalStateException.class, "closed", a.cq::next);
        expectThrows(IllegalStateException.class, "closed", () -> a.cq.poll(new WcList(1)));
        expectThrows(IllegalStateException.class, "closed", () -> a.cq.arm(false));
        expectThrows(IllegalArgumentException.class, "not one of", () -> rig.device.createQp(LIMITS, a.cq, a.cq));
    }
}
