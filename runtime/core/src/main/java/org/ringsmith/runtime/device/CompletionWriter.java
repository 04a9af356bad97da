package org.ringsmith.runtime.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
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
    private final MemorySegment slot;
    private final MemorySegment entry;
    private final long entryOffset;
    private final long slotSize;
    private final List<String> enums;
    private final List<String> bools;
    private final long[] wanted;
    private final List<Form> forms = new ArrayList<>();
    private final List<Carrier> carriers = new ArrayList<>();
    private long next;
    private long consumed;
    private long dataLength;

    private static final class Form {
        final String queue;
        final int shape;
        final MemorySegment bytes;
        final long[] results;

        Form(String queue, int shape, String hex, long[] results) {
            this.queue = queue;
            this.shape = shape;
            this.bytes = MemorySegment.ofArray(HexFormat.of().parseHex(hex));
            this.results = results;
        }
    }

    /** A form that brings its request's data. */
    private record Carrier(Form form, int place, boolean inRequest) {}

    /** Makes one for results that have these enums and bools among their members. */
    protected CompletionWriter(
            MemorySegment ring, long slotSize, int entrySize, List<String> enums, List<String> bools) {
        this(ring, slotSize, 0, entrySize, enums, bools);
    }

    /** Makes one whose entries lie at an offset in their slots. */
    protected CompletionWriter(
            MemorySegment ring,
            long slotSize,
            long entryOffset,
            int entrySize,
            List<String> enums,
            List<String> bools) {
        this.ring = ring;
        this.slotSize = slotSize;
        this.entryOffset = entryOffset;
        // An entry is filled in by whole words, of which the last may reach past the slot.
        this.slot = Arena.ofAuto().allocate(slotSize + Long.BYTES, Long.BYTES);
        this.entry = slot.asSlice(entryOffset, Math.ceilDiv(entrySize, Long.BYTES) * (long) Long.BYTES);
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
        Form form = choose(request.queue, results);
        if (form == null) {
            return false;
        }
        compose(form, request, results);
        store(entryOffset, entryOffset + form.bytes.byteSize());
        return true;
    }

    /**
     * Writes a completion that brings the data for its request's buffers, which the host then copies there as it polls.
     *
     * @param data the bytes, in pieces
     * @return false, with nothing written, if no entry brings that many bytes to this request. The caller then fills the
     *     buffers itself, and calls {@link #write}.
     * @throws IllegalStateException unless {@link #hasRoom} for it
     */
    public final boolean writeWithData(Request request, Values results, List<MemorySegment> data) {
        dataLength = 0;
        for (int i = 0; i < data.size(); i++) {
            dataLength += data.get(i).byteSize();
        }
        if (carriers.isEmpty() || dataLength == 0) {
            return false;
        }
        Form plain = choose(request.queue, results);
        int tolerated = plain == null ? bools.size() : misses(plain, enums.size(), wanted.length);
        Carrier best = null;
        for (Carrier carrier : carriers) {
            int misses = misses(carrier.form, enums.size(), wanted.length);
            if (misses <= tolerated
                    && serves(carrier.form, request.queue)
                    && dataOffset(carrier.place, request, results) >= 0) {
                best = carrier;
                tolerated = misses - 1;
            }
        }
        if (best == null) {
            return false;
        }
        slot.fill((byte) 0);
        compose(best.form, request, results);
        MemorySegment target =
                best.inRequest ? Objects.requireNonNull(request.lane).slotAt(request.index) : slot;
        long at = dataOffset(best.place, request, results);
        for (MemorySegment piece : data) {
            MemorySegment.copy(piece, 0, target, at, piece.byteSize());
            at += piece.byteSize();
        }
        store(0, slotSize);
        return true;
    }

    private @Nullable Form choose(String queue, Values results) {
        if (!hasRoom(1)) {
            throw new IllegalStateException("the completion queue is full");
        }
        for (int i = 0; i < wanted.length; i++) {
            wanted[i] = results.get(i < enums.size() ? enums.get(i) : bools.get(i - enums.size()));
        }
        Form best = null;
        int fewest = Integer.MAX_VALUE;
        for (int f = 0; f < forms.size() && fewest > 0; f++) {
            Form form = forms.get(f);
            if (serves(form, queue)) {
                int misses = misses(form, enums.size(), wanted.length);
                best = misses < fewest ? form : best;
                fewest = Math.min(fewest, misses);
            }
        }
        return best;
    }

    private boolean serves(Form form, String queue) {
        return (form.queue.isEmpty() || form.queue.equals(queue)) && misses(form, 0, enums.size()) == 0;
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

    /** How many bytes the entry that is being written brings. */
    protected final long dataLength() {
        return dataLength;
    }

    private void compose(Form form, Request request, Values results) {
        entry.copyFrom(form.bytes);
        fill(form.shape, request, results, next / (ring.byteSize() / slotSize) % 2);
    }

    /** Hands that part of the slot to the host. The word that shows the entry to be new goes last, in one store. */
    private void store(long from, long to) {
        long at = (next * slotSize) & (ring.byteSize() - 1);
        long last = entryOffset + readyOffset();
        long end = last + readySize();
        MemorySegment.copy(slot, from, ring, at + from, last - from);
        MemorySegment.copy(slot, end, ring, at + end, to - end);
        VarHandle.releaseFence();
        switch (readySize()) {
            case 1 -> ring.set(ValueLayout.JAVA_BYTE, at + last, slot.get(ValueLayout.JAVA_BYTE, last));
            case 2 -> ring.set(ValueLayout.JAVA_SHORT, at + last, slot.get(ValueLayout.JAVA_SHORT, last));
            case 4 -> ring.set(ValueLayout.JAVA_INT, at + last, slot.get(ValueLayout.JAVA_INT, last));
            default -> MemorySegment.copy(slot, last, ring, at + last, readySize());
        }
        next++;
        VarHandle.releaseFence();
        produced(next);
    }

    /** Lists an entry of the first lap: the queue that it ends, if any, its bytes, and the enums and bools that it gives. */
    protected final void form(String queue, int shape, String hex, long... results) {
        forms.add(new Form(queue, shape, hex, results));
    }

    /** Lists an entry that brings data at a place of {@link #dataOffset}, in its own slot or in the request's. */
    protected final void formWithData(
            int place, boolean inRequest, String queue, int shape, String hex, long... results) {
        carriers.add(new Carrier(new Form(queue, shape, hex, results), place, inRequest));
    }

    /** Where in its slot that place starts, or -1 if it cannot bring {@link #dataLength()} bytes to the request. */
    protected long dataOffset(int place, Request request, Values results) {
        return -1;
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
