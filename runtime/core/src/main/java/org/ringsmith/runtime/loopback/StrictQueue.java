package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.WorkQueue;

/**
 * A generated work queue, held to what was granted. As in verbs, a request takes room until its completion, or a later one
 * of its queue, has been polled. Posting takes no lock and allocates nothing.
 *
 * @param <Q> the sort of queue
 */
abstract sealed class StrictQueue<Q extends WorkQueue> implements WorkQueue permits StrictSendQueue, StrictRecvQueue {
    final Q queue;
    final QpState state;

    private final int depth;
    private final MemorySegment.Scope rings;
    private final AtomicLong released = new AtomicLong();
    private long appended;
    private long published;
    private int refusal;

    StrictQueue(Q queue, int depth, QpState state, MemorySegment.Scope rings) {
        this.queue = queue;
        this.depth = depth;
        this.state = state;
        this.rings = rings;
    }

    /** Whether a request may go to the queue. If not, {@link #refusal()} says why. */
    final boolean admits(boolean withinLimits) {
        requireOpen();
        refusal = withinLimits ? Post.FULL : Post.INVALID;
        return withinLimits && (appended - released.get() < depth || state.uncounted);
    }

    private void requireOpen() {
        if (!rings.isAlive()) {
            throw new IllegalStateException("the queue is closed");
        }
    }

    final int refusal() {
        return queue.refuse(refusal);
    }

    /** Notes what the queue said to a request, and passes it on. */
    final int counted(int code) {
        if (code == Post.OK) {
            appended++;
        }
        return code;
    }

    /** Gives back the room of so many requests. Any thread may call this. */
    final void release(int requests) {
        released.addAndGet(requests);
    }

    /** Called once a batch that is not empty is in the ring. */
    void ring() {}

    @Override
    public final void publish() {
        requireOpen();
        queue.publish();
        if (published != appended) {
            published = appended;
            ring();
        }
    }

    @Override
    public final void abort() {
        queue.abort();
        appended = published;
    }

    @Override
    public void enterError() {
        if (!state.failed) {
            throw new IllegalStateException("the QP is not in the error state, so the device may still use the buffers"
                    + " that a flush would give back; call RdmaDevice.enterError");
        }
        queue.enterError();
    }

    @Override
    public final int refuse(int code) {
        return queue.refuse(code);
    }
}
