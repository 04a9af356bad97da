package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.uverbs.abi.Capacity;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.CreateQp;
import org.ringsmith.uverbs.abi.ModifyQp;
import org.ringsmith.uverbs.abi.QpReply;
import org.ringsmith.uverbs.abi.QpType;

/**
 * A QP of a {@link UverbsDevice}. It takes receives at once. A reliable QP sends once it is connected, and a datagram QP
 * from the start.
 */
public final class UverbsQp implements AutoCloseable {
    private final Context context;
    private final Transport transport;
    private final UverbsCq sendCq;
    private final UverbsCq recvCq;
    private final @Nullable UverbsSrq srq;
    private final QpLimits granted;
    private final NewQueue rings;
    private final QueuePair queues;
    /** Random, so that late packets of an earlier connection with this QP number are not taken for new ones. */
    private final int firstPsn = ThreadLocalRandom.current().nextInt(1 << 24);

    private boolean connectable = true;

    UverbsQp(
            Context context,
            Transport transport,
            QpLimits limits,
            UverbsCq sendCq,
            UverbsCq recvCq,
            @Nullable UverbsSrq srq) {
        this.context = context;
        this.transport = transport;
        this.sendCq = sendCq;
        this.recvCq = recvCq;
        this.srq = srq;
        MemorySegment driverReply = Commands.buffer(context.attachment.qpReplySize());
        QpReply.Value reply = QpReply.decode(
                context.commands.run(
                        Command.CREATE_QP, request(limits), QpReply.SIZE, driverReply, errno -> refusal(limits, errno)),
                0);
        this.rings = new NewQueue(
                context.commands.node(), reply.handle(), driverReply, context.settingNames(Driver.Role.QP));
        try {
            Capacity.Value room = reply.capacity();
            this.granted = new QpLimits(
                    room.sendDepth(),
                    srq == null ? room.recvDepth() : srq.depth(),
                    room.sendSge(),
                    srq == null ? room.recvSge() : srq.maxSge(),
                    room.inlineBytes(),
                    limits.signalAll());
            initialize();
            this.queues = attach(reply.qpn());
        } catch (RuntimeException e) {
            free();
            throw e;
        }
    }

    private MemorySegment request(QpLimits limits) {
        MemorySegment request = Commands.buffer(CreateQp.SIZE);
        CreateQp.encode(
                request,
                0,
                context.pd,
                sendCq.handle(),
                recvCq.handle(),
                srq == null ? 0 : srq.handle(),
                limits.sendDepth(),
                srq == null ? limits.recvDepth() : 0,
                limits.maxSendSge(),
                srq == null ? limits.maxRecvSge() : 0,
                limits.maxInline(),
                limits.signalAll() ? 1 : 0,
                (transport.datagram() ? QpType.DATAGRAM : QpType.RELIABLE).code(),
                srq != null);
        return request;
    }

    private void initialize() {
        IntFunction<UverbsException> failure = errno -> Failures.initializing(context.info.name(), transport, errno);
        if (transport.datagram()) {
            Transitions.toReadyForDatagrams(context, transport.qkey(), firstPsn).forEach(step -> modify(step, failure));
        } else {
            modify(Transitions.toInit(context), failure);
        }
    }

    private UverbsException refusal(QpLimits limits, int errno) {
        String cure = "Ask for less: it takes depths up to " + context.limits.maxQpWr() + ", up to "
                + context.limits.maxSge() + " buffers in a request, and only so many inline bytes";
        return Failures.of(
                "create a QP with " + limits + " on " + context.info.name(), errno, errno == Libc.EINVAL ? cure : "");
    }

    private QueuePair attach(int qpNum) {
        Driver driver = context.attachment.driver();
        rings.set("qpn", qpNum);
        rings.set("sig_all", granted.signalAll() ? 1 : 0);
        rings.set("max_send_sge", granted.maxSendSge());
        rings.set("max_recv_sge", srq == null ? granted.maxRecvSge() : 0);
        rings.set("max_inline", granted.maxInline());
        rings.set("datagram", transport.datagram() ? 1 : 0);
        rings.set("qkey", Integer.toUnsignedLong(transport.qkey()));
        if (srq != null) {
            rings.shareReceives(srq.number());
        }
        context.attachment.attachQp(rings);
        NewQueue.requireKnownBarriers(driver.qpRegions(rings.settings()), context.info.name());
        return srq == null
                ? driver.createQp(rings.settings(), sendCq.queue(), recvCq.queue(), rings.regions())
                : driver.createQp(rings.settings(), sendCq.queue(), recvCq.queue(), srq.queue(), rings.regions());
    }

    /** The generated queues, to post to. */
    public QueuePair queues() {
        return queues;
    }

    /** What the kernel granted, which is at least what was asked for. With a shared queue, receives have its limits. */
    public QpLimits limits() {
        return granted;
    }

    /** What the peer needs to {@link #connect} to this QP, or to send it datagrams. */
    public QpAddress address() {
        synchronized (context) {
            requireOpen();
            return new QpAddress(context.port().lid(), queues.qpNum(), firstPsn, context.gid.high(), context.gid.low());
        }
    }

    /**
     * Makes a reliable QP ready to send to its peer, which must do the same in turn.
     *
     * @throws IllegalArgumentException if it is a datagram QP
     * @throws IllegalStateException if it has been connected, or put in the error state, before
     */
    public void connect(QpAddress peer) {
        connect(peer, RetryPolicy.DEFAULT);
    }

    /** The same, with other timeouts and counts of retries. */
    public void connect(QpAddress peer, RetryPolicy retries) {
        Objects.requireNonNull(retries, "retries");
        synchronized (context) {
            requireOpen();
            if (transport.datagram()) {
                throw new IllegalArgumentException("a datagram QP is never connected; give each send a Destination");
            }
            if (!connectable) {
                throw new IllegalStateException("a QP can be connected only once; create another");
            }
            context.requireWayTo(peer);
            IntFunction<UverbsException> failure =
                    errno -> Failures.routing("connect QP " + queues.qpNum(), context.gid, errno);
            modify(Transitions.toReadyToReceive(context, peer, retries), failure);
            connectable = false;
            modify(Transitions.toReadyToSend(context, firstPsn, retries), failure);
        }
    }

    /** Moves the QP to the error state, so that its outstanding requests are flushed. */
    public void enterError() {
        synchronized (context) {
            requireOpen();
            modify(Transitions.toError(), errno -> context.failure("stop a QP of", errno));
            connectable = false;
            queues.noteError();
        }
    }

    private void modify(MemorySegment request, IntFunction<UverbsException> failure) {
        ModifyQp.setHandle(request, 0, rings.handle());
        context.commands.run(Command.MODIFY_QP, request, 0, failure);
    }

    private void requireOpen() {
        if (!context.qps.containsKey(queues)) {
            throw Failures.closed("QP " + queues.qpNum());
        }
    }

    boolean completesOn(UverbsCq cq) {
        return sendCq.equals(cq) || recvCq.equals(cq);
    }

    boolean receivesFrom(UverbsSrq queue) {
        return queue.equals(srq);
    }

    /**
     * Frees the QP, and drops its completions that have not been polled. Posting then throws {@link
     * IllegalStateException}, or is refused if the completion queue kept track of the QP. No other thread may be polling
     * its completion queues.
     */
    @Override
    public void close() {
        synchronized (context) {
            if (context.qps.containsKey(queues)) {
                destroy();
                sendCq.queue().remove(queues.qpNum());
                recvCq.queue().remove(queues.qpNum());
            }
        }
    }

    /** Leaves the completion queues alone, as other threads may be polling those of a device that is closing. */
    void destroy() {
        context.qps.remove(queues);
        free();
    }

    private void free() {
        rings.unmap();
        context.commands.destroy(Command.DESTROY_QP, rings.handle(), "a QP");
    }
}
