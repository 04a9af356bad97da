package org.ringsmith.devices.mlx5;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.ringsmith.runtime.Regions;
import org.ringsmith.uverbs.UverbsException;

/** A completion queue that libibverbs made, and that generated code polls from now on. */
public final class AdoptedCq implements AutoCloseable {
    private static final int ARM_REGISTER_OFFSET = 0x20;

    /** How often it is the send or the receive CQ of an adopted QP. */
    final AtomicInteger uses = new AtomicInteger();

    private final MemorySegment cq;
    private final Arena views = Arena.ofShared();
    private final Mlx5CompletionQueue queue;

    private AdoptedCq(MemorySegment cq) {
        this.cq = cq;
        DirectVerbs.CqMemory memory = DirectVerbs.cqMemory(cq);
        if (memory.cqeSize() != Cqe.SIZE) {
            throw new UverbsException("cannot adopt a CQ with entries of " + memory.cqeSize()
                    + " bytes. Ask mlx5dv_create_cq for a cqe_size of 64, or set MLX5_CQE_SIZE=64");
        }
        MemorySegment ring = DirectVerbs.view(memory.ring(), (long) memory.depth() * Cqe.SIZE, views);
        if (!DirectVerbs.isUntouched(memory.dbrec()) || Cqe.kind(ring, 0) != CqeKind.UNWRITTEN.code()) {
            throw new UverbsException("cannot adopt a CQ that has been used. Adopt it as soon as it is created");
        }
        Regions regions = new Regions()
                .put("ring", ring)
                .put("dbrec", DirectVerbs.view(memory.dbrec(), CqRecord.SIZE, views))
                .put("db", DirectVerbs.view(memory.registers() + ARM_REGISTER_OFFSET, ArmDoorbell.SIZE, views));
        this.queue = new Mlx5CompletionQueue(new Mlx5Cq(memory.cqn(), memory.depth()), regions);
    }

    /**
     * Takes over a new {@code struct ibv_cq *}. The caller must no longer poll, arm, resize or destroy it through
     * libibverbs, and must keep its context open.
     *
     * @throws UverbsException if it cannot be served; it is then still the caller's to destroy
     */
    public static AdoptedCq adopt(MemorySegment cq) {
        return DirectVerbs.adopt(cq, () -> new AdoptedCq(cq));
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
