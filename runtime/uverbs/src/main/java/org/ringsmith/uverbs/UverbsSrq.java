package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.CreateSrq;
import org.ringsmith.uverbs.abi.SrqReply;

/** A shared receive queue of a {@link UverbsDevice}. */
public final class UverbsSrq implements AutoCloseable {
    private final Context context;
    private final SrqReply.Value granted;
    private final NewQueue rings;
    private final SharedRecvQueue queue;

    UverbsSrq(Context context, int depth, int maxSge) {
        int mostDepth = context.limits.maxSrqWr();
        int mostSge = context.limits.maxSrqSge();
        if (depth < 1 || depth > mostDepth || maxSge < 0 || maxSge > mostSge) {
            throw new IllegalArgumentException("a shared receive queue of " + context.info.name() + " holds from 1 to "
                    + mostDepth + " receives of up to " + mostSge + " buffers, not " + depth + " of " + maxSge);
        }
        this.context = context;
        MemorySegment request = Commands.buffer(CreateSrq.SIZE);
        CreateSrq.encode(request, 0, context.pd, depth, maxSge);
        MemorySegment driverReply = Commands.buffer(context.attachment.srqReplySize());
        MemorySegment reply = context.commands.run(
                Command.CREATE_SRQ,
                request,
                SrqReply.SIZE,
                driverReply,
                errno -> context.failure("create a shared receive queue on", errno));
        this.granted = SrqReply.decode(reply, 0);
        this.rings = new NewQueue(
                context.commands.node(), granted.handle(), driverReply, context.settingNames(Driver.Role.SRQ));
        this.queue = attach();
    }

    private SharedRecvQueue attach() {
        try {
            Driver driver = context.attachment.driver();
            rings.set("srqn", granted.srqn());
            rings.set("max_srq_sge", granted.maxSge());
            context.attachment.attachSrq(rings);
            NewQueue.requireKnownBarriers(driver.srqRegions(rings.settings()), context.info.name());
            return driver.createSrq(rings.settings(), rings.regions());
        } catch (RuntimeException e) {
            destroy();
            throw e;
        }
    }

    /** The generated queue, to post to. */
    public SharedRecvQueue queue() {
        return queue;
    }

    /** The outstanding receives that the kernel granted: at least as many as were asked for. The ring may hold more. */
    public int depth() {
        return granted.depth();
    }

    /** The buffers in a receive that it granted. */
    public int maxSge() {
        return granted.maxSge();
    }

    int handle() {
        return granted.handle();
    }

    int number() {
        return granted.srqn();
    }

    /**
     * Frees the queue, whose outstanding receives never complete. Posting then throws {@link IllegalStateException}.
     *
     * @throws IllegalStateException if an open QP still uses it
     */
    @Override
    public void close() {
        synchronized (context) {
            if (context.qps.values().stream().anyMatch(qp -> qp.receivesFrom(this))) {
                throw new IllegalStateException("a QP still uses the shared receive queue; close that first");
            }
            if (context.srqs.remove(queue) != null) {
                destroy();
            }
        }
    }

    private void destroy() {
        rings.unmap();
        context.commands.destroy(Command.DESTROY_SRQ, handle(), "a shared receive queue");
    }
}
