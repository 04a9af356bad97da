package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;

import java.lang.foreign.Arena;
import java.util.List;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.uverbs.UverbsDevice;
import org.ringsmith.uverbs.UverbsSrq;

/**
 * Two QPs, each connected to itself and with a completion queue of its own, that take their receives from one shared queue. All its
 * buffers lie in the memory of {@code a}.
 */
final class SharedReceiveChecks {
    private static final int QKEY = 7;
    /** Messages come from the buffers' second halves, which no receive writes to. */
    private static final int SOURCE = End.SIZE / 2;

    private final UverbsDevice device;
    private final Arena arena;
    private final UverbsSrq srq;
    private final SharedRecvQueue pool;
    private final End a;
    private final End b;

    private interface Traffic {
        void run(SharedReceiveChecks on) throws Exception;
    }

    private SharedReceiveChecks(UverbsDevice device, Arena arena) {
        this.device = device;
        this.arena = arena;
        srq = device.openSrq(10, 2);
        pool = srq.queue();
        a = new End(device, arena, 1, cq -> device.openQp(End.LIMITS, cq, cq, srq));
        b = new End(device, arena, 2, cq -> device.openQp(End.LIMITS, cq, cq, srq));
        a.qp.connect(a.qp.address());
        b.qp.connect(b.qp.address());
    }

    static void run(Checks checks) {
        checks.run(
                "a full shared queue serves two completion queues, for many laps", checking(SharedReceiveChecks::laps));
        checks.run("a shared receive with two buffers", checking(SharedReceiveChecks::twoBuffers));
        checks.run("a datagram QP takes shared receives", checking(SharedReceiveChecks::datagram));
        checks.run("a shared queue outlives a QP that fails", checking(SharedReceiveChecks::failedQp));
        checks.run("what shared queues refuse, and closing one", checking(SharedReceiveChecks::refusals));
    }

    private static Checks.Check checking(Traffic traffic) {
        return () -> {
            try (Arena arena = Arena.ofShared();
                    UverbsDevice device = UverbsDevice.open(new RxeAttachment())) {
                SharedReceiveChecks on = new SharedReceiveChecks(device, arena);
                traffic.run(on);
                on.a.verify();
                on.b.verify();
            }
        };
    }

    /** Appends a receive, whose place in the buffer follows from its id. */
    private int receive(int wrId) {
        return pool.recv(wrId, a.addr + place(wrId), 128, a.lkey);
    }

    private static int place(int wrId) {
        return wrId % 64 * 128;
    }

    private void post(int code) {
        expectEqual(code, Post.OK);
        pool.publish();
    }

    /** Has a QP send to itself, unsignalled, and expects the message in that receive. */
    private void deliver(End end, int wrId, int length) throws InterruptedException {
        end.post(end.sq.send(0, 0, end.addr + SOURCE + wrId, length, end.lkey));
        expectEqual(end.completed(wrId, WcOpcode.RECV).byteLen(), length);
    }

    private void laps() throws InterruptedException {
        // Linux 6.1 reports the depth that was asked for, though it has rounded the ring up.
        int depth = 15;
        expect(srq.depth() >= 10 && srq.depth() <= depth, "the depth that was asked for, within the ring");
        for (int i = 0; i < depth; i++) {
            post(receive(i));
        }
        for (int i = 0; i < 300; i++) {
            expectEqual(receive(0), Post.FULL);
            End end = i % 3 == 0 ? a : b;
            deliver(end, i, i % 128);
            a.shouldHold(place(i), end, SOURCE + i, i % 128);
            post(receive(i + depth));
        }
    }

    private void twoBuffers() throws InterruptedException {
        post(pool.recv(5, new SgeList().add(a.addr + 1000, 10, a.lkey).add(a.addr, 90, a.lkey)));
        deliver(b, 5, 100);
        a.shouldHold(1000, b, SOURCE + 5, 10);
        a.shouldHold(0, b, SOURCE + 15, 90);
    }

    private void datagram() throws InterruptedException {
        End c = new End(device, arena, 3, cq -> device.openDatagramQp(End.LIMITS, QKEY, cq, cq, srq));
        int number = c.qp.queues().qpNum();
        Destination itself = new Destination(device.createAddressHandle(c.qp.address()), number, QKEY);
        post(receive(0));
        c.post(c.sq.sendTo(0, 0, itself, c.addr, 50, c.lkey));
        expectEqual(c.completed(0, WcOpcode.RECV).srcQp(), number);
        a.model.copyFrom(a.region.segment().asSlice(0, Grh.SIZE));
        a.shouldHold(Grh.SIZE, c, 0, 50);
    }

    private void failedQp() throws InterruptedException {
        post(receive(1));
        a.qp.enterError();
        a.qp.close();
        deliver(b, 1, 16);
        a.shouldHold(place(1), b, SOURCE + 1, 16);
    }

    private void refusals() {
        expectEqual(a.qp.queues().recvQueue().recv(1, a.addr, 8, a.lkey), Post.UNSUPPORTED);
        expectThrows(IllegalArgumentException.class, "holds from 1 to", () -> device.openSrq(0, 1));
        expectThrows(IllegalArgumentException.class, "holds from 1 to", () -> device.openSrq(1, 1000));
        for (End end : List.of(a, b)) {
            expectThrows(IllegalStateException.class, "close that first", srq::close);
            end.qp.close();
        }
        device.destroySrq(pool);
        srq.close();
        expectThrows(IllegalStateException.class, "closed", () -> receive(1));
        expectThrows(IllegalArgumentException.class, "closed", () -> device.openQp(End.LIMITS, a.cq, a.cq, srq));
    }
}
