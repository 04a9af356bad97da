package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
    private static final int MOST_REQUESTS = 8192;
    private static final int FINEST_STEP = 16;

    /**
     * A request in a dump.
     *
     * @param slots how many the dump holds
     */
    record Found(String place, Excerpt excerpt, int offset, int slot, int slots, Reading reading) {}

    /** A completion's request, and how that is known. */
    record Joined(Found request, String reason) {}

    private final List<Found> found = new ArrayList<>();
    private final Consumer<String> notes;

    DumpedRequests(Consumer<String> notes) {
        this.notes = notes;
    }

    List<Found> all() {
        return found;
    }

    /** Reads one request after the other. The first that is recognised settles the queue. */
    void read(Excerpt excerpt, int from, List<WorkQueue> candidates, int slotSize) throws DecodeException {
        byte[] bytes = excerpt.bytes();
        List<WorkQueue> queues = candidates;
        int first = found.size();
        int step = slotSize != 0
                ? slotSize
                : candidates.stream().mapToInt(DumpedRequests::finestStep).min().orElseThrow();
        for (int at = from; at < bytes.length; ) {
            Reading reading = excerpt.isZero(
                            at,
                            Math.max(
                                    step,
                                    candidates.stream()
                                            .mapToInt(DumpedRequests::finestStep)
                                            .max()
                                            .orElseThrow()))
                    ? null
                    : RequestReader.read(queues, bytes, at, slotSize).orElse(null);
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

    private void add(Excerpt excerpt, int from, int at, int size, Reading reading) throws DecodeException {
        if (found.size() == MOST_REQUESTS) {
            throw new DecodeException(
                    "the input exceeds the limit of " + MOST_REQUESTS + " requests; pass a part of it");
        }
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
                reading));
        if (reading.slotIsGuessed() && !alone) {
            notes.accept("A context decides the size of the slots of "
                    + reading.queue().name() + ", so it was guessed; --stride gives it.");
        }
    }

    /** Of the requests that the entry may end, the one that is best shown to be it, and then the first after it. */
    Optional<Joined> of(Entry entry, int line, int nextLine) {
        Poll.Ended ended = entry.poll().ended();
        if (ended == null) {
            return Optional.empty();
        }
        return found.stream()
                .filter(request -> request.reading()
                        .queue()
                        .name()
                        .equals(ended.statement().queue()))
                .sorted(Comparator.comparingLong(
                        request -> Integer.toUnsignedLong(request.excerpt().line() - line)))
                .flatMap(request -> join(
                        entry,
                        ended,
                        request,
                        line <= request.excerpt().line() && request.excerpt().line() < nextLine)
                        .stream())
                .findFirst();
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
