package org.ringsmith.examples.real.checks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.uverbs.UverbsCq;
import org.ringsmith.uverbs.UverbsDevice;
import org.ringsmith.uverbs.UverbsQp;
import org.ringsmith.uverbs.UverbsSrq;

/** The examples of docs/real-devices.md. */
final class ManualExample {
    private static final int QKEY = 0x11111111;

    private ManualExample() {}

    static String run() throws InterruptedException {
        try (Arena arena = Arena.ofShared();
                RdmaDevice device = UverbsDevice.open(new RxeAttachment())) {
            CompletionQueue cq = device.createCq(16);
            QueuePair qp = device.createQp(QpLimits.of(8), cq, cq);
            byte[] address = device.address(qp).toBytes(); // its own; a peer's would come over TCP
            device.connect(qp, QpAddress.fromBytes(address));
            MemorySegment buffer = arena.allocate(128);
            buffer.setString(0, "hello");
            MemoryRegion region = device.register(buffer, MemoryAccess.REMOTE_WRITE);

            cq.arm(false);
            SendQueue sq = qp.sendQueue();
            long addr = buffer.address();
            sq.rdmaWrite(1, SendFlags.SIGNALED, addr + 64, region.rkey(), addr, 6, region.lkey());
            sq.publish();

            boolean done = device.awaitEvent(cq, 10, TimeUnit.SECONDS) && cq.next();
            return done ? buffer.getString(64) : "timed out";
        }
    }

    static String datagram() throws InterruptedException {
        try (Arena arena = Arena.ofShared();
                UverbsDevice device = UverbsDevice.open(new RxeAttachment());
                UverbsCq cq = device.openCq(16);
                UverbsSrq srq = device.openSrq(8, 1);
                UverbsQp qp = device.openDatagramQp(QpLimits.of(8).withInline(16), QKEY, cq, cq, srq)) {
            MemorySegment buffer = arena.allocate(Grh.SIZE + 16);
            srq.queue()
                    .recv(
                            1,
                            buffer.address(),
                            Grh.SIZE + 16,
                            device.register(buffer).lkey());
            srq.queue().publish();

            QpAddress peer = qp.address(); // itself
            Destination to = new Destination(device.createAddressHandle(peer), peer.qpNum(), QKEY);
            SendQueue sq = qp.queues().sendQueue();
            sq.sendToInline(2, 0, to, arena.allocateFrom("hello"), 0, 6);
            sq.publish();

            return cq.queue().awaitNext(10, TimeUnit.SECONDS) ? buffer.getString(Grh.SIZE) : "timed out";
        }
    }
}
