package org.ringsmith.runtime.support;

import org.jspecify.annotations.Nullable;

/**
 * A completion queue's shared work queues, by the numbers of the QPs that they serve. It may be read while one thread changes it.
 *
 * @param <Q> the queues' class
 */
public final class SharedQueues<Q> {
    private static final class Served<Q> extends KeyedQueue {
        final Q queue;

        Served(long key, Q queue) {
            super(key);
            this.queue = queue;
        }
    }

    @SuppressWarnings("unchecked")
    private @Nullable Served<Q>[] table = (Served<Q>[]) new Served<?>[4];

    private int count;

    /** Makes an empty one. */
    public SharedQueues() {}

    /** The queue that serves that number, or null. */
    public @Nullable Q find(int key) {
        return find(Integer.toUnsignedLong(key));
    }

    /** The queue that serves that key of 64 bits, or null. */
    public @Nullable Q find(long key) {
        Served<Q> served = KeyedQueue.find(table, key);
        return served == null ? null : served.queue;
    }

    /**
     * Notes that a queue serves that number.
     *
     * @throws IllegalArgumentException if one does already
     */
    public void add(int key, Q queue) {
        add(Integer.toUnsignedLong(key), queue);
    }

    /** The same, for a key of 64 bits. */
    public void add(long key, Q queue) {
        table = KeyedQueue.add(table, count, new Served<>(key, queue));
        count++;
    }

    /** Forgets a number. */
    public void remove(int key) {
        remove(Integer.toUnsignedLong(key));
    }

    /** Forgets a key of 64 bits. */
    public void remove(long key) {
        Served<Q> served = KeyedQueue.find(table, key);
        if (served != null) {
            table = KeyedQueue.without(table, served);
            count--;
        }
    }
}
