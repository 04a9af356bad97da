package org.ringsmith.runtime.support;

/**
 * The requests of a ring that have ended while an older one is outstanding. Their slots are free only when it has ended
 * too. For the thread that polls.
 */
public final class EarlyEnds {
    /** By a request's first slot, the index that follows it. What an earlier lap left is never above a later index. */
    private final long[] afters;

    private int count;

    /** Makes one for a ring of that depth, a power of two. */
    public EarlyEnds(long depth) {
        afters = new long[Math.toIntExact(depth)];
    }

    /** Whether the request that starts at that index, from the ring's tail on, has ended. */
    public boolean has(long first) {
        return count != 0 && afters[slot(first)] > first;
    }

    /** Ends the request that lies from {@code first} up to {@code after}, and returns the ring's new tail. */
    public long end(long first, long after, long tail) {
        if (first != tail) {
            afters[slot(first)] = after;
            count++;
            return tail;
        }
        long freed = after;
        while (has(freed)) {
            freed = afters[slot(freed)];
            count--;
        }
        return freed;
    }

    private int slot(long index) {
        return (int) index & (afters.length - 1);
    }
}
