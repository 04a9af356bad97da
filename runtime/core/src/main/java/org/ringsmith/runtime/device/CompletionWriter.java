package org.ringsmith.runtime.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the entries of one completion queue. One is generated for each queue whose entries can be worked out from their
 * results: it lists an entry for each combination of codes, and fills in the numbers. The protected members serve
 * generated code.
 */
public abstract class CompletionWriter {
    /** In a form, stands for a result that the entry does not decide. */
    protected static final long ANY = Long.MIN_VALUE;

    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final MemorySegment ring;
    private final MemorySegment entry;
    private final long slotSize;
    private final List<String> enums;
    private final List<String> bools;
    private final long[] wanted;
    private final List<Form> forms = new ArrayList<>();
    private long next;
    private long consumed;

    private static final class Form {
        final String queue;
        final int shape;
        final MemorySegment bytes;
        final long[] results;

        Form(String queue, int shape, MemorySegment bytes, long[] results) {
            this.queue = queue;
            this.shape = shape;
            this.bytes = bytes;
            this.results = results;
        }
    }

    /** Makes one for results that have these enums and bools among their members. */
    protected CompletionWriter(
            MemorySegment ring, long slotSize, int entrySize, List<String> enums, List<String> bools) {
        this.ring = ring;
        this.slotSize = slotSize;
        this.entry = Arena.ofAuto().allocate(Math.ceilDiv(entrySize, Long.BYTES) * (long) Long.BYTES, Long.BYTES);
        this.enums = enums;
        this.bools = bools;
        this.wanted = new long[enums.size() + bools.size()];
    }

    /** Whether the host has left room for that many more entries. */
    public final boolean hasRoom(int entries) {
        // One slot stays free: a host that reports its index modulo the depth could not tell full from empty.
        long room = ring.byteSize() / slotSize - 1;
        if (next + entries - consumed > room) {
            consumed = next - unconsumed(next);
            VarHandle.acquireFence();
        }
        return next + entries - consumed <= room;
    }

    /**
     * Writes the completion that ends a request, with the results by their names. Bools are met as far as the device's
     * entries can say them; the request's id, queue and place are filled in here.
     *
     * @return false, with nothing written, if no entry of this device gives those values of the enums
     * @throws IllegalStateException unless {@link #hasRoom} for it
     */
    public final boolean write(Request request, Values results) {
        if (!hasRoom(1)) {
            throw new IllegalStateException("the completion queue is full");
        }
        Form form = choose(request.queue, results);
        if (form == null) {
            return false;
        }
        entry.copyFrom(form.bytes);
        fill(form.shape, request, results, next / (ring.byteSize() / slotSize) % 2);
        store((next * slotSize) & (ring.byteSize() - 1), form.bytes.byteSize());
        next++;
        VarHandle.releaseFence();
        produced(next);
        return true;
    }

    private @Nullable Form choose(String queue, Values results) {
        for (int i = 0; i < wanted.length; i++) {
            wanted[i] = results.get(i < enums.size() ? enums.get(i) : bools.get(i - enums.size()));
        }
        Form best = null;
        int fewest = Integer.MAX_VALUE;
        for (int f = 0; f < forms.size() && fewest > 0; f++) {
            Form form = forms.get(f);
            if ((form.queue.isEmpty() || form.queue.equals(queue)) && misses(form, 0, enums.size()) == 0) {
                int misses = misses(form, enums.size(), wanted.length);
                best = misses < fewest ? form : best;
                fewest = Math.min(fewest, misses);
            }
        }
        return best;
    }

    private int misses(Form form, int from, int to) {
        int misses = 0;
        for (int i = from; i < to; i++) {
            misses += form.results[i] == wanted[i] || form.results[i] == ANY ? 0 : 1;
        }
        return misses;
    }

    /** The index of the entry that is being written. */
    protected final long index() {
        return next;
    }

    /** The word that shows the entry to be new goes last, in one store. */
    private void store(long at, long size) {
        int last = readyOffset();
        int end = last + readySize();
        MemorySegment.copy(entry, 0, ring, at, last);
        MemorySegment.copy(entry, end, ring, at + end, size - end);
        VarHandle.releaseFence();
        switch (readySize()) {
            case 1 -> ring.set(ValueLayout.JAVA_BYTE, at + last, entry.get(ValueLayout.JAVA_BYTE, last));
            case 2 -> ring.set(ValueLayout.JAVA_SHORT, at + last, entry.get(ValueLayout.JAVA_SHORT, last));
            case 4 -> ring.set(ValueLayout.JAVA_INT, at + last, entry.get(ValueLayout.JAVA_INT, last));
            default -> MemorySegment.copy(entry, last, ring, at + last, readySize());
        }
    }

    /** Lists an entry of the first lap: the queue that it ends, if any, its bytes, and the enums and bools that it gives. */
    protected final void form(String queue, int shape, String hex, long... results) {
        forms.add(new Form(queue, shape, MemorySegment.ofArray(HexFormat.of().parseHex(hex)), results));
    }

    /** Flips bits of the entry's little-endian word at that offset. */
    protected final void flip(int offset, long bits) {
        entry.set(WORD, offset, entry.get(WORD, offset) ^ bits);
    }

    /** Puts the numbers into an entry of that shape, and turns its owner bit on an odd lap. */
    protected abstract void fill(int shape, Request request, Values results, long oddLap);

    /** Where the word lies that shows an entry to be new. */
    protected abstract int readyOffset();

    /** That word's size; 0 if there is none. */
    protected abstract int readySize();

    /** How many of the entries before that index the host has not given back. */
    protected abstract long unconsumed(long index);

    /** Tells the host of the entries before that index, if the description has a place for that. */
    protected void produced(long index) {}
}
