package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.runtime.WcStatus;

/** What the polls of a completion queue should give, worked out from the bytes in its ring. */
final class ModelPoller {
    enum Outcome {
        NONE,
        MALFORMED,
        RESULT
    }

    /** The queues that complete here. */
    final Map<PostingTrial, BigInteger> keys = new LinkedHashMap<>();

    /** In each ring, that of the next entry. */
    final long[] indices;

    /** The numbers of the slots whose entries a removal has dropped. */
    final Set<Integer> dropped = new HashSet<>();

    /** How many slots the device has counted at its head. */
    long head;

    long next;
    long last = -1;

    @Nullable
    ModelCompletion current;

    private final CompletionQueue queue;
    private final LiveQueue live;
    private byte[] memory = {};
    private int turn;

    ModelPoller(CompletionQueue queue, LiveQueue live) {
        this.queue = queue;
        this.live = live;
        this.indices = new long[live.ofContext(queue.ring().count()).intValue()];
    }

    private PostingTrial lender() {
        return keys.keySet().iterator().next();
    }

    MemorySegment ring() {
        return queue.inPlace() == null
                ? live.regions.segment(queue.ring().name())
                : lender().live.regions.segment(lender().queue.ring().name());
    }

    /** Takes note of what the device has written. */
    void look() {
        memory = ring().toArray(ValueLayout.JAVA_BYTE);
    }

    /** Asserts that the host has stored to the ring just what it should. */
    void checkRing() {
        assertThat(ring().mismatch(MemorySegment.ofArray(memory)))
                .as("the first wrong byte of the ring after %s", current)
                .isEqualTo(-1);
    }

    int slot(int ring, long index) {
        long depth = live.depth(queue.ring());
        return (int) (ring * depth + index % depth);
    }

    int start(int ring, long index) {
        return slot(ring, index) * live.slotSize(queue.ring());
    }

    int offset(int ring, long index) {
        return start(ring, index) + live.ofContext(queue.ring().entryOffset()).intValue();
    }

    /** Where the next entry of that ring lies, if one can come. */
    OptionalLong awaited(int ring) {
        if (queue.inPlace() == null) {
            return OptionalLong.of(indices[ring]);
        }
        return lender().outstanding.stream()
                .mapToLong(oldest -> queue.inPlace().lastSlot()
                        ? next + oldest.span(lender().queue.ring()) - 1
                        : next)
                .findFirst();
    }

    ModelCompletion entryAt(int ring, long index) {
        int more = queue.extension() == null ? 0 : queue.extension().layout().byteSize();
        return new ModelCompletion(
                queue,
                live,
                keys,
                index,
                bytes(offset(ring, index), queue.entry().byteSize()),
                bytes(offset(ring, index + 1), more));
    }

    private byte[] bytes(int from, int length) {
        return Arrays.copyOfRange(memory, from, from + length);
    }

    private boolean find() {
        for (int tried = 0; tried < indices.length; tried++, turn = (turn + 1) % indices.length) {
            OptionalLong index = awaited(turn);
            ModelCompletion entry = index.isEmpty() ? null : entryAt(turn, index.getAsLong());
            if (entry != null
                    && entry.looksNew()
                    && (queue.ring().deviceIndex() == null || entry.index + entry.span() <= head)) {
                current = entry;
                return true;
            }
        }
        return false;
    }

    Outcome poll() {
        while ((current != null && !current.waiting.isEmpty()) || find()) {
            ModelCompletion entry = Objects.requireNonNull(current);
            if (dropped.remove(slot(turn, entry.index))) {
                consume(entry, null);
            } else if (!entry.run() || !deliver(entry)) {
                entry.waiting.clear();
                consume(
                        entry,
                        queue.inPlace() == null
                                ? null
                                : end(lender(), lender().outstanding.getFirst()));
                return Outcome.MALFORMED;
            } else {
                ModelRequest ended =
                        entry.ended == null ? null : end(Objects.requireNonNull(entry.endedQueue), entry.ended);
                if (entry.waiting.isEmpty()) {
                    consume(entry, ended);
                }
                if (!entry.skipped) {
                    return Outcome.RESULT;
                }
            }
        }
        return Outcome.NONE;
    }

    private static ModelRequest end(PostingTrial trial, ModelRequest request) {
        trial.end(request);
        return request;
    }

    private void consume(ModelCompletion entry, @Nullable ModelRequest ended) {
        if (!queue.release().isEmpty()) {
            Field field = queue.release().getFirst().field();
            byte[] released =
                    new Meaning(expr -> BigInteger.ZERO, Map.of()).encode(entry.first.length, queue.release());
            for (int i = 0; i < entry.span(); i++) {
                System.arraycopy(
                        released,
                        field.wordOffset(),
                        memory,
                        offset(turn, entry.index + i) + field.wordOffset(),
                        field.wordSize());
            }
        }
        long span = queue.inPlace() == null
                ? entry.span()
                : Objects.requireNonNull(ended).span(lender().queue.ring());
        last = entry.index;
        next += span;
        indices[turn] += span;
        turn = (turn + 1) % indices.length;
    }

    /** Copies the entry's data, if it has any. It gives false if that fails, and the result has no status to say so. */
    private boolean deliver(ModelCompletion entry) {
        CompletionStmt.Deliver delivery = entry.delivery;
        if (delivery == null) {
            return true;
        }
        PostingTrial trial = Objects.requireNonNull(entry.endedQueue);
        ModelRequest request = Objects.requireNonNull(entry.ended);
        Ring slots = trial.queue.ring();
        boolean own = delivery.from() == CompletionStmt.Deliver.From.COMPLETION_SLOT;
        int start = (own ? start(turn, entry.index) : (int) request.slot(slots) * trial.live.slotSize(slots))
                + entry.valueOf(delivery.offset()).intValue();
        byte[] data = Arrays.copyOfRange(
                own ? memory : trial.live.bytes(slots.name()),
                start,
                start + entry.valueOf(delivery.length()).intValue());
        WcStatus copied = live.memory.scatter(data, request.keptBuffers());
        if (copied != WcStatus.SUCCESS) {
            entry.results.put("status", BigInteger.valueOf(copied.code()));
        }
        return copied == WcStatus.SUCCESS || queue.result().builtIn();
    }
}
