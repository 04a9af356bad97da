package org.ringsmith.runtime;

import java.util.Arrays;
import java.util.Objects;

/** A reusable scatter/gather list. Posting copies it, so it can be refilled at once. */
public final class SgeList {
    private long[] addrs = new long[4];
    private int[] lengths = new int[4];
    private int[] lkeys = new int[4];
    private int count;

    /** Makes an empty list. */
    public SgeList() {}

    /** Empties the list and returns it. */
    public SgeList clear() {
        count = 0;
        return this;
    }

    /** Appends a buffer and returns the list. The length is unsigned. */
    public SgeList add(long addr, int length, int lkey) {
        if (count == addrs.length) {
            addrs = Arrays.copyOf(addrs, 2 * count);
            lengths = Arrays.copyOf(lengths, 2 * count);
            lkeys = Arrays.copyOf(lkeys, 2 * count);
        }
        addrs[count] = addr;
        lengths[count] = length;
        lkeys[count++] = lkey;
        return this;
    }

    /** Appends all the buffers of another list and returns this one. */
    public SgeList addAll(SgeList other) {
        for (int i = 0, end = other.count; i < end; i++) {
            add(other.addrs[i], other.lengths[i], other.lkeys[i]);
        }
        return this;
    }

    /** The number of buffers. */
    public int count() {
        return count;
    }

    /** The address of a buffer. */
    public long addr(int index) {
        return addrs[Objects.checkIndex(index, count)];
    }

    /** The unsigned length of a buffer. */
    public int length(int index) {
        return lengths[Objects.checkIndex(index, count)];
    }

    /** The local key of a buffer. */
    public int lkey(int index) {
        return lkeys[Objects.checkIndex(index, count)];
    }

    /** The sum of the lengths, which may exceed 32 bits. */
    public long totalLength() {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += Integer.toUnsignedLong(lengths[i]);
        }
        return total;
    }
}
