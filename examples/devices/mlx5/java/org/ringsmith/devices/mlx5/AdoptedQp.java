package org.ringsmith.devices.mlx5;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.Regions;
import org.ringsmith.uverbs.UverbsException;

/** A reliable QP that libibverbs made, and that generated code posts to from now on. */
public final class AdoptedQp implements AutoCloseable {
    private static final int IBV_QPT_RC = 2;
    private static final int SEND_SLOT_SIZE = 64;

    private final MemorySegment qp;
    private final AdoptedCq sendCq;
    private final AdoptedCq recvCq;
    private final Arena views = Arena.ofShared();
    private final SendRegister register;
    private final QueuePair queues;

    private AdoptedQp(MemorySegment qp, AdoptedCq sendCq, AdoptedCq recvCq) {
        this.qp = qp;
        this.sendCq = sendCq;
        this.recvCq = recvCq;
        DirectVerbs.QpFields fields = DirectVerbs.qpFields(qp);
        refuseIf(fields.type() != IBV_QPT_RC, "that is not reliable", "Create it as IBV_QPT_RC");
        refuseIf(fields.srq() != 0, "with a shared receive queue", "Create it without one");
        refuseIf(
                !sendCq.isOpenAt(fields.sendCq()) || !recvCq.isOpenAt(fields.recvCq()),
                "whose CQs are not the ones given",
                "Pass its own send and receive CQ, adopted and open");
        refuseIf(System.getenv("MLX5_QP_SIGNATURE") != null, "with signatures", "Unset MLX5_QP_SIGNATURE");
        DirectVerbs.QpMemory memory = DirectVerbs.qpMemory(qp);
        refuseIf(
                memory.sqDepth() == 0 || memory.rqDepth() == 0,
                "that lacks a send or a receive ring",
                "Ask for at least 1 in max_send_wr and max_recv_wr");
        refuseIf(!DirectVerbs.isUntouched(memory.dbrec()), "that has been posted to", "Adopt it before the first post");
        Map<String, Long> settings = settings(fields.qpn(), memory, DirectVerbs.qpGrant(qp));
        settings.put("scatter_to_cqe", sendCq.copiesData || recvCq.copiesData ? 1L : 0L);
        this.register = new SendRegister(memory.register(), memory.blueFlameSize());
        try {
            settings.putAll(register.settings());
            this.queues = new Mlx5Driver().strict().createQp(settings, sendCq.queue(), recvCq.queue(), regions(memory));
        } catch (RuntimeException e) {
            register.release();
            throw e;
        }
        sendCq.uses.incrementAndGet();
        recvCq.uses.incrementAndGet();
    }

    /**
     * Takes over a {@code struct ibv_qp *} that nothing has been posted to. The caller connects it with {@code
     * ibv_modify_qp}, before or after, but must no longer post to it, reset it or destroy it through libibverbs.
     *
     * @throws UverbsException if it cannot be served; it is then still the caller's to destroy
     */
    public static AdoptedQp adopt(MemorySegment qp, AdoptedCq sendCq, AdoptedCq recvCq) {
        return DirectVerbs.adopt(qp, () -> new AdoptedQp(qp, sendCq, recvCq));
    }

    private static void refuseIf(boolean holds, String fault, String cure) {
        if (holds) {
            throw new UverbsException("cannot adopt a QP " + fault + ". " + cure);
        }
    }

    private static Map<String, Long> settings(int qpn, DirectVerbs.QpMemory memory, DirectVerbs.QpGrant grant) {
        Map<String, Long> settings = new HashMap<>(Map.of(
                "qpn", (long) qpn,
                "sig_all", grant.signalAll() ? 1L : 0L,
                "sq_depth", (long) memory.sqDepth(),
                "rq_depth", (long) memory.rqDepth(),
                "rq_slot_size", (long) memory.rqSlotSize(),
                "max_recv_sge", (long) memory.rqSlotSize() / Segment.SIZE,
                "max_send_sge", (long) grant.maxSendSge(),
                "max_inline", (long) grant.maxInline()));
        // The application has sized its CQ by the grant; the description knows how many of its requests fit the ring.
        settings.put("max_send_wr", (long)
                Math.min(grant.maxSendWr(), Mlx5Qp.ofStrict(settings).maxSendWr()));
        return settings;
    }

    private Regions regions(DirectVerbs.QpMemory memory) {
        return new Regions()
                .put("sq", DirectVerbs.view(memory.sq(), (long) memory.sqDepth() * SEND_SLOT_SIZE, views))
                .put("rq", DirectVerbs.view(memory.rq(), (long) memory.rqDepth() * memory.rqSlotSize(), views))
                .put("rq_dbrec", DirectVerbs.view(memory.dbrec(), HeadRecord.SIZE, views))
                .put("sq_dbrec", DirectVerbs.view(memory.dbrec() + HeadRecord.SIZE, HeadRecord.SIZE, views))
                .put("sq_db", DirectVerbs.view(register.address(), register.byteSize(), views));
    }

    /** The generated queues. */
    public QueuePair queues() {
        return queues;
    }

    /**
     * Whether a short request that is published alone is copied whole to the card. It is not if BlueFlame is turned off,
     * or if libibverbs gave this QP the register of an adopted QP that was still open. QPs that share a BlueFlame register
     * must not publish sends on two threads at once.
     */
    public boolean usesBlueFlame() {
        return register.pushes();
    }

    /**
     * Destroys the QP, and drops its completions that have not been polled. Its queues then refuse requests, and throw
     * {@link IllegalStateException} if any are left to publish. No other thread may be polling its completion queues.
     */
    @Override
    public synchronized void close() {
        if (views.scope().isAlive()) {
            views.close();
            try {
                DirectVerbs.destroy("ibv_destroy_qp", qp);
                sendCq.queue().remove(queues.qpNum());
                recvCq.queue().remove(queues.qpNum());
            } finally {
                register.release();
                sendCq.uses.decrementAndGet();
                recvCq.uses.decrementAndGet();
            }
        }
    }
}
