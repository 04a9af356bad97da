package org.ringsmith.runtime;

/**
 * A send queue for several posting threads. Each thread needs a list or a builder of its own.
 *
 * @param <Q> the queue's class
 */
public final class LockedSendQueue<Q extends SendQueue> extends LockedQueue<Q> {
    /** Wraps a queue. */
    public LockedSendQueue(Q queue) {
        super(queue);
    }

    /** Calls {@link SendQueue#postSend(SendList)} under the lock. */
    public int postSend(SendList list) {
        return postSend(list, 0);
    }

    /** Calls {@link SendQueue#postSend(SendList, int)} under the lock. */
    public int postSend(SendList list, int from) {
        lock.acquire();
        try {
            return queue.postSend(list, from);
        } finally {
            lock.release();
        }
    }

    /** Makes a builder that holds the lock from the start of each batch to its end. */
    public SendBuilder newBuilder() {
        return new SendBuilder(queue, lock);
    }
}
