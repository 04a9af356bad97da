package org.ringsmith.runtime.support;

import java.util.Arrays;
import org.ringsmith.runtime.Post;

/**
 * The room in a ring that holds what does not fit in a work queue's slots. Only entries that use it are noted, so the
 * others pay nothing. It belongs to the thread that posts.
 */
public final class SideRing {
    private final long depth;
    private long[] entries = new long[16];
    private long[] starts = new long[16];
    private long oldest;
    private long newest;

    /** Makes the account of an empty ring of that many slots. */
    public SideRing(long depth) {
        this.depth = depth;
    }

    /**
     * Takes slots for an entry, and returns a {@link Post} code.
     *
     * @param entry the entry's index in the work queue
     * @param start the side ring's index
     * @param span how many slots it needs
     * @param tail the work queue's index before which all entries are done
     */
    public int reserve(long entry, long start, long span, long tail) {
        if (span > depth) {
            return Post.INVALID;
        }
        while (oldest < newest && entries[place(oldest)] < tail) {
            oldest++;
        }
        release(entry, start);
        if (oldest < newest && start + span - starts[place(oldest)] > depth) {
            return Post.FULL;
        }
        if (newest - oldest == entries.length) {
            entries = doubled(entries);
            starts = doubled(starts);
        }
        entries[place(newest)] = entry;
        starts[place(newest++)] = start;
        return Post.OK;
    }

    /** Gives back the slots of the entries from {@code entry} on, and returns what the side ring's index was before. */
    public long release(long entry, long index) {
        long before = index;
        while (oldest < newest && entries[place(newest - 1)] >= entry) {
            before = starts[place(--newest)];
        }
        return before;
    }

    private int place(long position) {
        return (int) position & (entries.length - 1);
    }

    /** Repeating the contents keeps every position's value under the wider mask. */
    private static long[] doubled(long[] values) {
        long[] twice = Arrays.copyOf(values, 2 * values.length);
        System.arraycopy(values, 0, twice, values.length, values.length);
        return twice;
    }
}
