package org.ringsmith.runtime.support;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A work queue that completions find by its key.
 *
 * <p>The static methods keep such queues in an open-addressed table. It is a plain array, so that a look-up needs no
 * cast, and it may be read while one thread changes it.
 */
public abstract class KeyedQueue {
    private static final int SLOTS_PER_QUEUE = 4;

    private final long key;

    /** Makes one with the key of its context. */
    protected KeyedQueue(int key) {
        this(Integer.toUnsignedLong(key));
    }

    /** Makes one with a key of 64 bits. */
    protected KeyedQueue(long key) {
        this.key = key;
    }

    /** The queue with that key, or null. */
    public static <Q extends KeyedQueue> @Nullable Q find(@Nullable Q[] table, int key) {
        return find(table, Integer.toUnsignedLong(key));
    }

    /** The queue with that key of 64 bits, or null. */
    public static <Q extends KeyedQueue> @Nullable Q find(@Nullable Q[] table, long key) {
        Q first = table[home(table, key)];
        return first == null || keyOf(first) == key ? first : table[slotFor(table, key)];
    }

    /** The same, but quicker where {@code sole} is what {@link #sole} gave for the table. */
    public static <Q extends KeyedQueue> @Nullable Q find(@Nullable Q sole, @Nullable Q[] table, int key) {
        return sole != null && (int) keyOf(sole) == key ? sole : find(table, key);
    }

    /** The same, for keys of 64 bits. */
    public static <Q extends KeyedQueue> @Nullable Q find(@Nullable Q sole, @Nullable Q[] table, long key) {
        return sole != null && keyOf(sole) == key ? sole : find(table, key);
    }

    /** The queue of a table that holds just one, or else null. */
    public static <Q extends KeyedQueue> @Nullable Q sole(@Nullable Q[] table, int count) {
        return count == 1
                ? Arrays.stream(table).filter(Objects::nonNull).findFirst().orElse(null)
                : null;
    }

    /**
     * Adds a queue to a table, or to a larger copy of it, and returns that table.
     *
     * @param count how many queues the table holds
     * @throws IllegalArgumentException if the key is taken
     */
    public static <Q extends KeyedQueue> @Nullable Q[] add(@Nullable Q[] table, int count, Q queue) {
        if (find(table, keyOf(queue)) != null) {
            throw new IllegalArgumentException("the completion queue already serves a queue with the number "
                    + Long.toUnsignedString(keyOf(queue)) + "; remove that one first");
        }
        @Nullable
        Q[] target = (count + 1) * SLOTS_PER_QUEUE > table.length ? copy(table, 2 * table.length, null) : table;
        VarHandle.releaseFence();
        target[slotFor(target, keyOf(queue))] = queue;
        return target;
    }

    /** A copy of the table that lacks the queue. */
    public static <Q extends KeyedQueue> @Nullable Q[] without(@Nullable Q[] table, Q queue) {
        return copy(table, table.length, queue);
    }

    @SuppressWarnings("ReferenceEquality")
    private static <Q extends KeyedQueue> @Nullable Q[] copy(@Nullable Q[] table, int length, @Nullable Q omitted) {
        @Nullable Q[] copy = Arrays.copyOf(table, length);
        Arrays.fill(copy, null);
        for (Q queue : table) {
            if (queue != null && queue != omitted) {
                copy[slotFor(copy, keyOf(queue))] = queue;
            }
        }
        VarHandle.releaseFence();
        return copy;
    }

    private static int slotFor(@Nullable KeyedQueue[] table, long key) {
        int slot = home(table, key);
        for (KeyedQueue queue = table[slot]; queue != null && queue.key != key; queue = table[slot]) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    /** Queue numbers come in runs or in strides, and this spreads both without collisions. */
    private static int home(@Nullable KeyedQueue[] table, long key) {
        int folded = Long.hashCode(key);
        return (folded ^ (folded >>> 8)) & (table.length - 1);
    }

    private static long keyOf(KeyedQueue queue) {
        return queue.key;
    }
}
