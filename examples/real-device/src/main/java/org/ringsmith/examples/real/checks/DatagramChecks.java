package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.uverbs.UverbsDevice;

/** Datagrams from one QP to two others, through one address handle. Each check ends by comparing all three buffers. */
final class DatagramChecks {
    private static final int QKEY = 0x1234_5678;

    private final UverbsDevice device;
    private final End a;
    private final End b;
    private final End c;
    private final AddressHandle handle;
    private final Destination toB;

    private interface Traffic {
        void run(DatagramChecks on) throws Exception;
    }

    private DatagramChecks(UverbsDevice device, Arena arena) {
        this.device = device;
        a = new End(device, arena, 1, cq -> device.openDatagramQp(End.LIMITS, QKEY, cq, cq));
        b = new End(device, arena, 2, cq -> device.openDatagramQp(End.LIMITS, QKEY, cq, cq));
        c = new End(device, arena, 3, cq -> device.openDatagramQp(End.LIMITS, QKEY + 1, cq, cq));
        handle = device.createAddressHandle(b.qp.address());
        toB = to(b, QKEY);
    }

    static void run(Checks checks) {
        checks.run("datagrams to two QPs in turn, for many laps", checking(DatagramChecks::inTurn));
        checks.run("datagrams inline, from a list and with an immediate", checking(DatagramChecks::forms));
        checks.run("a reply to the sender that the header names", checking(DatagramChecks::reply));
        checks.run("datagrams that are early, too long or have the wrong key", checking(DatagramChecks::dropped));
        checks.run("what datagram QPs and address handles refuse", checking(DatagramChecks::refusals));
    }

    private static Checks.Check checking(Traffic traffic) {
        return () -> {
            try (Arena arena = Arena.ofShared();
                    UverbsDevice device = UverbsDevice.open(new RxeAttachment())) {
                DatagramChecks on = new DatagramChecks(device, arena);
                traffic.run(on);
                on.a.verify();
                on.b.verify();
                on.c.verify();
            }
        };
    }

    private Destination to(End end, int qkey) {
        return new Destination(handle, end.qp.queues().qpNum(), qkey);
    }

    private static void send(End from, Destination to, int offset, int length) throws InterruptedException {
        from.post(from.sq.sendTo(1, SIGNALED, to, from.addr + offset, length, from.lkey));
        from.completed(1, WcOpcode.SEND);
    }

    /** Expects a datagram in the receive at the buffer's start, and takes its header as the kernel wrote it. */
    private static CompletionQueue arrived(End at, End from, int offset, int length) throws InterruptedException {
        CompletionQueue wc = at.completed(2, WcOpcode.RECV);
        expectEqual(wc.byteLen(), Grh.SIZE + length);
        expectEqual(wc.srcQp(), from.qp.queues().qpNum());
        expect((wc.flags() & WcFlags.GRH) != 0, "a header");
        MemorySegment.copy(at.region.segment(), 0, at.model, 0, Grh.SIZE);
        at.shouldHold(Grh.SIZE, from, offset, length);
        return wc;
    }

    private void inTurn() throws InterruptedException {
        Destination toC = to(c, QKEY + 1);
        for (int i = 0; i < 200; i++) {
            End target = i % 2 == 0 ? b : c;
            target.postReceive(2, 0, 2048);
            send(a, i % 2 == 0 ? toB : toC, i, 5 * i);
            arrived(target, a, i, 5 * i);
            target.verify();
        }
    }

    private void forms() throws InterruptedException {
        b.postReceive(2, 0, 2048);
        a.post(a.sq.sendToInline(1, SIGNALED, toB, a.model, 7, 64));
        a.completed(1, WcOpcode.SEND);
        arrived(b, a, 7, 64);
        b.verify();

        b.postReceive(2, 0, 2048);
        SgeList halves = new SgeList().add(a.addr + 100, 24, a.lkey).add(a.addr + 124, 1000, a.lkey);
        a.post(a.sq.sendToWithImm(1, SIGNALED, toB, 0xcafe_0001, halves));
        a.completed(1, WcOpcode.SEND);
        expectEqual(arrived(b, a, 100, 1024).imm(), 0xcafe_0001);
    }

    private void reply() throws InterruptedException {
        b.postReceive(2, 0, 2048);
        send(a, toB, 4096, 32);
        int source = arrived(b, a, 4096, 32).srcQp();
        QpAddress sender = Grh.sender(b.region.segment(), 0, source);
        expectEqual(sender.gidLow(), device.gid().low());

        a.postReceive(2, 0, 2048);
        send(b, new Destination(device.createAddressHandle(sender), sender.qpNum(), QKEY), 4096, 48);
        arrived(a, b, 4096, 48);
    }

    /** The last datagram finds the receive that one of the others would have taken. */
    private void dropped() throws InterruptedException {
        send(a, toB, 0, 50);
        // A datagram that follows on the same path shows that the first has been dealt with.
        c.postReceive(2, 0, 2048);
        send(a, to(c, QKEY + 1), 0, 1);
        arrived(c, a, 0, 1);

        b.postReceive(2, 0, 2048);
        send(a, toB, 0, device.port().mtu() + 1);
        send(a, to(b, QKEY + 1), 0, 100);
        send(a, toB, 200, 8);
        arrived(b, a, 200, 8);
    }

    private void refusals() {
        expectEqual(a.sq.send(1, 0, a.addr, 8, a.lkey), Post.INVALID);
        expectEqual(a.write(1, b, 0, 8), Post.INVALID);
        expectEqual(
                device.openQp(End.LIMITS, a.cq, a.cq).queues().sendQueue().sendTo(1, 0, toB, a.addr, 8, a.lkey),
                Post.INVALID);
        expectThrows(IllegalArgumentException.class, "never connected", () -> a.qp.connect(b.qp.address()));
        expectThrows(
                IllegalArgumentException.class,
                "no GID",
                () -> device.createAddressHandle(new QpAddress(1, 2, 3, 0, 0)));
        device.destroyAddressHandle(handle);
        expectThrows(IllegalArgumentException.class, "closed", () -> device.destroyAddressHandle(handle));
    }
}
