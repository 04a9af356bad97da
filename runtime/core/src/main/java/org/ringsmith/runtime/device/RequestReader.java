package org.ringsmith.runtime.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.pages.Mirrors;

/**
 * Reads what a host publishes on one work queue. One is generated for each queue whose entries can be told apart.
 *
 * <p>It guesses a request from the fields that show its operands, encodes the guess with the host's own class on a
 * mirror ring, and accepts it only if every byte agrees. The protected members serve generated code.
 */
public abstract class RequestReader {
    /** No list in a ring is longer; a count beyond it is a wrong guess. */
    protected static final int LONGEST_LIST = 1 << 20;

    /** What {@link #pending} gives where a slot shows only that it starts a published entry. */
    protected static final long UNCOUNTED = 1L << 40;

    private static final Set<String> ATOMICS = Set.of("atomic_cmp_and_swp", "atomic_fetch_and_add");

    private final String queue;
    private final long key;
    private final boolean hostFlushes;
    private final Values settings = new Values();
    private final List<Lane> lanes = new ArrayList<>();
    private final long[][] items = {new long[8], new long[8], new long[8]};
    private int itemCount;
    private long published;
    private boolean counted;
    private boolean showsAtomicLength;
    private long boundary;
    private long mostSlots = Long.MAX_VALUE;
    private long mostRequests = Long.MAX_VALUE;
    private Request guess = new Request();

    /** Makes one for the queue of that name and key. */
    protected RequestReader(String queue, long key, boolean hostFlushes) {
        this.queue = queue;
        this.key = key;
        this.hostFlushes = hostFlushes;
    }

    /**
     * Reads the next published request into the holder.
     *
     * @return false if there is none
     * @throws IllegalStateException if the ring holds what no request would have written
     */
    public final boolean next(Request into) {
        Lane ring = lanes.getFirst();
        long index = ring.index();
        if (index >= published || !counted) {
            long slots = pending(index);
            VarHandle.acquireFence();
            published = index + slots;
            counted = slots != UNCOUNTED;
            if (slots == 0) {
                return false;
            }
        }
        guess = into;
        into.index = locate(ring);
        if (!decode()) {
            long fillers = boundary == 0 ? Long.MAX_VALUE : boundary - index % boundary;
            if (fillers >= ring.maxSpan()) {
                throw unreadable(ring);
            }
            if (!counted && !arePublished(index, fillers)) {
                ring.passOver(0);
                return false;
            }
            ring.passOver(fillers);
            into.index += fillers;
            if (!decode()) {
                ring.passOver(0);
                throw unreadable(ring);
            }
        }
        into.queue = queue;
        into.lane = ring;
        into.key = key;
        into.settings = settings;
        into.after = ring.index();
        VarHandle.releaseFence();
        consumed(into.after);
        return true;
    }

    private IllegalStateException unreadable(Lane ring) {
        return new IllegalStateException(
                queue + " " + key + " holds no request at index " + ring.index() + ": " + ring.firstSlot());
    }

    /** The host hands fillers over one by one, and their entry last. */
    private boolean arePublished(long index, long fillers) {
        boolean all = true;
        for (long slot = 1; slot <= fillers; slot++) {
            all &= pending(index + slot) != 0;
        }
        VarHandle.acquireFence();
        return all;
    }

    /** Where completions lie in place, whether a writer has completed what the slot held a lap before that index. */
    protected final boolean isOverwritten(long index) {
        return lanes.getFirst().isOverwritten(index);
    }

    /** Says that fillers go before an entry that would cross a multiple of so many slots. */
    protected final void boundary(long slots) {
        boundary = slots;
    }

    /** Says how many slots the host may have in use, and by how many requests. */
    protected final void limits(long slots, long requests) {
        mostSlots = slots;
        mostRequests = requests;
    }

    /** Says that an atomic's entry holds the length of its buffer. Otherwise that is taken for 8 bytes, as by the device. */
    protected final void showsAtomicLength() {
        showsAtomicLength = true;
    }

    /** How many requests the host can have outstanding, however long they are. */
    public final long capacity() {
        return Math.min(mostRequests, mostSlots / lanes.getFirst().maxSpan());
    }

    /** Whether the description leaves flushing to the host. */
    public final boolean hostFlushes() {
        return hostFlushes;
    }

    /** How many slots from that index on the doorbell has announced, or {@link #UNCOUNTED}. */
    protected abstract long pending(long index);

    /** Returns the index of the next request. The reader of a pool aims the lane at its slot, and returns that. */
    protected long locate(Lane entries) {
        return entries.index();
    }

    /** Tries each kind and shape of request, until one is confirmed. */
    protected abstract boolean decode();

    /** Tells the host of the slots that have been read, if the description has a place for that. */
    protected void consumed(long index) {}

    /** Memory for the mirror queue. */
    protected static Regions mirrorRegions(List<RegionSpec> specs) {
        Regions regions = Regions.allocate(specs, Mirrors.arena());
        specs.forEach(spec -> regions.put(spec.name(), message -> {}));
        return regions;
    }

    /** Adds a ring; that of the entries comes first. */
    protected final Lane lane(MemorySegment ring, MemorySegment mirror, long slotSize, int maxSpan) {
        Lane lane = new Lane(ring, mirror, slotSize, maxSpan);
        lanes.add(lane);
        return lane;
    }

    /** The values of the queue's context. */
    protected final Values settings() {
        return settings;
    }

    /** Starts a guess. */
    protected final void begin() {
        for (long[] member : items) {
            Arrays.fill(member, 0, itemCount, 0);
        }
        itemCount = 0;
        guess.sges.clear();
        guess.inlineBytes.asSlice(0, guess.inlineUsed).fill((byte) 0);
        guess.inlineUsed = 0;
        guess.inlineLength = 0;
    }

    /** Adds bits to an item of the request's list. Members 0, 1 and 2 are an SGE's address, length and key. */
    protected final void item(long position, int member, long bits) {
        int index = (int) position;
        if (index >= items[0].length) {
            Arrays.setAll(items, i -> Arrays.copyOf(items[i], 2 * index));
        }
        itemCount = Math.max(itemCount, index + 1);
        items[member][index] |= bits;
    }

    /** What is known of an item. */
    protected final long item(long position, int member) {
        return position < itemCount ? items[member][(int) position] : 0;
    }

    /** The list as buffers. A lone one whose length the entry does not show has the payload's. */
    protected final SgeList sges(long count, long totalLength) {
        guess.sges.clear();
        for (int i = 0; i < count; i++) {
            guess.sges.add(
                    item(i, 0), (int) (count == 1 && item(i, 1) == 0 ? totalLength : item(i, 1)), (int) item(i, 2));
        }
        return guess.sges;
    }

    /** The list as integers. */
    protected final long[] numbers(long count) {
        guess.numbers = Arrays.copyOf(items[0], (int) count);
        return guess.numbers;
    }

    /** Takes inline bytes from a ring's entry, to that place in the payload. */
    protected final void inline(long position, Lane lane, long at, long length) {
        // A length below zero is a wrong guess, which will not be confirmed.
        if (length >= 0) {
            MemorySegment.copy(lane.entry(), at, inlineBytes(position + length), position, length);
        }
    }

    /** Adds bits to an inline byte that a field holds. */
    protected final void inlineByte(long position, long bits) {
        byte known = (byte) inlineByte(position);
        inlineBytes(position + 1).set(ValueLayout.JAVA_BYTE, position, (byte) (known | bits));
    }

    /** What is known of an inline byte. */
    protected final long inlineByte(long position) {
        return position < guess.inlineUsed
                ? Byte.toUnsignedLong(guess.inlineBytes.get(ValueLayout.JAVA_BYTE, position))
                : 0;
    }

    /** The inline payload, which has that length at least. */
    protected final MemorySegment inlineBytes(long length) {
        if (length > guess.inlineBytes.byteSize()) {
            guess.inlineBytes = Arena.ofAuto().allocate(2 * length).copyFrom(guess.inlineBytes);
        }
        guess.inlineLength = (int) length;
        guess.inlineUsed = Math.max(guess.inlineUsed, guess.inlineLength);
        return guess.inlineBytes;
    }

    /** Joins the parts of a destination. A QP number that is too wide is a wrong guess, which will not be confirmed. */
    protected static Destination destination(long qpNum, long qkey, long... handle) {
        return new Destination(AddressHandle.ofWords(handle), (int) qpNum & 0xff_ffff, (int) qkey);
    }

    /** Gives the mirror an operand that the description adds, and says whether its type holds the value. */
    protected static boolean setOperand(SendQueue mirror, String name, long value) {
        try {
            mirror.setOperand(name, value);
            return true;
        } catch (IllegalArgumentException outOfRange) {
            return false;
        }
    }

    /** Readies the mirror's slots for the guess. */
    protected final void prime() {
        lanes.forEach(Lane::prime);
    }

    /** Whether the mirror, whose rings now end at these indices, holds the same bytes. If so, moves past them. */
    protected final boolean confirm(long... after) {
        long start = lanes.getFirst().index() + lanes.getFirst().fillers();
        // The mirror must have put its entry where the guess was read.
        boolean same = after[0] <= published
                && after[0] > start
                && (boundary == 0 || start % boundary + after[0] - start <= boundary);
        for (int i = 0; same && i < after.length; i++) {
            same = lanes.get(i).matchesUpTo(after[i]);
        }
        for (int i = 0; same && i < after.length; i++) {
            lanes.get(i).moveTo(after[i]);
        }
        return same;
    }

    /** Ends a confirmed guess, and returns the place for its operands. */
    protected final Values found(String kind, boolean inline, long tag) {
        if (!showsAtomicLength && guess.sges.count() == 1 && guess.sges.length(0) == 0 && ATOMICS.contains(kind)) {
            sges(1, Long.BYTES);
        }
        guess.kind = kind;
        guess.inline = inline;
        guess.tag = tag;
        return guess.operands.clear();
    }
}
