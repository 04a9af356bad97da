package org.ringsmith.runtime.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;

/** One ring of a {@link RequestReader}, beside the same ring of the queue that encodes its guesses. For generated code. */
public final class Lane {
    private final MemorySegment ring;
    private final MemorySegment mirror;
    private final MemorySegment entry;
    private final long slotSize;
    private final long depth;
    private final int maxSpan;
    private final long longest;
    private long index;
    /** Where the next entry starts: at the index, unless the ring is a pool. */
    private long start;

    /** The slots between the index and the start. */
    private long fillers;

    private long copied;

    /** How many slots completions have been written over. */
    private final AtomicLong overwritten = new AtomicLong();

    Lane(MemorySegment ring, MemorySegment mirror, long slotSize, int maxSpan) {
        this.ring = ring;
        this.mirror = mirror;
        this.slotSize = slotSize;
        this.depth = Math.max(ring.byteSize() / slotSize, 1);
        this.maxSpan = maxSpan;
        this.longest = Math.min(slotSize * maxSpan, ring.byteSize());
        // A field of an odd width is loaded as a whole word, which may reach past the entry.
        this.entry = Arena.ofAuto().allocate(longest + Long.BYTES, Long.BYTES);
    }

    /** The index of the next slot to read. In a pool it counts requests. */
    public long index() {
        return index;
    }

    /** The slot at which the next entry starts. */
    public long slot() {
        return Math.floorMod(start, depth);
    }

    /** In a pool, says which slot the next entry has taken. */
    public void aimAt(long slot) {
        start = slot;
        copied = 0;
    }

    /** The bytes from that slot on, unwrapped; as many as {@link #has} has granted. */
    public MemorySegment entry() {
        return entry;
    }

    /** Whether an entry can have that many bytes. If so, they are in {@link #entry()}. */
    public boolean has(long byteSize) {
        if (byteSize < 0 || byteSize > longest) {
            return false;
        }
        for (; copied * slotSize < byteSize; copied++) {
            MemorySegment.copy(ring, offset(copied), entry, copied * slotSize, slotSize);
        }
        return true;
    }

    /** Gives the mirror the slots that were read, so that bytes which a request leaves as they are compare equal. */
    void prime() {
        has(Math.min(1, longest));
        for (long slot = 0; slot < copied; slot++) {
            MemorySegment.copy(entry, slot * slotSize, mirror, offset(slot), slotSize);
        }
    }

    boolean matchesUpTo(long after) {
        for (long slot = -fillers; slot < after - index - fillers; slot++) {
            long from = offset(slot);
            if (MemorySegment.mismatch(ring, from, from + slotSize, mirror, from, from + slotSize) >= 0) {
                return false;
            }
        }
        return true;
    }

    void noteOverwritten(long slots) {
        overwritten.addAndGet(slots);
    }

    /** Whether what the slot held a lap before that index has been completed. */
    boolean isOverwritten(long slotIndex) {
        return slotIndex - depth < overwritten.get();
    }

    int maxSpan() {
        return maxSpan;
    }

    long fillers() {
        return fillers;
    }

    /** Takes the next entry to lie after so many fillers. */
    void passOver(long count) {
        fillers = count;
        aimAt(index + count);
    }

    void moveTo(long next) {
        index = next;
        start = next;
        fillers = 0;
        copied = 0;
    }

    MemorySegment slotAt(long slot) {
        return ring.asSlice(Math.floorMod(slot, depth) * slotSize, slotSize);
    }

    String firstSlot() {
        return HexFormat.of().formatHex(ring.asSlice(offset(0), slotSize).toArray(ValueLayout.JAVA_BYTE));
    }

    private long offset(long slot) {
        return Math.floorMod(start + slot, depth) * slotSize;
    }
}
