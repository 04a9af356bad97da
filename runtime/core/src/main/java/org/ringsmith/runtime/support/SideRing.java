package org.ringsmith.runtime.support;

import java.util.Arrays;
import org.ringsmith.runtime.Post;

/**
 * The room in a ring that holds what does not fit in a work queue's slots. Only entries that use it are noted, so the others
 * pay nothing, and a run of neighbours that each take as many slots is noted once. It belongs to the thread that posts.
 */
public final class SideRing {
    private final long depth;

    // Of each run's first entry. A run ends where the next one starts.
    private long[] entries = new long[16];
    private long[] starts = new long[16];
    private long[] spans = new long[16];
    private long oldest;
    private long newest;

    /** Of the newest run, or 0 if no entry may join it. */
    private long runSpan;

    /** The first entry of the newest run. */
    private long runEntry;
    /** Where an entry with the index 0 would start in the newest run. */
    private long runOrigin;

    /** The index up to which slots are known to be free. */
    private long limit;

    /** Makes the account of an empty ring of that many slots. */
    public SideRing(long depth) {
        this.depth = depth;
    }

    /**
     * Whether an entry with at least one slot continues the newest run and has room, so that it need not reserve any. A steady
     * stream of like entries never reserves, which keeps that call out of the compiled loop.
     */
    public boolean continues(long entry, long start, long span, long tail) {
        return isInRun(entry, start, span)
                && (tail >= runEntry ? (entry + 1 - tail) * span <= depth : start + span <= limit);
    }

    private boolean isInRun(long entry, long start, long span) {
        return span == runSpan && start - entry * span == runOrigin;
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
        boolean inRun = isInRun(entry, start, span);
        if (!inRun) {
            // An entry may have been noted, and then not been appended.
            release(entry, start);
        }
        while (newest - oldest > 1 && startOf(oldest, tail) >= starts[place(oldest + 1)]) {
            oldest++;
        }
        limit = depth + (oldest == newest ? start : Math.min(start, startOf(oldest, tail)));
        if (start + span > limit) {
            return Post.FULL;
        }
        if (!inRun) {
            beginRun(entry, start, span);
        }
        return Post.OK;
    }

    private void beginRun(long entry, long start, long span) {
        if (newest - oldest == entries.length) {
            entries = doubled(entries);
            starts = doubled(starts);
            spans = doubled(spans);
        }
        int place = place(newest++);
        entries[place] = entry;
        starts[place] = start;
        spans[place] = span;
        runSpan = span;
        runEntry = entry;
        runOrigin = start - entry * span;
    }

    /** Where a run's entries from that one on start, if it is long enough to have any. */
    private long startOf(long run, long entry) {
        int place = place(run);
        return starts[place] + Math.max(entry - entries[place], 0) * spans[place];
    }

    /** Gives back the slots of the entries from {@code entry} on, and returns what the side ring's index was before. */
    public long release(long entry, long index) {
        runSpan = 0;
        long before = index;
        while (oldest < newest && entries[place(newest - 1)] >= entry) {
            before = starts[place(--newest)];
        }
        return oldest == newest ? before : Math.min(before, startOf(newest - 1, entry));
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
