package org.ringsmith.devices.rxe;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.uverbs.Attachment;
import org.ringsmith.uverbs.DeviceInfo;
import org.ringsmith.uverbs.NewQueue;
import org.ringsmith.uverbs.UverbsException;

/** Attaches the generated queues to Soft-RoCE, whose rings the kernel allocates and describes in their headers. */
public final class RxeAttachment implements Attachment {
    private static final int RDMA_DRIVER_RXE = 14;

    private final Driver driver = new RxeDriver();

    /** Makes one, which serves any number of devices. */
    public RxeAttachment() {}

    @Override
    public Driver driver() {
        return driver;
    }

    @Override
    public int driverId() {
        return RDMA_DRIVER_RXE;
    }

    @Override
    public int abiVersion() {
        return 2;
    }

    /** A device may have any name, but this driver gives it a file that names its network interface. */
    @Override
    public boolean serves(DeviceInfo device) {
        return Files.exists(device.sysfs().resolve("parent"));
    }

    @Override
    public int cqReplySize() {
        return Mapping.SIZE;
    }

    @Override
    public int qpReplySize() {
        return 2 * Mapping.SIZE;
    }

    @Override
    public void attachCq(NewQueue cq) {
        mapRing(cq, 0, "ring", "");
        cq.setStrict("handle", cq.handle());
        cq.regions().put("db", cq.commandDoorbell());
    }

    @Override
    public void attachQp(NewQueue qp) {
        if (!qp.sharesReceives()) {
            mapRing(qp, 0, "rq", "rq_");
        }
        mapRing(qp, Mapping.SIZE, "sq", "sq_");
        qp.setStrict("handle", qp.handle());
        qp.setStrict("response", qp.allocate(Integer.BYTES).address());
        qp.regions().put("sq_db", qp.commandDoorbell());
    }

    @Override
    public boolean supports(Feature feature) {
        return feature == Feature.DATAGRAMS || feature == Feature.SHARED_RECEIVES;
    }

    @Override
    public int addressHandleReplySize() {
        return 2 * Integer.BYTES;
    }

    /** The kernel keeps the address, and a request gives only its number. */
    @Override
    public AddressHandle addressHandle(QpAddress peer, MemorySegment reply) {
        if (reply.get(ValueLayout.JAVA_INT, 0) == 0) {
            throw new UverbsException("this kernel's rxe does not number its address handles. Use Linux 5.16 or later");
        }
        return AddressHandle.of(reply.asSlice(0, Integer.BYTES));
    }

    /** A mapping, and then the queue's number, which no entry needs. */
    @Override
    public int srqReplySize() {
        return Mapping.SIZE + 2 * Integer.BYTES;
    }

    @Override
    public void attachSrq(NewQueue srq) {
        mapRing(srq, 0, "srq", "srq_");
    }

    /** The names of a ring's header, depth and slot size start with the prefix. */
    private static void mapRing(NewQueue queue, long replyOffset, String ring, String prefix) {
        MemorySegment memory =
                queue.map(Mapping.fileOffset(queue.reply(), replyOffset), Mapping.length(queue.reply(), replyOffset));
        queue.setStrict(prefix + "depth", RingHeader.indexMask(memory, 0) + 1L);
        queue.setStrict(prefix + "slot_size", 1L << RingHeader.log2SlotSize(memory, 0));
        queue.regions()
                .put(prefix + "header", memory.asSlice(0, RingHeader.SIZE))
                .put(ring, memory.asSlice(RingHeader.SIZE));
    }
}
