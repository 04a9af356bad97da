package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.log.Dump;
import org.ringsmith.dsl.decode.log.Excerpt;
import org.ringsmith.dsl.decode.log.Writer;
import org.ringsmith.dsl.decode.request.Reading;
import org.ringsmith.dsl.decode.request.RequestReader;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** The requests that the dumps of one log hold, and the completions that name them. */
final class DumpedRequests {
    private static final int MOST_BYTES = 512 << 10;
    private static final int FINEST_STEP = 16;

    /** So many slots of a dump settle its queue and the size of its slots. */
    private static final int SLOTS_PROBED = 8;

    /** A search that finds no fit takes long. */
    private static final int MOST_MISFITS = 1024;

    /**
     * A request in a dump.
     *
     * @param slots how many the dump holds
     * @param doubt why its bytes cannot be trusted, or empty
     */
    record Found(String place, Excerpt excerpt, int offset, int slot, int slots, Reading reading, String doubt) {
        Found doubted(String reason) {
            return new Found(place, excerpt, offset, slot, slots, reading, reason);
        }

        boolean hasSameBytes(Found other) {
            return Arrays.equals(bytes(), other.bytes());
        }

        private byte[] bytes() {
            return Arrays.copyOfRange(excerpt.bytes(), offset, offset + reading.writtenSize());
        }
    }

    /** A completion's request, and how that is known. */
    record Joined(Found request, String reason) {}

    /**
     * The requests that a completion may end.
     *
     * @param best those that are best shown to be its own: one, unless their bytes differ
     */
    record Candidates(List<Joined> all, List<Joined> best) {}

    private final List<Found> found = new ArrayList<>();
    private final Consumer<String> notes;
    private @Nullable String whyGivenUp;
    private int misfits;
    private long byteCount;

    DumpedRequests(Consumer<String> notes) {
        this.notes = notes;
    }

    List<Found> all() {
        return found;
    }

    Optional<String> whyGivenUp() {
        return Optional.ofNullable(whyGivenUp);
    }

    /** Reads one request after the other. The first that is recognised settles the queue. */
    void read(Excerpt excerpt, int from, List<WorkQueue> candidates, int givenSize) {
        byte[] bytes = excerpt.bytes();
        List<WorkQueue> queues = candidates;
        int first = found.size();
        int slotSize = givenSize;
        int step = slotSize != 0
                ? slotSize
                : candidates.stream().mapToInt(DumpedRequests::finestStep).min().orElseThrow();
        int coarsest =
                candidates.stream().mapToInt(DumpedRequests::finestStep).max().orElseThrow();
        for (int at = from; at < bytes.length; at += coarsest) {
            byteCount += excerpt.isZero(at, coarsest) ? 0 : coarsest;
        }
        if (byteCount > MOST_BYTES) {
            giveUp("the input exceeds the limit of " + (MOST_BYTES >> 10) + " KiB of requests; pass a part of it");
            return;
        }
        int probed = 0;
        for (int at = from; at < bytes.length; ) {
            if (excerpt.isZero(at, Math.max(step, coarsest))) {
                at += step;
                continue;
            }
            if (probed++ == SLOTS_PROBED) {
                if (queues.size() > 1) {
                    found.subList(first, found.size()).clear();
                    giveUp(
                            excerpt.name()
                                    + " starts with no request that is recognised; check the device and the word order, or name the queue");
                    return;
                }
                slotSize = slotSize != 0 ? slotSize : usualSlotSize(found.subList(first, found.size()));
            }
            if (misfits >= MOST_MISFITS) {
                giveUp(
                        "more than " + MOST_MISFITS
                                + " slots had to be guessed at, so the rest were not read as requests; pass a part of the input");
                return;
            }
            Reading reading = RequestReader.read(queues, bytes, at, slotSize).orElse(null);
            if (reading == null
                    || reading.trust() == Reading.Trust.POOR
                    || (reading.trust() == Reading.Trust.POSSIBLE && reading.slotIsGuessed())) {
                misfits++;
            }
            if (reading == null) {
                at += step;
                continue;
            }
            if (reading.isCut() && at > from) {
                reading = wrapped(reading, bytes, from, at, slotSize).orElse(reading);
            }
            int size = reading.trust() == Reading.Trust.POOR ? reading.slotSize() : reading.byteSize();
            add(excerpt, from, at, size, reading);
            if (reading.trust().compareTo(Reading.Trust.LIKELY) <= 0) {
                queues = List.of(reading.queue());
            }
            step = reading.slotSize();
            at += size;
            int lapped = from + at - bytes.length;
            if (lapped > from && !reading.isCut()) {
                found.subList(first, found.size())
                        .removeIf(each -> each.offset() < lapped
                                && each.reading().trust() != Reading.Trust.CONFIRMED
                                && each.offset() + each.reading().slotSize() < bytes.length);
            }
        }
        doubtIfRagged(excerpt, from, found.subList(first, found.size()));
    }

    private void giveUp(String reason) {
        whyGivenUp = reason;
        notes.accept("Skipped: " + reason + ".");
    }

    private static int usualSlotSize(List<Found> requests) {
        List<Integer> sizes =
                requests.stream().map(each -> each.reading().slotSize()).toList();
        return sizes.stream()
                .max(Comparator.comparingInt(size -> Collections.frequency(sizes, size)))
                .orElse(0);
    }

    /** Without offsets, a lost row shows only in the length. */
    private static void doubtIfRagged(Excerpt excerpt, int from, List<Found> requests) {
        Dump dump = excerpt.dump();
        if (dump == null || dump.hasOffsets() || dump.pieces().size() < 2 || requests.isEmpty()) {
            return;
        }
        Found last = requests.getLast();
        int length = excerpt.bytes().length;
        if ((length - from) % last.reading().slotSize() != 0
                && last.offset() + last.reading().writtenSize() < length) {
            requests.replaceAll(
                    each -> each.doubted("its rows do not come to whole slots, so one may be lost or repeated"));
        }
    }

    private static int finestStep(WorkQueue queue) {
        BigInteger size = Eval.constant(queue.ring().slotSize());
        return size == null ? FINEST_STEP : size.intValue();
    }

    /** In the dump of a whole ring, the last request may go on at the start. */
    private static Optional<Reading> wrapped(Reading cut, byte[] bytes, int from, int at, int slotSize) {
        int slots = (bytes.length - from) / cut.slotSize();
        if (slots < 4 || Integer.bitCount(slots) != 1 || cut.byteSize() > bytes.length - from) {
            return Optional.empty();
        }
        byte[] whole = Arrays.copyOfRange(bytes, at, at + cut.byteSize());
        System.arraycopy(bytes, from, whole, bytes.length - at, whole.length - (bytes.length - at));
        return RequestReader.read(List.of(cut.queue()), whole, 0, slotSize)
                .filter(reading -> reading.trust() == Reading.Trust.CONFIRMED);
    }

    private void add(Excerpt excerpt, int from, int at, int size, Reading reading) {
        Optional<String> place = excerpt.place(at, size);
        if (place.isEmpty()) {
            notes.accept("Skipped the requests of " + excerpt.name() + " that lack rows, by its offsets.");
            return;
        }
        int slot = (at - from) / reading.slotSize();
        boolean alone = at == from && excerpt.isZero(at + size, excerpt.bytes().length);
        found.add(new Found(
                alone ? place.get() : place.get() + ", slot " + slot,
                excerpt,
                at,
                slot,
                (excerpt.bytes().length - from) / reading.slotSize(),
                reading,
                ""));
        if (reading.slotIsGuessed() && !alone) {
            notes.accept("A context decides the size of the slots of "
                    + reading.queue().name() + ", so it was guessed; --stride gives it.");
        }
    }

    /**
     * Finds the requests of an entry.
     *
     * @param nextLine of its writer's next dump of entries
     * @param writers of all the entries
     */
    Candidates of(Entry entry, Excerpt excerpt, int nextLine, Set<Writer> writers) {
        Poll.Ended ended = entry.poll().ended();
        if (ended == null) {
            return new Candidates(List.of(), List.of());
        }
        Writer writer = excerpt.writer();
        Predicate<Found> follows = request ->
                excerpt.line() <= request.excerpt().line() && request.excerpt().line() < nextLine;
        List<Joined> fitting = found.stream()
                .filter(request -> request.reading()
                        .queue()
                        .name()
                        .equals(ended.statement().queue()))
                .filter(request -> mayShare(writer, request.excerpt().writer(), writers))
                .flatMap(request -> join(entry, ended, request, follows.test(request)).stream())
                .toList();
        Comparator<Joined> closer = Comparator.<Joined>comparingLong(
                        each -> writer.wordsSharedWith(each.request().excerpt().writer()))
                .thenComparing(each -> follows.test(each.request()))
                .thenComparing(each -> each.request().reading().trust() != Reading.Trust.POOR);
        return new Candidates(
                fitting,
                fitting.stream()
                        .max(closer)
                        .map(best -> Stream.concat(
                                        Stream.of(best),
                                        fitting.stream()
                                                .filter(each -> closer.compare(each, best) == 0
                                                        && !each.request().hasSameBytes(best.request())))
                                .toList())
                        .orElse(List.of()));
    }

    /** The ranks of a job often have queues with the same keys, at the same index. */
    private static boolean mayShare(Writer ofEntry, Writer ofRequest, Set<Writer> ofEntries) {
        return ofEntry.equals(ofRequest) || !(ofEntry.isOtherThan(ofRequest) || ofEntries.contains(ofRequest));
    }

    private static Optional<Joined> join(Entry entry, Poll.Ended ended, Found request, boolean follows) {
        Reading reading = request.reading();
        CompletionStmt.Ends ends = ended.statement();
        BigInteger position = ends.mode() == CompletionStmt.Ends.Mode.OLDEST
                        || !ends.counter().isEmpty()
                ? null
                : entry.poll()
                        .value(ExprTree.rewrite(
                                ends.position(),
                                part -> part instanceof Expr.Named named && named.source() == Expr.Source.ENDED_CONTEXT
                                        ? Exprs.literal(reading.context(named.name()))
                                        : part));
        boolean tagged = ends.mode() == CompletionStmt.Ends.Mode.TAGGED;
        Optional<Boolean> key = Optional.ofNullable(ended.key()).flatMap(reading::hasKey);
        Optional<Boolean> at = Optional.ofNullable(position)
                .flatMap(number -> reading.isAt(tagged ? Expr.Property.TAG : Expr.Property.INDEX, number));
        if (!key.orElse(true)
                || !at.orElse(true)
                || (reading.trust() == Reading.Trust.POOR && (key.isEmpty() || at.isEmpty()))) {
            return Optional.empty();
        }
        String what = tagged ? "tag" : "index";
        if (at.isPresent() && (key.isPresent() || follows)) {
            return Optional.of(new Joined(
                    request,
                    "it holds the " + what
                            + (key.isPresent()
                                    ? " and the " + reading.queue().context().key()
                                    : "") + " that the completion names"));
        }
        if (!follows || at.isPresent()) {
            return Optional.empty();
        }
        if (request.slots() * reading.slotSize() <= reading.byteSize()) {
            return Optional.of(new Joined(
                    request, "it follows the completion in the log, but holds no " + what + " to confirm that"));
        }
        boolean inPlace = position != null
                && !tagged
                && Integer.bitCount(request.slots()) == 1
                && !reading.slotIsGuessed()
                && position.mod(BigInteger.valueOf(request.slots())).intValue() == request.slot();
        return inPlace
                ? Optional.of(new Joined(
                        request, "it lies in the slot that the completion names, if the dump is the whole ring"))
                : Optional.empty();
    }
}
