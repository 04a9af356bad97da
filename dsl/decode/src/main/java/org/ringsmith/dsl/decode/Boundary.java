package org.ringsmith.dsl.decode;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ringsmith.dsl.decode.log.Excerpt;
import org.ringsmith.dsl.decode.request.Reading;
import org.ringsmith.dsl.decode.request.RequestReader;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Finds where the completions of a dump end and its requests begin. A caption may hint at that, but the bytes decide. */
final class Boundary {
    private static final int SLOTS_PROBED = 8;

    /** After so many entries, one more failure is not worth the search for a request. */
    private static final int FAILURES_PROBED = 64;

    /** A request that starts with so many zeros shows nothing by which to know it. */
    private static final int HEADER = 16;

    private final Slots slots;
    private final List<WorkQueue> queues;
    private final DecodeOptions options;
    private final Excerpt asEntries;
    private final List<Integer> offsets;
    private final Consumer<String> notes;

    Boundary(Slots slots, List<WorkQueue> queues, DecodeOptions options, Excerpt asEntries, Consumer<String> notes) {
        this.slots = slots;
        this.queues = queues;
        this.options = options;
        this.asEntries = asEntries;
        this.notes = notes;
        offsets = slots.offsets(asEntries.bytes().length);
    }

    /** The length of the dump if it holds no request. {@code asRequests} is the same dump in the word order of requests. */
    int find(Topic topic, Supplier<Excerpt> asRequests) {
        int length = asEntries.bytes().length;
        if (queues.isEmpty() || (topic.completions() && holdsOnlyCompletions())) {
            return length;
        }
        if (!topic.requests()
                && slots.entryCount() > FAILURES_PROBED
                && !offsets.isEmpty()
                && usedSlots().allMatch(slot -> entry(slot).isKnownFailure())) {
            return length;
        }
        Excerpt requests = asRequests.get();
        if (!topic.requests()) {
            return byBytes(requests, topic);
        }
        int first = usedSlots().findFirst().orElse(-1);
        if (first < 0 || isRequest(requests, start(first), Reading.Trust.LIKELY)) {
            return options.skip();
        }
        if (holdsOnlyCompletions() && usedSlots().anyMatch(slot -> entry(slot).verdict() != Entry.Verdict.UNWRITTEN)) {
            if (usedSlots().noneMatch(slot -> entry(slot).isKnownFailure())) {
                notes.accept("Ambiguous: the caption of " + asEntries.name()
                        + " speaks of requests; name their queue to read it so.");
            }
            return length;
        }
        return entry(first).isKnownFailure() && entry(first).isPlausible() ? byBytes(requests, topic) : options.skip();
    }

    /** A device may set reserved bits in a failure, which its code then vouches for. */
    boolean holdsOnlyCompletions() {
        return !offsets.isEmpty()
                && (slots.isPlausible(asEntries.bytes())
                        || usedSlots()
                                .mapToObj(this::entry)
                                .allMatch(entry -> entry.isPlausible() || entry.isKnownFailure()));
    }

    private IntStream usedSlots() {
        return IntStream.range(0, offsets.size()).filter(slot -> !asEntries.isZero(start(slot), slots.stride()));
    }

    private int start(int slot) {
        return options.skip() + slot * slots.stride();
    }

    private Entry entry(int slot) {
        return slots.entry(asEntries.bytes(), offsets, slot);
    }

    private int byBytes(Excerpt requests, Topic topic) {
        int length = asEntries.bytes().length;
        int start = options.skip();
        if (offsets.isEmpty()) {
            return isRequest(requests, start, Reading.Trust.CONFIRMED) ? start : length;
        }
        int[] used = usedSlots().limit(SLOTS_PROBED).toArray();
        for (int slot : used) {
            int at = start(slot);
            Entry entry = entry(slot);
            boolean plausible = entry.isPlausible() && entry.verdict() != Entry.Verdict.UNWRITTEN;
            boolean mayBeRequest = topic.completions()
                    ? !plausible && (start > options.skip() || !requests.isZero(at, Long.BYTES))
                    : !plausible || slot == used[0];
            // Among several slots of other bytes, one is likely by chance.
            boolean needsProof = plausible || entry.isKnownFailure() || at > start;
            if (mayBeRequest && isRequest(requests, at, needsProof ? Reading.Trust.CONFIRMED : Reading.Trust.LIKELY)) {
                if (topic.completions() && start == options.skip()) {
                    notes.accept(
                            "Ambiguous: the caption of %s speaks of completions, and its rows may be out of order; name %s to read it so."
                                    .formatted(
                                            asEntries.name(),
                                            entry.target().layout().name()));
                } else if (plausible && slots.isPlausible(asEntries.bytes())) {
                    notes.accept("Ambiguous: %s also fits %s; name that layout to read it so."
                            .formatted(asEntries.name(), entry.target().layout().name()));
                }
                return start;
            }
            start = entry.isKnownFailure() ? at + slots.stride() : start;
        }
        return length;
    }

    private boolean isRequest(Excerpt requests, int at, Reading.Trust least) {
        return isRequest(queues, requests.bytes(), at, options.stride(), least);
    }

    static boolean isRequest(List<WorkQueue> queues, byte[] bytes, int at, int slotSize, Reading.Trust least) {
        return at < bytes.length
                && !new Excerpt(bytes, null).isZero(at, HEADER)
                && RequestReader.recognises(queues, bytes, at, slotSize, least);
    }
}
