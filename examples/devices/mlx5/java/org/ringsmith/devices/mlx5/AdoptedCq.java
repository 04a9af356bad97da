package org.ringsmith.devices.mlx5;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.uverbs.UverbsException;

/** A completion queue that libibverbs made, and that generated code polls from now on. */
public final class AdoptedCq implements AutoCloseable {
    private static final int ARM_REGISTER_OFFSET = 0x20;

    /** How often it is the send or the receive CQ of an adopted QP. */
    final AtomicInteger uses = new AtomicInteger();

    /** Whether the application has said where data inside a completion may go. */
    final boolean copiesData;

    private final MemorySegment cq;
    private final Arena views = Arena.ofShared();
    private final Mlx5CompletionQueue queue;

    private AdoptedCq(MemorySegment cq, @Nullable RegisteredMemory registered) {
        this.cq = cq;
        this.copiesData = registered != null;
        DirectVerbs.CqMemory memory = DirectVerbs.cqMemory(cq);
        MemorySegment ring = DirectVerbs.view(memory.ring(), (long) memory.depth() * memory.cqeSize(), views);
        if (!DirectVerbs.isUntouched(memory.dbrec())
                || Cqe.kind(ring, (long) memory.cqeSize() - Cqe.SIZE) != CqeKind.UNWRITTEN.code()) {
            throw new UverbsException("cannot adopt a CQ that has been used. Adopt it as soon as it is created");
        }
        Regions regions = new Regions()
                .put("ring", ring)
                .put("dbrec", DirectVerbs.view(memory.dbrec(), CqRecord.SIZE, views))
                .put("db", DirectVerbs.view(memory.registers() + ARM_REGISTER_OFFSET, ArmDoorbell.SIZE, views));
        if (registered != null) {
            regions.withMemory(registered);
        }
        Map<String, Long> settings =
                Map.of("cqn", (long) memory.cqn(), "depth", (long) memory.depth(), "cqe_size", (long) memory.cqeSize());
        this.queue = new Mlx5CompletionQueue(Mlx5Cq.ofStrict(settings), regions);
    }

    /**
     * Takes over a new {@code struct ibv_cq *}. The caller must no longer poll, arm, resize or destroy it through
     * libibverbs, and must keep its context open.
     *
     * <p>By default the card puts a short message inside its completion, and polling copies it to the request's buffers.
     * Add each memory region that receives, reads or atomics write to, under its local key, to {@code registered}. Several
     * CQs may share that table, and it may change later.
     *
     * @throws UverbsException if it cannot be served; it is then still the caller's to destroy
     */
    public static AdoptedCq adopt(MemorySegment cq, RegisteredMemory registered) {
        Objects.requireNonNull(registered, "registered");
        return DirectVerbs.adopt(cq, () -> new AdoptedCq(cq, registered));
    }

    /**
     * The same for a CQ whose QPs are all created with {@code MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE}, and so need not
     * remember their buffers. The provider does not tell whether that was done; without it, a completion that holds data
     * is a {@link org.ringsmith.runtime.MalformedCompletionException}.
     */
    public static AdoptedCq adopt(MemorySegment cq) {
        return DirectVerbs.adopt(cq, () -> new AdoptedCq(cq, null));
    }

    /** The generated queue. */
    public Mlx5CompletionQueue queue() {
        return queue;
    }

    boolean isOpenAt(long address) {
        return views.scope().isAlive() && cq.address() == address;
    }

    /**
     * Destroys the CQ; polling or arming it then throws {@link IllegalStateException}. As {@code ibv_destroy_cq} does,
     * this waits until its events are acknowledged.
     *
     * @throws IllegalStateException if an adopted QP still uses it
     */
    @Override
    public synchronized void close() {
        if (uses.get() > 0) {
            throw new IllegalStateException("a QP still uses the completion queue; close that first");
        }
        if (views.scope().isAlive()) {
            views.close();
            DirectVerbs.destroy("ibv_destroy_cq", cq);
        }
    }
}
