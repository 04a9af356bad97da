package org.ringsmith.runtime;

/**
 * A receive queue for several posting threads. Each thread needs a list of its own.
 *
 * @param <Q> the queue's class
 */
public final class LockedRecvQueue<Q extends RecvQueue> extends LockedQueue<Q> {
    /** Wraps a queue. */
    public LockedRecvQueue(Q queue) {
        super(queue);
    }

    /** Calls {@link RecvQueue#postRecv(RecvList)} under the lock. */
    public int postRecv(RecvList list) {
        return postRecv(list, 0);
    }

    /** Calls {@link RecvQueue#postRecv(RecvList, int)} under the lock. */
    public int postRecv(RecvList list, int from) {
        lock.acquire();
        try {
            return queue.postRecv(list, from);
        } finally {
            lock.release();
        }
    }
}
