package org.ringsmith.runtime.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    private final int entrySize;
    private final Set<String> endedQueues = new HashSet<>();

    /** By queue, the form that can end a request with no result; and by ring, the last request that got no completion. */
    private final Map<String, Form> silentForms = new HashMap<>();

    private final Map<Lane, Request> passed = new HashMap<>();
    private @Nullable List<String> members;
    private @Nullable Second second;
    private long[] indices = {0};
    private long depth;
    private long spareSlots = 1;
    private boolean inPlace;
    private boolean inLastSlot;
    private int currentRing;
    private long index;
    private long next;
    private long consumed;
    private long dataLength;

    private static final class Form {
        final String queue;
        final int shape;
        final MemorySegment bytes;
        final long[] results;
        boolean endsOldest;

        Form(String queue, int shape, String hex, long[] results) {
            this.queue = queue;
            this.shape = shape;
            this.bytes = MemorySegment.ofArray(HexFormat.of().parseHex(hex));
            this.results = results;
        }
    }

    /** A form that brings its request's data. */
    private record Carrier(Form form, int place, boolean inRequest) {}

    /** An entry's second slot, while it is filled in. */
    private record Second(MemorySegment slot, int size, int readyOffset, int readySize) {}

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
        this.entrySize = entrySize;
        this.depth = ring.byteSize() / slotSize;
        // An entry is filled in by whole words, of which the last may reach past the slot.
        this.slot = Arena.ofAuto().allocate(slotSize + Long.BYTES, Long.BYTES);
        this.entry = slot.asSlice(entryOffset, Math.ceilDiv(entrySize, Long.BYTES) * (long) Long.BYTES);
        this.enums = enums;
        this.bools = bools;
        this.wanted = new long[enums.size() + bools.size()];
    }

    /**
     * Makes an empty set for {@link #write}, which refuses a name that is no member of this queue's result. A writer that was
     * generated before this method existed does not list its members, and its set takes any name.
     */
    public final Values newResults() {
        return members == null ? new Values() : new Values(members);
    }

    /** How many completions the ring is sure to hold, however many entries and slots each takes. The loopback sizes its rings by this. */
    public final long capacity() {
        return inPlace
                ? Long.MAX_VALUE
                : (depth - spareSlots) / (second == null ? 1 : 2) / (silentForms.isEmpty() ? 1 : 2);
    }

    /** Lets go of the queue that a request was read from, once that is destroyed. Only a device that outlives many queues needs this, as the loopback does. */
    public final void forget(Request request) {
        passed.remove(request.lane);
    }

    /** Whether the host has left room for that many more entries. */
    public final boolean hasRoom(int entries) {
        // All that is unconsumed may lie in one of several rings.
        long room = depth - spareSlots;
        long needed = (entries + (passed.isEmpty() ? 0L : 1L)) * (second == null ? 1 : 2);
        if (next + needed - consumed > room) {
            consumed = next - unconsumed(next);
            VarHandle.acquireFence();
        }
        return inPlace || next + needed - consumed <= room;
    }

    /**
     * Notes that a request has ended with no completion, as an unsignalled send does. If a later completion of its queue cannot name
     * its request, an entry that gives no result goes before it and ends this one.
     */
    public final void pass(Request request) {
        if (silentForms.containsKey(request.queue)) {
            passed.put(Objects.requireNonNull(request.lane), request.place());
        }
    }

    /**
     * Writes the completion that ends a request, with the results by their names. Bools are met as far as the device's
     * entries can say them; the request's id, queue and place are filled in here. For a completion that ends no
     * request, give a new {@link Request}.
     *
     * @return false, with nothing written, if no entry of this device gives those values of the enums
     * @throws IllegalStateException unless {@link #hasRoom} for it
     */
    public final boolean write(Request request, Values results) {
        Form form = choose(request.queue, results);
        if (form == null) {
            return false;
        }
        Request earlier = passed.isEmpty() ? null : passed.remove(request.lane);
        if (earlier != null && form.endsOldest) {
            write(Objects.requireNonNull(silentForms.get(request.queue)), earlier, new Values());
        }
        write(form, request, results);
        return true;
    }

    private void write(Form form, Request request, Values results) {
        compose(form, request, results);
        store(form, request, entryOffset, entryOffset + entrySize);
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
        aim(request);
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
        passed.remove(request.lane);
        store(best.form, request, 0, slotSize);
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
        return (form.queue.isEmpty() ? !endedQueues.contains(queue) : form.queue.equals(queue))
                && misses(form, 0, enums.size()) == 0;
    }

    private int misses(Form form, int from, int to) {
        int misses = 0;
        for (int i = from; i < to; i++) {
            misses += form.results[i] == wanted[i] || form.results[i] == ANY ? 0 : 1;
        }
        return misses;
    }

    /** The index of the entry that is being written, in its own ring. */
    protected final long index() {
        return index;
    }

    /** 1 if that index lies on an odd lap, or else 0. */
    protected final long oddLap(long slotIndex) {
        return slotIndex / depth % 2;
    }

    /** The place of a request's kind among those of that queue, or 0 if it is another queue's. */
    protected static long kindOf(Request request, String queue, List<String> kinds) {
        return request.queue.equals(queue) ? kinds.indexOf(request.kind) : 0;
    }

    /** Lists the members of the queue's result. */
    protected final void resultMembers(List<String> names) {
        members = names;
    }

    /** Says that the memory holds so many rings. All completions with one key go to the same. */
    protected final void rings(int count) {
        indices = new long[count];
        depth /= count;
    }

    /** Says that no slot need stay free, as both sides can tell a full ring from an empty one. */
    protected final void mayFillRing() {
        spareSlots = 0;
    }

    /** Says that the ring is a work queue's, and whether a completion goes over a request's last slot or its first. */
    protected final void inPlace(boolean lastSlot) {
        inPlace = true;
        inLastSlot = lastSlot;
    }

    /** Says what an entry's second slot holds. In a form, its bytes follow the first's at the next multiple of 8. */
    protected final void secondSlot(int size, int readyOffset, int readySize) {
        second = new Second(Arena.ofAuto().allocate(slotSize + Long.BYTES, Long.BYTES), size, readyOffset, readySize);
    }

    /** How many bytes the entry that is being written brings. */
    protected final long dataLength() {
        return dataLength;
    }

    private void aim(Request request) {
        currentRing = (int) Long.remainderUnsigned(request.key, indices.length);
        index = indices[currentRing] + (inLastSlot ? span(request) - 1 : 0);
    }

    private static long span(Request request) {
        return request.after - request.index;
    }

    private void compose(Form form, Request request, Values results) {
        aim(request);
        MemorySegment.copy(form.bytes, 0, entry, 0, entrySize);
        if (second != null && isExtended(form)) {
            MemorySegment.copy(form.bytes, entry.byteSize(), second.slot, entryOffset, second.size);
        }
        fill(form.shape, request, results, oddLap(index));
    }

    private boolean isExtended(Form form) {
        return form.bytes.byteSize() > entrySize;
    }

    /** Hands the entry to the host, with that part of its first slot. */
    private void store(Form form, Request request, long from, long to) {
        long taken = inPlace ? span(request) : 1;
        if (second != null && isExtended(form)) {
            store(second.slot, index + 1, entryOffset, entryOffset + second.size, second.readyOffset, second.readySize);
            taken++;
        }
        store(slot, index, from, to, readyOffset(), readySize());
        indices[currentRing] += taken;
        next += taken;
        if (inPlace && request.lane != null) {
            request.lane.noteOverwritten(taken);
        }
        VarHandle.releaseFence();
        produced(next);
    }

    /** The word that shows the slot to be new goes last, in one store. */
    private void store(MemorySegment bytes, long slotIndex, long from, long to, int readyOffset, int readySize) {
        long at = (currentRing * depth + slotIndex % depth) * slotSize;
        long last = entryOffset + readyOffset;
        long end = last + readySize;
        MemorySegment.copy(bytes, from, ring, at + from, last - from);
        MemorySegment.copy(bytes, end, ring, at + end, to - end);
        VarHandle.releaseFence();
        switch (readySize) {
            case 1 -> ring.set(ValueLayout.JAVA_BYTE, at + last, bytes.get(ValueLayout.JAVA_BYTE, last));
            case 2 -> ring.set(ValueLayout.JAVA_SHORT, at + last, bytes.get(ValueLayout.JAVA_SHORT, last));
            case 4 -> ring.set(ValueLayout.JAVA_INT, at + last, bytes.get(ValueLayout.JAVA_INT, last));
            default -> MemorySegment.copy(bytes, last, ring, at + last, readySize);
        }
    }

    /** Lists an entry of the first lap: the queue that it ends, if any, its bytes, and the enums and bools that it gives. */
    protected final void form(String queue, int shape, String hex, long... results) {
        forms.add(new Form(queue, shape, hex, results));
        if (!queue.isEmpty()) {
            endedQueues.add(queue);
        }
    }

    /** Says of the last {@link #form} that it does not name its request. */
    protected final void endsOldest() {
        forms.getLast().endsOldest = true;
    }

    /** Says of the last {@link #form} that it gives no result for a request that asks for none. */
    protected final void mayBeSilent() {
        silentForms.putIfAbsent(forms.getLast().queue, forms.getLast());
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
        boolean inSecond = offset >= entry.byteSize();
        MemorySegment bytes = inSecond ? Objects.requireNonNull(second).slot : slot;
        long at = entryOffset + (inSecond ? offset - entry.byteSize() : offset);
        bytes.set(WORD, at, bytes.get(WORD, at) ^ bits);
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
