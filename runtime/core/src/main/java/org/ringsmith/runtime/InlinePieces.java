package org.ringsmith.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;

/** The inline data of one request, as the single run of bytes that a queue takes. */
final class InlinePieces {
    /** Far beyond any ring's entry. It keeps a wild length from being allocated before the queue can refuse it. */
    static final int MAX_JOINED_BYTES = 1 << 20;

    private final boolean copiesAtOnce;
    private MemorySegment[] sources = new MemorySegment[0];
    private long[] offsets = new long[0];
    private int[] lengths = new int[0];
    private int count;
    private long total;
    private MemorySegment joined = MemorySegment.NULL;

    InlinePieces(boolean copiesAtOnce) {
        this.copiesAtOnce = copiesAtOnce;
    }

    void clear() {
        count = 0;
        total = 0;
    }

    void add(MemorySegment from, long offset, int length) {
        Objects.checkFromIndexSize(offset, length, from.byteSize());
        if (!copiesAtOnce) {
            remember(from, offset, length);
        } else if (total + length <= MAX_JOINED_BYTES) {
            reserve(total + length);
            MemorySegment.copy(from, offset, joined, total, length);
        }
        total += length;
    }

    boolean isTooLong() {
        return total > MAX_JOINED_BYTES;
    }

    /** The memory that holds all the bytes, from {@link #offset()} on. */
    MemorySegment join() {
        if (count == 1) {
            return sources[0];
        }
        reserve(total);
        long at = 0;
        for (int i = 0; i < count; i++) {
            MemorySegment.copy(sources[i], offsets[i], joined, at, lengths[i]);
            at += lengths[i];
        }
        return joined;
    }

    long offset() {
        return count == 1 ? offsets[0] : 0;
    }

    int length() {
        return (int) total;
    }

    private void remember(MemorySegment from, long offset, int length) {
        if (count == sources.length) {
            int capacity = Math.max(2, 2 * count);
            sources = Arrays.copyOf(sources, capacity);
            offsets = Arrays.copyOf(offsets, capacity);
            lengths = Arrays.copyOf(lengths, capacity);
        }
        sources[count] = from;
        offsets[count] = offset;
        lengths[count++] = length;
    }

    // Native, like most callers' own buffers, so that the queue's copy loop sees one class of segment.
    private void reserve(long size) {
        if (size > joined.byteSize()) {
            joined = Arena.ofAuto().allocate(Math.max(256, 2 * size), 8).copyFrom(joined);
        }
    }
}
