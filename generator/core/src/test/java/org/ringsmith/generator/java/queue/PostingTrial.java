package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Verbs;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.RequestReader;

/** Posts random batches on a generated work queue, and holds all that it stores against the model. */
final class PostingTrial {
    final WorkQueue queue;
    final LiveQueue live;
    final List<ModelRequest> outstanding = new ArrayList<>();

    /** What the device's side made of each request. */
    final Map<ModelRequest, Request> seen = new HashMap<>();

    private final Samples samples;
    private final CompletionStmt.Ends.Mode mode;

    /** Whether a request takes one of {@code freeTags}, which in a pool is its slot. */
    private final boolean tagged;

    private final @Nullable RequestReader reader;
    private final List<Map.Entry<Requests.Kind, Form>> forms = new ArrayList<>();
    private final Deque<Long> freeTags = new ArrayDeque<>();
    private final Map<String, Long> indices = new HashMap<>();
    private final Map<String, BigInteger> lastOperands = new HashMap<>();
    private final Map<String, BigInteger> counters = new HashMap<>();
    private String lastKind = "";
    private boolean refused;
    private int posted;

    PostingTrial(WorkQueue queue, LiveQueue live, CompletionStmt.Ends.Mode mode, boolean withReader, Samples samples)
            throws Exception {
        this.queue = queue;
        this.live = live;
        this.mode = mode;
        this.tagged = mode == CompletionStmt.Ends.Mode.TAGGED || queue.ring().isPool();
        this.samples = samples;
        this.reader = withReader ? (RequestReader) live.otherSide().orElse(null) : null;
        queue.requests().kinds().stream()
                .sorted(Comparator.comparing(kind -> !kind.builtIn()))
                .forEach(kind -> Form.of(kind).forEach(form -> forms.add(Map.entry(kind, form))));
        LongStream.range(0, live.depth(queue.ring())).forEach(freeTags::add);
        for (Ring ring : queue.rings()) {
            indices.put(ring.name(), 0L);
            // What an earlier lap left must not show through.
            live.regions.segment(ring.name()).fill((byte) 0xa5);
        }
        LongStream.range(0, queue.held() == null ? 0 : live.depth(queue.ring()))
                .forEach(slot -> heldWord(slot).fill((byte) 0));
        queue.counters().forEach(counter -> counters.put(counter.name(), live.ofContext(counter.start())));
    }

    private MemorySegment heldWord(long index) {
        Ring ring = queue.ring();
        WorkQueue.Held held = Objects.requireNonNull(queue.held());
        return live.regions
                .segment(ring.name())
                .asSlice(
                        (index * live.slotSize(ring) + held.byteOffset()) % (live.depth(ring) * live.slotSize(ring)),
                        held.byteSize());
    }

    int posted() {
        return posted;
    }

    long next() {
        return Meaning.get(indices, queue.ring().name());
    }

    void postBatch() {
        Map<String, Long> before = Map.copyOf(indices);
        Map<String, BigInteger> countersBefore = Map.copyOf(counters);
        byte[] ringBefore = live.bytes(queue.ring().name());
        List<ModelRequest> batch = new ArrayList<>();
        for (int left = 1 + samples.random().nextInt(3); left > 0; left--) {
            post(batch);
        }
        checkUnseen(batch, ringBefore);
        org.ringsmith.runtime.WorkQueue generated = live.as(org.ringsmith.runtime.WorkQueue.class);
        if (samples.oneIn(8)) {
            generated.abort();
            indices.putAll(before);
            counters.putAll(countersBefore);
            batch.reversed().stream().filter(request -> tagged).forEach(request -> freeTags.addFirst(request.tag));
            batch.clear();
        }
        batch.forEach(request -> request.encode(batch.size() == 1 && !refused));
        refused = false;
        if (batch.isEmpty()) {
            live.checkStores(List.of(), expr -> BigInteger.ZERO, generated::publish);
        } else {
            batch.forEach(request -> lastOperands.putAll(request.operands));
            lastKind = batch.getLast().kind.name();
            long most = queue.ring().maxBatch() == null
                    ? batch.size()
                    : live.ofContext(queue.ring().maxBatch()).longValue();
            live.checkPublish(
                    IntStream.range(0, batch.size())
                            .filter(i -> (i + 1) % most == 0 || i + 1 == batch.size())
                            .mapToObj(i -> inPublish(batch.get(i), countersBefore))
                            .toList(),
                    generated::publish);
        }
        outstanding.addAll(batch);
        posted += batch.size();
        // A reader may clear a flag in what it has read.
        (tagged || (reader != null && queue.held() != null) ? batch : outstanding)
                .forEach(request -> queue.rings().forEach(ring -> checkBytes(request, ring)));
        if (queue.ring().isPool()) {
            outstanding.forEach(request -> checkBytes(request, queue.ring()));
        }
        batch.forEach(this::readBack);
        assertThat(reader != null && reader.next(new Request()))
                .as("the device sees more than was published")
                .isFalse();
        int notes = 4 + (Verbs.added(queue).isEmpty() ? 0 : 1) + (queue.serves() != null && live.isEnded ? 1 : 0);
        live.checkAction(forms.size() + notes, expr -> switch (expr) {
            case Expr.CounterValue value -> Meaning.get(counters, value.counter());
            case Expr.RingValue value -> BigInteger.valueOf(Meaning.get(indices, value.ring()));
            default -> throw new AssertionError(expr);
        });
    }

    private Function<Expr, BigInteger> inPublish(ModelRequest last, Map<String, BigInteger> countersBefore) {
        return expr -> switch (expr) {
            case Expr.Input operand -> lastOperands.getOrDefault(operand.name(), BigInteger.ZERO);
            case Expr.CounterValue value -> Meaning.get(value.published() ? countersBefore : counters, value.counter());
            default -> last.input(expr);
        };
    }

    /** Asserts that a batch has not touched a combining ring, nor the words that hand its slots over. */
    private void checkUnseen(List<ModelRequest> batch, byte[] before) {
        Ring ring = queue.ring();
        if (ring.combining()) {
            assertThat(live.bytes(ring.name())).isEqualTo(before);
        }
        for (ModelRequest request : queue.held() == null ? List.<ModelRequest>of() : batch) {
            for (long index = request.first(); index <= request.index(ring); index++) {
                MemorySegment word = heldWord(index);
                int at = (int)
                        (word.address() - live.regions.segment(ring.name()).address());
                assertThat(word.toArray(ValueLayout.JAVA_BYTE))
                        .as("the held word of %s", request)
                        .isEqualTo(Arrays.copyOfRange(before, at, at + (int) word.byteSize()));
            }
        }
    }

    /** Plays a device that frees slots by its index or by a flag. Unless a reader has read them all, it takes some. */
    void letDeviceTake() {
        Ring ring = queue.ring();
        List<ModelRequest> taken = outstanding.subList(
                0,
                reader != null || samples.oneIn(2)
                        ? outstanding.size()
                        : samples.random().nextInt(outstanding.size() + 1));
        for (ModelRequest request : reader != null ? List.<ModelRequest>of() : taken) {
            live.setDeviceIndex(request.index(ring) + request.span(ring));
            if (ring.busy() != null) {
                live.setRaw(ring.name(), request.slot(ring) * live.slotSize(ring), ring.busy(), BigInteger.ZERO);
            }
        }
        taken.clear();
    }

    private void post(List<ModelRequest> batch) {
        int choice = samples.random().nextInt(forms.size());
        long tag = tagged && !freeTags.isEmpty() ? nextTag() : next() % live.depth(queue.ring());
        ModelRequest request = new ModelRequest(
                queue, live, forms.get(choice).getKey(), forms.get(choice).getValue(), indices, tag, samples);
        request.previous = batch.isEmpty() ? lastKind : batch.getLast().kind.name();
        request.link = freeTags.stream().skip(1).findFirst().orElse(0L);
        request.countersBefore.putAll(counters);
        request.ordinal = posted + batch.size();
        Method method = live.methods().get(choice);
        int code = (int) live.invoke(method, request.arguments(method.getParameterTypes()));
        refused |= code != Post.OK;
        boolean idle = outstanding.isEmpty() && batch.isEmpty();
        if (queue.ring().isPool() && code != Post.INVALID) {
            Expr most = Objects.requireNonNullElse(
                    queue.ring().maxEntries(), queue.ring().depth());
            assertThat(code == Post.FULL)
                    .as("whether it is full: %s", request)
                    .isEqualTo(freeTags.isEmpty()
                            || outstanding.size() + batch.size()
                                    >= live.ofContext(most).longValue());
        }
        if (!tagged
                && request.encode(false)
                && !neverFits(request)
                && (code == Post.OK || queue.sideRings().isEmpty())) {
            assertThat(code == Post.FULL).as("whether it is full: %s", request).isEqualTo(isFull(request, batch));
        }
        if (code == Post.FULL) {
            assertThat(idle).as("full though empty: %s", request).isFalse();
        } else if (!request.encode(false) || neverFits(request)) {
            assertThat(code).as("%s", request).isIn(Post.INVALID, Post.UNSUPPORTED);
        } else {
            assertThat(code).as("%s", request).isEqualTo(Post.OK);
            batch.add(request);
            queue.rings().forEach(ring -> indices.put(ring.name(), request.index(ring) + request.span(ring)));
            counters.putAll(request.counters);
            if (tagged) {
                freeTags.remove(tag);
            } else {
                request.tag = request.slot(queue.ring());
            }
        }
    }

    private long nextTag() {
        return queue.ring().order() == Ring.Order.LOWEST_FREE ? Collections.min(freeTags) : freeTags.getFirst();
    }

    private long mostSlots(Ring ring) {
        boolean spare = !live.isEnded
                && ring.deviceIndex() != null
                && !ring.deviceIndex().counts();
        long most = live.depth(ring) - (spare ? 1 : 0);
        return ring.maxSlots() == null
                ? most
                : Math.min(most, live.ofContext(ring.maxSlots()).longValue());
    }

    private boolean neverFits(ModelRequest request) {
        return queue.rings().stream()
                .anyMatch(ring ->
                        request.index(ring) - Meaning.get(indices, ring.name()) + request.span(ring) > mostSlots(ring));
    }

    /** In a ring, a request that has ended early counts until those before it have. */
    private boolean isFull(ModelRequest request, List<ModelRequest> batch) {
        Ring ring = queue.ring();
        ModelRequest oldest =
                Stream.concat(outstanding.stream(), batch.stream()).findFirst().orElse(request);
        return request.index(ring) + request.span(ring) - oldest.first() > mostSlots(ring)
                || (ring.maxEntries() != null
                        && request.ordinal - oldest.ordinal
                                >= live.ofContext(ring.maxEntries()).longValue());
    }

    private void checkBytes(ModelRequest request, Ring ring) {
        checkBytes(request, ring, request.slot(ring), request.bytes(ring));
        if (ring.equals(queue.ring())) {
            LongStream.range(request.first(), request.index(ring))
                    .forEach(index -> checkBytes(request, ring, index, request.filler(index)));
        }
    }

    private void checkBytes(ModelRequest request, Ring ring, long slot, byte[] expected) {
        byte[] memory = live.bytes(ring.name());
        byte[] actual = new byte[expected.length];
        for (int i = 0; i < actual.length; i++) {
            actual[i] = memory[(int) ((slot * live.slotSize(ring) + i) % memory.length)];
        }
        assertThat(HexFormat.of().formatHex(actual))
                .as("%s in %s", request, ring.name())
                .isEqualTo(HexFormat.of().formatHex(expected));
    }

    private void readBack(ModelRequest request) {
        if (reader != null) {
            Request read = new Request();
            assertThat(reader.next(read)).as("the device sees %s", request).isTrue();
            assertThat(read.after())
                    .as("the device reads %s as %s", request, read)
                    .isEqualTo(request.index(queue.ring()) + request.span(queue.ring()));
            assertThat(read.index()).isEqualTo(queue.ring().isPool() ? request.tag : request.index(queue.ring()));
            seen.put(request, read);
        }
    }

    /** A completion has named this request. */
    void end(ModelRequest request) {
        if (tagged) {
            outstanding.remove(request);
            freeTags.addLast(request.tag);
        } else if (mode == CompletionStmt.Ends.Mode.AT) {
            outstanding.remove(request);
        } else {
            outstanding.subList(0, outstanding.indexOf(request) + 1).clear();
        }
    }
}
