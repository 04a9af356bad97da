package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.ringsmith.dsl.decode.log.Dump;
import org.ringsmith.dsl.decode.log.Excerpt;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Exprs;

/** Reads an excerpt as entries of the target's layout, one in each slot. */
final class Slots {
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int LARGEST_OFFSET = 4096;
    private static final int ROW = 16;

    /** A longer dump is rather a ring, whose slots may hold anything. */
    private static final int FEW_ENTRIES = 4;

    private static final int MANY_RESERVED_PLACES = 4;

    private final Target target;
    private final int skip;
    private final boolean named;
    private int entryCount;

    Slots(Target target, DecodeOptions options) {
        named = options.layout() != null;
        this.target = target;
        skip = options.skip();
    }

    int stride() {
        return target.stride();
    }

    /** How many it has added so far. */
    int entryCount() {
        return entryCount;
    }

    boolean holdsAnEntry(int byteSize) {
        return byteSize - skip >= target.byteSize();
    }

    String tooShort(int byteSize) {
        return "has %s%s, but %s takes %d"
                .formatted(
                        Values.count(Math.max(0, byteSize - skip), "byte", "bytes"),
                        skip == 0 ? "" : " after those skipped",
                        target.layout().name(),
                        target.byteSize());
    }

    boolean isPlausible(byte[] bytes) {
        List<Integer> offsets = offsets(bytes.length);
        int at = 0;
        while (at < offsets.size()) {
            Entry entry = entry(bytes, offsets, at);
            if (!entry.isPlausible()) {
                return false;
            }
            at += slotsOf(entry);
        }
        return true;
    }

    List<Integer> offsets(int byteSize) {
        List<Integer> offsets = new ArrayList<>();
        boolean holdsSlots = skip == 0 && byteSize % target.stride() == 0;
        for (long at = holdsSlots ? target.entryOffset() : skip;
                at + target.byteSize() <= byteSize && offsets.size() <= MOST_ENTRIES;
                at += target.stride()) {
            offsets.add((int) at);
        }
        return offsets;
    }

    /** The entry in one of the slots, with its extension from the slot that follows. */
    Entry entry(byte[] bytes, List<Integer> offsets, int at) {
        int offset = offsets.get(at);
        Entry entry = new Entry(target, Arrays.copyOfRange(bytes, offset, offset + target.byteSize()));
        if (slotsOf(entry) == 1) {
            return entry;
        }
        int start = at + 1 < offsets.size() ? offsets.get(at + 1) : offset + target.stride();
        int end = start + target.extension().orElseThrow().byteSize();
        return end > bytes.length ? entry : new Entry(target, entry.bytes(), Arrays.copyOfRange(bytes, start, end));
    }

    private static int slotsOf(Entry entry) {
        return Boolean.TRUE.equals(entry.isExtended()) ? 2 : 1;
    }

    /** The rings of one queue lie one after the other, and a constant depth tells them apart. */
    private String slotName(int slot) {
        CompletionQueue queue = target.queue();
        BigInteger depth = queue == null || Exprs.is(queue.ring().count(), 1)
                ? null
                : Eval.constant(queue.ring().depth());
        return depth == null
                ? "slot " + slot
                : "ring " + slot / depth.longValue() + ", slot " + slot % depth.longValue();
    }

    /** A ring that has wrapped holds the new lap and then the old one, so its owner bit changes once. */
    private int oldestSlot(byte[] bytes, List<Integer> offsets) {
        if (offsets.size() < 4 || !target.mayBeWholeRing(offsets.size())) {
            return 0;
        }
        int oldest = 0;
        List<BigInteger> previous = null;
        int slot = 0;
        while (slot < offsets.size()) {
            Entry entry = entry(bytes, offsets, slot);
            List<BigInteger> lap = entry.lapMark();
            if (lap.isEmpty() || entry.verdict() == Entry.Verdict.UNWRITTEN) {
                return 0;
            }
            if (previous != null && !lap.equals(previous)) {
                if (oldest > 0) {
                    return 0;
                }
                oldest = slot;
            }
            previous = lap;
            slot += slotsOf(entry);
        }
        return oldest;
    }

    /** Adds the entries that start before {@code end}. */
    void add(Excerpt excerpt, int end, Report report) throws DecodeException {
        byte[] bytes = Arrays.copyOf(excerpt.bytes(), end);
        Dump dump = excerpt.dump();
        List<Integer> offsets = offsets(bytes.length);
        entryCount += offsets.size();
        if (entryCount > MOST_ENTRIES) {
            throw new DecodeException("the input exceeds the limit of " + MOST_ENTRIES + " entries; pass a part of it");
        }
        long rest = bytes.length - skip - (long) offsets.size() * target.stride();
        String doubt = dump == null ? "" : doubt(dump, bytes, rest);
        boolean logLines = dump != null && dump.first().prefixed() && !dump.hasOffsets();
        int oldest = logLines ? 0 : oldestSlot(bytes, offsets);
        if (oldest > 0) {
            report.note("Took %s for a whole ring; by its owner bits, slot %d is the oldest."
                    .formatted(excerpt.name(), oldest));
            Collections.rotate(offsets, -oldest);
        }
        List<Entry.Verdict> few = offsets.size() > FEW_ENTRIES
                ? List.of()
                : IntStream.range(0, offsets.size())
                        .mapToObj(slot -> entry(bytes, offsets, slot).verdict())
                        .toList();
        int at = 0;
        while (at < offsets.size()) {
            int offset = offsets.get(at);
            Entry entry = entry(bytes, offsets, at);
            at += slotsOf(entry);
            if (at > offsets.size() && entry.second() != null) {
                rest = 0;
            }
            String place = excerpt.place(offset, target.byteSize()).orElse(null);
            if (place == null) {
                report.note("Skipped the entries of " + excerpt.name() + " that lack rows, by its offsets.");
                continue;
            }
            int slot = (offset - skip) / target.stride();
            report.add(
                    offsets.size() > 1 ? place + ", " + slotName(slot) : place,
                    excerpt,
                    slot > 0 ? "" : excerpt.caption(),
                    entry,
                    doubt.isEmpty() && dump != null && target.queue() != null
                            ? doubt(entry, offset, dump, few)
                            : doubt);
        }
        if (rest > 0) {
            report.note("Left over at the end of %s: %s, too few for another %s."
                    .formatted(
                            excerpt.name(),
                            Values.count(rest, "byte", "bytes"),
                            target.layout().name()));
        }
    }

    /** Why one entry's verdict may be wrong, or empty. {@code few} has the verdicts of a short dump, and none of a long one. */
    private String doubt(Entry entry, int offset, Dump dump, List<Entry.Verdict> few) {
        boolean mayShift = !dump.hasOffsets() && dump.pieces().size() > few.size() && !isStream(dump);
        if (mayShift
                && few.size() > 1
                && few.contains(Entry.Verdict.MALFORMED)
                && entry.verdict() != Entry.Verdict.MALFORMED
                && !entry.isPlausible()) {
            return "it has reserved bits set and its neighbour is malformed, so rows may be lost or repeated";
        }
        if (entry.verdict() != Entry.Verdict.SUCCESS) {
            return "";
        }
        if (dump.runsOn(offset, target.byteSize())) {
            return "a message runs on from one of its rows, and may have filled up a row that was cut";
        }
        if (few.isEmpty() || few.size() > 2) {
            return "";
        }
        List<String> captions = dump.before().stream()
                .filter(text -> Topic.of(List.of(text), target.device()).completions())
                .toList();
        if (!captions.isEmpty()) {
            boolean errorIsThere =
                    !mayShift && (few.contains(Entry.Verdict.ERROR) || few.contains(Entry.Verdict.FLUSHED));
            return Topic.tellsOfError(captions.getLast()) && !errorIsThere
                    ? "the log speaks of an error, but these bytes hold none"
                    : "";
        }
        return !named
                        && !target.device().queues().workQueues().isEmpty()
                        && entry.poll().copies().isEmpty()
                        && ReservedBits.of(entry).size() >= MANY_RESERVED_PLACES
                ? "many reserved bits are set, so it may be a part of a request; name the layout to read it as a completion"
                : "";
    }

    /** Digits that run on from line to line are a file's, and no rows that a log can lose. */
    private static boolean isStream(Dump dump) {
        return dump.first().isLoneNumber() && dump.wordSize() == 1;
    }

    /** Why no entry of the dump can be trusted, or empty. */
    private String doubt(Dump dump, byte[] bytes, long rest) {
        String ofStarts = doubtOfStarts(dump, rest);
        return ofStarts.isEmpty() && mayMixProcesses(dump, bytes)
                ? "the numbers before its rows may be those of several processes, and together the rows make no sound entry"
                : ofStarts;
    }

    private boolean mayMixProcesses(Dump dump, byte[] bytes) {
        return dump.counted()
                && dump.pieces().size() > 1
                && dump.first().byteSize() < target.byteSize()
                && !Topic.of(dump.before(), target.device()).completions()
                && !isPlausible(bytes);
    }

    /** Why the entries may not start where they seem to, or empty. */
    private String doubtOfStarts(Dump dump, long rest) {
        if (!dump.doubt().isEmpty() || target.queue() == null) {
            return dump.doubt();
        }
        if (dump.hasOffsets()) {
            long start = Long.parseUnsignedLong(dump.first().offset(), 16);
            boolean lacksStart = skip == 0
                    && start > 0
                    && start < LARGEST_OFFSET
                    && start % target.byteSize() != 0
                    && start % dump.first().byteSize() == 0;
            return lacksStart ? "its first offset lies within an entry, so rows before it may be lost" : "";
        }
        return !isStream(dump)
                        && dump.pieces().size() > 1
                        && rest > 0
                        && (rest >= dump.first().byteSize()
                                || !dump.isEven()
                                || (dump.first().byteSize() < target.stride()
                                        && target.stride() % dump.first().byteSize() != 0
                                        && dump.first().byteSize() % ROW != 0)
                                || dump.first().prefixed())
                ? "its rows do not come to whole entries, so one may be damaged, lost or repeated"
                : "";
    }
}
