package org.ringsmith.runtime;

/**
 * Lets several threads poll one completion queue. All of them must go through the same wrapper, each with a list of its
 * own. The lock is that of {@link LockedQueue}.
 *
 * @param <Q> the queue's class
 */
public final class LockedCompletionQueue<Q extends CompletionQueue> {
    private final SpinLock lock = new SpinLock();
    private final Q queue;

    /** Wraps a queue. */
    public LockedCompletionQueue(Q queue) {
        this.queue = queue;
    }

    /** Calls {@link CompletionQueue#poll(WcList)} under the lock. */
    public int poll(WcList completions) {
        lock.acquire();
        try {
            return queue.poll(completions);
        } finally {
            lock.release();
        }
    }

    /**
     * Waits for the lock, and returns the queue, which is the caller's until {@link #unlock()}: to poll lazily, to arm
     * it or to remove a QP.
     *
     * @throws IllegalStateException if this thread holds the lock already
     */
    public Q lock() {
        lock.acquire();
        return queue;
    }

    /**
     * Gives the lock back.
     *
     * @throws IllegalMonitorStateException if this thread does not hold the lock
     */
    public void unlock() {
        lock.requireHeld();
        lock.release();
    }
}
