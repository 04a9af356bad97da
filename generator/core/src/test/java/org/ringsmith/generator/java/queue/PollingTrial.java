package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.runtime.CompletionCursor;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** Gives a generated completion queue random entries, and holds what it makes of them against the model. */
final class PollingTrial {
    private static final List<String> WC_FLAGS = List.of("grh", "with_imm", "with_inv");
    private static final int MOST_WAITING = 3;

    final LiveQueue live;
    final List<PostingTrial> served = new ArrayList<>();

    private final CompletionQueue queue;
    private final Samples samples;
    private final CompletionCursor cursor;
    private final boolean withWriter;
    private final ModelPoller model;
    private final RandomEntries entries;
    private @Nullable CompletionWriter writer;
    private long published;
    private int completed;

    PollingTrial(CompletionQueue queue, LiveQueue live, boolean withWriter, Samples samples) throws Exception {
        this.queue = queue;
        this.live = live;
        this.samples = samples;
        this.cursor = live.as(CompletionCursor.class);
        this.withWriter = withWriter;
        this.model = new ModelPoller(queue, live);
        this.entries = new RandomEntries(queue, live, model.keys, samples);
        assertThat(cursor.next()).as("an entry in a new ring").isFalse();
        if (queue.inPlace() == null) {
            createWriter();
        }
    }

    private void createWriter() throws Exception {
        writer = withWriter ? (CompletionWriter) live.otherSide(live.instance).orElse(null) : null;
    }

    /** Ends that queue's requests from now on: under its own key, or if it is shared, under one that it is told to serve. */
    void serve(PostingTrial trial) throws Exception {
        Context context = trial.queue.serves();
        served.add(trial);
        if (context == null) {
            model.keys.put(
                    trial,
                    Meaning.get(trial.live.settings, trial.queue.context().key()));
        } else {
            Context.Value key = context.values().stream()
                    .filter(value -> value.name().equals(context.key()))
                    .findFirst()
                    .orElseThrow();
            model.keys.put(trial, samples.of(key.type()));
            trial.live.serve(key(trial), live);
        }
        if (queue.inPlace() != null) {
            live.regions.put(trial.queue.ring().name(), model.ring());
            createWriter();
        }
    }

    private BigInteger key(PostingTrial trial) {
        return Objects.requireNonNull(model.keys.get(trial));
    }

    int completed() {
        return completed;
    }

    /** Has the device write a few entries, of which some may be malformed, and polls until none is left. */
    void complete() {
        drain();
        if (served.stream().allMatch(trial -> trial.outstanding.isEmpty()) && !served.isEmpty() && !samples.oneIn(8)) {
            return;
        }
        if (writer == null) {
            store(true);
        } else {
            storeAsDevice(writer);
        }
        if (queue.result().builtIn() && !live.isRecorded() && samples.oneIn(3)) {
            drainInBulk();
        }
        drain();
    }

    /** Returns the entries, by the numbers of their slots. */
    private Map<Integer, ModelCompletion> store(boolean mayBeMalformed) {
        Map<Integer, ModelCompletion> stored = new HashMap<>();
        Ring.Index head = queue.ring().deviceIndex();
        long room = Math.max(1, live.depth(queue.ring()) - (head == null || head.counts() ? 0 : 1));
        long[] taken = new long[model.indices.length];
        for (int left = queue.inPlace() != null ? 1 : 1 + samples.random().nextInt(MOST_WAITING); left > 0; left--) {
            int ring = samples.random().nextInt(taken.length);
            boolean careless = mayBeMalformed && samples.oneIn(4);
            model.awaited(ring).stream()
                    .mapToObj(index -> entries.at(index + taken[ring], room - taken[ring], careless))
                    .flatMap(Optional::stream)
                    .forEach(entry -> {
                        store(ring, entry, stored.isEmpty());
                        stored.put(model.slot(ring, entry.index), entry);
                        taken[ring] += entry.span();
                    });
        }
        return stored;
    }

    private void store(int ring, ModelCompletion entry, boolean alone) {
        storeSlot(ring, entry.index, entry.first);
        if (entry.span() == 2) {
            model.look();
            if (alone
                    && (queue.ring().deviceIndex() != null
                            || !model.entryAt(ring, entry.index).looksNew())) {
                assertThat(cursor.next()).as("half of %s", entry).isFalse();
            }
            storeSlot(ring, entry.index + 1, entry.second);
        }
    }

    private void storeSlot(int ring, long index, byte[] layout) {
        byte[] slot = new byte[live.slotSize(queue.ring())];
        new Random(index).nextBytes(slot);
        model.ring().asSlice(model.start(ring, index)).copyFrom(MemorySegment.ofArray(slot));
        model.ring().asSlice(model.offset(ring, index)).copyFrom(MemorySegment.ofArray(layout));
        model.head = index + 1;
        live.setDeviceIndex(model.head);
    }

    /** Has the generated writer say the same as a random entry. */
    private void storeAsDevice(CompletionWriter device) {
        ModelCompletion said = entries.at(model.awaited(0).orElse(0), 2, false).orElse(null);
        if (said == null || said.skipped || !device.hasRoom(1)) {
            return;
        }
        PostingTrial trial = said.endedQueue;
        Request request = said.ended == null
                ? new Request()
                : Objects.requireNonNull(trial).seen.get(said.ended);
        if (request != null && said.ended != null && trial.queue.serves() != null) {
            request.takeFor(key(trial).longValue());
        }
        Values values = device.newResults();
        said.results.forEach((name, value) -> values.set(name, value.longValue()));
        if (request == null || !device.write(request, values)) {
            return;
        }
        model.look();
        int ring = (int) Long.remainderUnsigned(request.key(), model.indices.length);
        ModelCompletion written = model.entryAt(ring, model.awaited(ring).orElseThrow());
        model.head = written.index + written.span();
        assertThat(written.looksNew() && written.run())
                .as("the device wrote %s", written)
                .isTrue();
        checkWritten(said, written);
    }

    private void checkWritten(ModelCompletion said, ModelCompletion written) {
        assertThat(written.ends == null)
                .as("the device wrote %s for %s", written, said)
                .isEqualTo(said.ends == null);
        boolean named = written.ends != null && written.ends.mode() != CompletionStmt.Ends.Mode.OLDEST;
        if (named && !Objects.equals(written.ended, said.ended)) {
            assertThat(written.waiting).as("the device wrote %s", written).contains(said.ended);
        } else if (Objects.equals(written.ended, said.ended) && !written.skipped) {
            queue.result().members().stream()
                    .filter(ModelCompletion::isEnum)
                    .forEach(member -> assertThat(written.result(member.name()))
                            .as("%s, as the device wrote it in %s", member.name(), written)
                            .isEqualTo(said.result(member.name())));
        }
    }

    private void drain() {
        model.look();
        ModelPoller.Outcome outcome;
        do {
            outcome = model.poll();
            if (outcome == ModelPoller.Outcome.MALFORMED) {
                assertThatThrownBy(cursor::next, "%s", model.current).isInstanceOf(MalformedCompletionException.class);
            } else {
                assertThat(cursor.next()).as("%s", model.current).isEqualTo(outcome == ModelPoller.Outcome.RESULT);
            }
            live.memory.check(String.valueOf(model.current));
            model.checkRing();
            if (outcome == ModelPoller.Outcome.RESULT) {
                checkResult(Objects.requireNonNull(model.current));
            }
            if (outcome == ModelPoller.Outcome.NONE ? published != model.next : samples.oneIn(2)) {
                publish();
            }
        } while (outcome != ModelPoller.Outcome.NONE);
    }

    private void checkResult(ModelCompletion entry) {
        int position = 1;
        for (Variable member : queue.result().members()) {
            if (!queue.result().builtIn() || !WC_FLAGS.contains(member.name())) {
                Object actual = live.invoke(live.methods().get(position++));
                BigInteger expected = entry.result(member.name());
                assertThat(
                                actual == null
                                        ? !entry.results.containsKey(member.name())
                                        : Samples.isSame(actual, expected))
                        .as("%s is %s, but should be %s in %s", member.name(), actual, expected, entry)
                        .isTrue();
            }
        }
        completed++;
    }

    private void publish() {
        Function<Expr, BigInteger> position =
                expr -> ModelCompletion.position(expr, queue, live, model.last, () -> model.next);
        if (published == model.next) {
            live.checkStores(List.of(), position, cursor::publish);
        } else {
            live.checkPublish(position, cursor::publish);
        }
        published = model.next;
        int publish = live.methods().stream().map(Method::getName).toList().indexOf("publish");
        live.checkAction(publish + 1, position);
    }

    /** One bulk poll, and a second if that has met a malformed entry after good ones. */
    private void drainInBulk() {
        org.ringsmith.runtime.CompletionQueue verbs = (org.ringsmith.runtime.CompletionQueue) live.instance;
        WcList polled = new WcList(1 + samples.random().nextInt(4));
        List<Long> ids = new ArrayList<>();
        model.look();
        ModelPoller.Outcome outcome = ModelPoller.Outcome.RESULT;
        while (ids.size() < polled.capacity() && (outcome = model.poll()) == ModelPoller.Outcome.RESULT) {
            ids.add(Objects.requireNonNull(model.current).result("wr_id").longValue());
        }
        if (!ids.isEmpty() || outcome == ModelPoller.Outcome.NONE) {
            assertThat(IntStream.range(0, verbs.poll(polled))
                            .mapToObj(i -> polled.get(i).wrId()))
                    .isEqualTo(ids);
        }
        if (outcome == ModelPoller.Outcome.MALFORMED) {
            assertThatThrownBy(() -> verbs.poll(polled), "%s", model.current)
                    .isInstanceOf(MalformedCompletionException.class);
        }
        published = model.next;
    }

    /** Takes a queue off while entries wait, of which only those for other queues may come out. Nothing can be posted afterwards. */
    void removeOne() {
        if (served.isEmpty() || writer != null) {
            return;
        }
        drain();
        PostingTrial trial = samples.oneOf(served);
        BigInteger key = key(trial);
        BigInteger number = trial.queue.serves() == null ? trial.live.settings.get("qpn") : null;
        BigInteger qpNum = number != null && Geometry.hasWideKey(trial.queue) ? number : key.and(Range.U32.max());
        store(false).forEach((slot, entry) -> {
            boolean namesQp = queue.result().builtIn() && !entry.skipped && qpNum.equals(entry.result("qp_num"));
            if (entry.ends == null ? namesQp : key.equals(entry.valueOf(entry.ends.key()))) {
                model.dropped.add(slot);
            }
        });
        live.remove(key, number);
        if (queue.inPlace() != null) {
            assertThat(cursor.next()).as("an entry of a queue that is gone").isFalse();
            return;
        }
        model.keys.values().removeIf(key::equals);
        drain();
    }
}
