package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.SharedRecvQueue;

/**
 * An open Linux RDMA device with one protection domain. Any thread may call its methods. What the kernel refuses is a
 * {@link UverbsException}, and use after closing an {@link IllegalStateException}.
 *
 * <p>Each {@code open} method gives what its {@code create} method does, inside an object that can be closed by itself.
 */
public final class UverbsDevice implements RdmaDevice {
    private final Context context;

    private UverbsDevice(Context context) {
        this.context = context;
    }

    /** Opens the first device that the attachment serves, with the default options. */
    public static UverbsDevice open(Attachment attachment) {
        return open(first(attachment, DeviceInfo.list()), attachment, DeviceOptions.DEFAULT);
    }

    static DeviceInfo first(Attachment attachment, List<DeviceInfo> devices) {
        String driver = attachment.driver().name();
        return devices.stream()
                .filter(attachment::serves)
                .findFirst()
                .orElseThrow(() -> new UverbsException("found no " + driver + " device"
                        + (devices.isEmpty()
                                ? ", nor any other RDMA device"
                                : " among "
                                        + devices.stream().map(DeviceInfo::name).toList())
                        + ". Load ib_uverbs and the device's kernel module, and for a software device run:"
                        + " rdma link add NAME type " + driver + " netdev INTERFACE"));
    }

    /** Opens one of {@link DeviceInfo#list()}. */
    public static UverbsDevice open(DeviceInfo device, Attachment attachment, DeviceOptions options) {
        requireKnownAbi(device, attachment);
        int fd = Libc.open(device.node());
        if (fd < 0) {
            throw Failures.opening(device, -fd);
        }
        Descriptor node = new Descriptor(fd, device.name());
        try {
            return new UverbsDevice(new Context(device, attachment, options, node));
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    private static void requireKnownAbi(DeviceInfo device, Attachment attachment) {
        if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN || ValueLayout.ADDRESS.byteSize() != Long.BYTES) {
            throw new UverbsException("the uverbs layouts are those of 64-bit little-endian machines; use one");
        }
        String driver = attachment.driver().name();
        if (!attachment.serves(device)) {
            throw new UverbsException(
                    device.name() + " is no " + driver + " device. Use the attachment for its driver");
        }
        if (device.abiVersion() != attachment.abiVersion()) {
            throw new UverbsException(device.name() + " has driver ABI version " + device.abiVersion()
                    + ", but the description of " + driver + " is for " + attachment.abiVersion()
                    + ". Use a kernel with that version, or bring the description and its attachment up to date");
        }
    }

    @Override
    public String name() {
        return context.info.name();
    }

    @Override
    public boolean supports(Feature feature) {
        return context.attachment.supports(feature)
                && context.attachment.driver().supports(feature);
    }

    private void require(Feature feature, String what) {
        if (!supports(feature)) {
            throw new UnsupportedOperationException(
                    "the description or the attachment of " + name() + " has no " + what);
        }
    }

    /** Queries the port that this device's QPs use. */
    public PortInfo port() {
        return context.port();
    }

    /** The address that this device's QPs send from. */
    public Gid gid() {
        return context.gid;
    }

    @Override
    public int mtu() {
        return context.mtu;
    }

    /** Registers memory for every kind of access. See {@link #register(MemorySegment, int)}. */
    @Override
    public MemoryRegion register(MemorySegment memory) {
        return register(memory, MemoryAccess.ALL);
    }

    /**
     * Registers memory for those kinds of access.
     *
     * @deprecated Use {@link #register(MemorySegment, int)}, which every device has.
     */
    @Deprecated
    public MemoryRegion register(MemorySegment memory, Set<Access> allowed) {
        return register(memory, Access.flags(allowed));
    }

    /**
     * Registers memory. Until the region or the device is closed, closing the memory's arena throws {@link
     * IllegalStateException}; that takes one sleeping thread for each arena.
     *
     * @throws IllegalArgumentException if the memory is empty, on the heap, of a confined arena, or read-only and open to
     *     writes
     */
    @Override
    public MemoryRegion register(MemorySegment memory, int access) {
        synchronized (context) {
            context.requireOpen();
            Registration region = new Registration(context, memory, access);
            context.regions.add(region);
            return region;
        }
    }

    /** Creates a completion queue for at least that many completions. */
    public UverbsCq openCq(int depth) {
        synchronized (context) {
            context.requireOpen();
            UverbsCq cq = new UverbsCq(context, depth);
            context.cqs.put(cq.queue(), cq);
            return cq;
        }
    }

    /** Creates a shared receive queue for at least {@code depth} receives of up to {@code maxSge} buffers each. */
    public UverbsSrq openSrq(int depth, int maxSge) {
        require(Feature.SHARED_RECEIVES, "shared receive queues");
        synchronized (context) {
            context.requireOpen();
            UverbsSrq srq = new UverbsSrq(context, depth, maxSge);
            context.srqs.put(srq.queue(), srq);
            return srq;
        }
    }

    /** Creates a reliable QP. The completion queues are this device's, and may be the same. */
    public UverbsQp openQp(QpLimits limits, UverbsCq sendCq, UverbsCq recvCq) {
        return openQp(Transport.RELIABLE, limits, sendCq.queue(), recvCq.queue(), null);
    }

    /** Creates a reliable QP that takes its receives from a shared queue. The limits on receives are ignored. */
    public UverbsQp openQp(QpLimits limits, UverbsCq sendCq, UverbsCq recvCq, UverbsSrq srq) {
        return openQp(Transport.RELIABLE, limits, sendCq.queue(), recvCq.queue(), srq.queue());
    }

    /** Creates a datagram QP, which is ready at once, and receives the datagrams that carry the key. */
    public UverbsQp openDatagramQp(QpLimits limits, int qkey, UverbsCq sendCq, UverbsCq recvCq) {
        return openQp(Transport.datagrams(qkey), limits, sendCq.queue(), recvCq.queue(), null);
    }

    /** Creates a datagram QP that takes its receives from a shared queue. */
    public UverbsQp openDatagramQp(QpLimits limits, int qkey, UverbsCq sendCq, UverbsCq recvCq, UverbsSrq srq) {
        return openQp(Transport.datagrams(qkey), limits, sendCq.queue(), recvCq.queue(), srq.queue());
    }

    private UverbsQp openQp(
            Transport transport,
            QpLimits limits,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            @Nullable SharedRecvQueue srq) {
        if (transport.datagram()) {
            require(Feature.DATAGRAMS, "datagram QPs");
        }
        synchronized (context) {
            UverbsQp qp =
                    new UverbsQp(context, transport, limits, own(sendCq), own(recvCq), srq == null ? null : own(srq));
            context.qps.put(qp.queues(), qp);
            return qp;
        }
    }

    @Override
    public CompletionQueue createCq(int depth) {
        return openCq(depth).queue();
    }

    @Override
    public boolean awaitEvent(CompletionQueue cq, long timeout, TimeUnit unit) throws InterruptedException {
        return own(cq).awaitEvent(timeout, unit);
    }

    @Override
    public void destroyCq(CompletionQueue cq) {
        own(cq).close();
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq) {
        return openQp(Transport.RELIABLE, limits, sendCq, recvCq, null).queues();
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        return openQp(Transport.RELIABLE, limits, sendCq, recvCq, Objects.requireNonNull(srq, "srq"))
                .queues();
    }

    @Override
    public QueuePair createDatagramQp(QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq) {
        return openQp(Transport.datagrams(qkey), limits, sendCq, recvCq, null).queues();
    }

    @Override
    public QueuePair createDatagramQp(
            QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        return openQp(Transport.datagrams(qkey), limits, sendCq, recvCq, Objects.requireNonNull(srq, "srq"))
                .queues();
    }

    @Override
    public SharedRecvQueue createSrq(int depth, int maxSge) {
        return openSrq(depth, maxSge).queue();
    }

    @Override
    public void destroySrq(SharedRecvQueue srq) {
        own(srq).close();
    }

    @Override
    public AddressHandle createAddressHandle(QpAddress peer) {
        require(Feature.DATAGRAMS, "datagram QPs");
        synchronized (context) {
            context.requireOpen();
            return context.addressHandles.create(peer);
        }
    }

    @Override
    public void destroyAddressHandle(AddressHandle handle) {
        synchronized (context) {
            context.addressHandles.destroy(handle);
        }
    }

    @Override
    public QpAddress address(QueuePair qp) {
        return own(qp).address();
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer) {
        own(qp).connect(peer);
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer, RetryPolicy retries) {
        own(qp).connect(peer, retries);
    }

    @Override
    public QpLimits limits(QueuePair qp) {
        return own(qp).limits();
    }

    @Override
    public void enterError(QueuePair qp) {
        own(qp).enterError();
    }

    @Override
    public void destroyQp(QueuePair qp) {
        own(qp).close();
    }

    private UverbsCq own(CompletionQueue cq) {
        return context.own(context.cqs, cq, "completion queue");
    }

    private UverbsSrq own(SharedRecvQueue srq) {
        return context.own(context.srqs, srq, "shared receive queue");
    }

    private UverbsQp own(QueuePair qp) {
        return context.own(context.qps, qp, "QP");
    }

    @Override
    public void close() {
        context.close();
    }
}
