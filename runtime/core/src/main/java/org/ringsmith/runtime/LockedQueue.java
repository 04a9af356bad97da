package org.ringsmith.runtime;

/**
 * Lets several threads post to one work queue. All of them must go through the same wrapper; the thread that polls
 * needs no lock. The lock spins and then backs off, and is neither fair nor reentrant.
 *
 * {@snippet :
 * SendQueue queue = locked.lock();
 * try {
 *     int code = queue.rdmaWrite(wrId, flags, remoteAddr, rkey, addr, length, lkey);
 *     queue.publish();
 * } finally {
 *     locked.unlock();
 * }
 * }
 *
 * @param <Q> the queue's class, so that a device's own requests stay within reach
 */
public sealed class LockedQueue<Q extends WorkQueue> permits LockedSendQueue, LockedRecvQueue {
    final SpinLock lock = new SpinLock();
    final Q queue;

    /** Wraps a queue. */
    public LockedQueue(Q queue) {
        this.queue = queue;
    }

    /**
     * Waits for the lock, and returns the queue, which is the caller's until {@link #unlock()}.
     *
     * @throws IllegalStateException if this thread holds the lock already
     */
    public final Q lock() {
        lock.acquire();
        return queue;
    }

    /**
     * Gives the lock back. Requests that were not published are forgotten, so that no thread publishes half of
     * another's batch.
     *
     * @throws IllegalMonitorStateException if this thread does not hold the lock
     */
    public final void unlock() {
        lock.requireHeld();
        try {
            queue.abort();
        } finally {
            lock.release();
        }
    }

    /** Calls {@link WorkQueue#noteError()}, which needs no lock. */
    public final void noteError() {
        queue.noteError();
    }

    /**
     * The same as {@link #noteError()}.
     *
     * @deprecated It does not move the QP to the error state. Call {@link RdmaDevice#enterError}, or {@link #noteError()} once
     *     that is done.
     */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Most callers want the device's method.
    public final void enterError() {
        noteError();
    }
}
