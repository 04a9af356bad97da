package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.CqReply;
import org.ringsmith.uverbs.abi.CreateCq;
import org.ringsmith.uverbs.abi.Handle;

/** A completion queue of a {@link UverbsDevice}, with its events. */
public final class UverbsCq implements AutoCloseable {
    private final Context context;
    private final EventChannel events;
    private final NewQueue rings;
    private final CompletionQueue queue;

    UverbsCq(Context context, int depth) {
        if (depth < 1 || depth > context.limits.maxCqe()) {
            throw new IllegalArgumentException("a completion queue of " + context.info.name() + " holds from 1 to "
                    + context.limits.maxCqe() + " completions, not " + depth);
        }
        this.context = context;
        MemorySegment channel = context.commands.ask(
                Command.CREATE_COMP_CHANNEL,
                Handle.SIZE,
                errno -> context.failure("create an event channel on", errno));
        this.events = new EventChannel(Handle.handle(channel, 0));
        try {
            this.rings = create(depth, Handle.handle(channel, 0));
            this.queue = attach();
        } catch (RuntimeException e) {
            events.close();
            throw e;
        }
    }

    private NewQueue create(int depth, int channel) {
        MemorySegment request = Commands.buffer(CreateCq.SIZE);
        CreateCq.encode(request, 0, depth, channel);
        MemorySegment driverReply = Commands.buffer(context.attachment.cqReplySize());
        MemorySegment reply = context.commands.run(
                Command.CREATE_CQ,
                request,
                CqReply.SIZE,
                driverReply,
                errno -> context.failure("create a completion queue on", errno));
        return new NewQueue(
                context.commands.node(), CqReply.handle(reply, 0), driverReply, context.settingNames(Driver.Role.CQ));
    }

    private CompletionQueue attach() {
        try {
            Driver driver = context.attachment.driver();
            rings.set("cqn", rings.handle());
            context.attachment.attachCq(rings);
            NewQueue.requireKnownBarriers(driver.cqRegions(rings.settings()), context.info.name());
            return driver.createCq(rings.settings(), rings.regions().withMemory(context.writable));
        } catch (RuntimeException e) {
            destroy();
            throw e;
        }
    }

    /** The generated queue, to poll and to arm. */
    public CompletionQueue queue() {
        return queue;
    }

    /**
     * Sleeps until the event that {@link CompletionQueue#arm} asked for, and reports it to the queue. A completion that
     * came before arming may raise none: arm, poll until the queue is empty, and only then wait.
     *
     * @return false if the time is up
     * @throws InterruptedException if the thread is interrupted, which it notices within 100 ms
     * @throws IllegalStateException if this is closed, also while the thread waits
     */
    public boolean awaitEvent(long timeout, TimeUnit unit) throws InterruptedException {
        boolean came = events.await(unit.toNanos(timeout));
        if (came) {
            queue.event();
        }
        return came;
    }

    int handle() {
        return rings.handle();
    }

    /**
     * Frees the queue. Polling or arming it then throws {@link IllegalStateException}.
     *
     * @throws IllegalStateException if an open QP still uses it
     */
    @Override
    public void close() {
        synchronized (context) {
            if (context.qps.values().stream().anyMatch(qp -> qp.completesOn(this))) {
                throw new IllegalStateException("a QP still uses the completion queue; close that first");
            }
            if (context.cqs.remove(queue) != null) {
                try (events) {
                    destroy();
                }
            }
        }
    }

    private void destroy() {
        rings.unmap();
        context.commands.destroy(Command.DESTROY_CQ, rings.handle(), "a completion queue");
    }
}
