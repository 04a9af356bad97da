package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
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
    }

    int posted() {
        return posted;
    }

    long next() {
        return Meaning.get(indices, queue.ring().name());
    }

    void postBatch() {
        Map<String, Long> before = Map.copyOf(indices);
        List<ModelRequest> batch = new ArrayList<>();
        for (int left = 1 + samples.random().nextInt(3); left > 0; left--) {
            post(batch);
        }
        org.ringsmith.runtime.WorkQueue generated = live.as(org.ringsmith.runtime.WorkQueue.class);
        if (samples.oneIn(8)) {
            generated.abort();
            indices.putAll(before);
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
            live.checkPublish(
                    expr -> expr instanceof Expr.Input operand
                            ? lastOperands.getOrDefault(operand.name(), BigInteger.ZERO)
                            : batch.getLast().input(expr),
                    generated::publish);
        }
        outstanding.addAll(batch);
        posted += batch.size();
        (tagged ? batch : outstanding).forEach(request -> queue.rings().forEach(ring -> checkBytes(request, ring)));
        if (queue.ring().isPool()) {
            outstanding.forEach(request -> checkBytes(request, queue.ring()));
        }
        batch.forEach(this::readBack);
        int notes = 4 + (Verbs.added(queue).isEmpty() ? 0 : 1) + (queue.serves() != null && live.isEnded ? 1 : 0);
        live.checkAction(forms.size() + notes, expr -> BigInteger.valueOf(next()));
    }

    private void post(List<ModelRequest> batch) {
        int choice = samples.random().nextInt(forms.size());
        long tag = tagged && !freeTags.isEmpty() ? nextTag() : next() % live.depth(queue.ring());
        ModelRequest request = new ModelRequest(
                queue, live, forms.get(choice).getKey(), forms.get(choice).getValue(), indices, tag, samples);
        request.previous = batch.isEmpty() ? lastKind : batch.getLast().kind.name();
        request.link = freeTags.stream().skip(1).findFirst().orElse(0L);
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
        if (code == Post.FULL) {
            assertThat(idle).as("full though empty: %s", request).isFalse();
        } else if (!request.encode(false) || neverFits(request)) {
            assertThat(code).as("%s", request).isIn(Post.INVALID, Post.UNSUPPORTED);
        } else {
            assertThat(code).as("%s", request).isEqualTo(Post.OK);
            batch.add(request);
            queue.rings().forEach(ring -> indices.merge(ring.name(), (long) request.span(ring), Long::sum));
            if (tagged) {
                freeTags.remove(tag);
            }
        }
    }

    private long nextTag() {
        return queue.ring().order() == Ring.Order.LOWEST_FREE ? Collections.min(freeTags) : freeTags.getFirst();
    }

    private boolean neverFits(ModelRequest request) {
        boolean spare = !live.isEnded;
        return queue.rings().stream()
                .anyMatch(ring -> request.span(ring) > live.depth(ring) - (spare && ring.equals(queue.ring()) ? 1 : 0));
    }

    private void checkBytes(ModelRequest request, Ring ring) {
        byte[] expected = request.bytes(ring);
        byte[] memory = live.bytes(ring.name());
        byte[] actual = new byte[expected.length];
        for (int i = 0; i < actual.length; i++) {
            actual[i] = memory[(int) ((request.slot(ring) * live.slotSize(ring) + i) % memory.length)];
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
