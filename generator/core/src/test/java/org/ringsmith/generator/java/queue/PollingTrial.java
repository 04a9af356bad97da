package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.runtime.CompletionCursor;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** Gives a generated completion queue random entries, and holds what it makes of them against the model. */
final class PollingTrial {
    private static final List<String> WC_FLAGS = List.of("grh", "with_imm", "with_inv");

    final LiveQueue live;
    final List<PostingTrial> served = new ArrayList<>();

    private final CompletionQueue queue;
    private final List<Expr> reads;
    private final Samples samples;
    private final CompletionCursor cursor;
    private final @Nullable CompletionWriter writer;
    private final Meaning meaning = new Meaning(this::input, Map.of());
    private final Map<String, BigInteger> results = new HashMap<>();
    private final Map<PostingTrial, BigInteger> keys = new HashMap<>();
    private byte[] entry = {};
    private CompletionStmt.@Nullable Deliver delivery;
    private @Nullable PostingTrial endedQueue;
    private @Nullable ModelRequest ended;
    private boolean implausible;
    private long index;
    private int completed;

    PollingTrial(CompletionQueue queue, LiveQueue live, boolean withWriter, Samples samples) throws Exception {
        this.queue = queue;
        this.live = live;
        this.reads = ExprTree.parts(queue.body())
                .filter(Expr.Read.class::isInstance)
                .distinct()
                .toList();
        this.samples = samples;
        this.cursor = live.as(CompletionCursor.class);
        this.writer =
                withWriter ? (CompletionWriter) live.otherSide(live.instance).orElse(null) : null;
    }

    /** Ends that queue's requests from now on: under its own key, or if it is shared, under one that it is told to serve. */
    void serve(PostingTrial trial) {
        Context context = trial.queue.serves();
        served.add(trial);
        if (context == null) {
            keys.put(
                    trial,
                    Meaning.get(trial.live.settings, trial.queue.context().key()));
            return;
        }
        Context.Value key = context.values().stream()
                .filter(value -> value.name().equals(context.key()))
                .findFirst()
                .orElseThrow();
        keys.put(trial, samples.of(key.type()));
        trial.live.serve(key(trial), live);
    }

    int completed() {
        return completed;
    }

    /** Completes one request, if random entries find a way, and may first try an entry that is malformed. */
    void complete() {
        List<PostingTrial> busy =
                served.stream().filter(trial -> !trial.outstanding.isEmpty()).toList();
        for (int attempt = 0; attempt < 300 && (served.isEmpty() || !busy.isEmpty()); attempt++) {
            chooseEntry(busy);
            if (queue.when() != null && !meaning.holds(queue.when())) {
                continue;
            }
            if (isWellFormed()) {
                if (writer == null ? store() : storeAsDevice(writer)) {
                    poll();
                }
                return;
            } else if (writer == null && !implausible && attempt == 0 && store()) {
                refuse();
            }
        }
    }

    private void refuse() {
        assertThatThrownBy(cursor::next, "%s", this).isInstanceOf(MalformedCompletionException.class);
        live.memory.check(this);
        publish();
    }

    private void chooseEntry(List<PostingTrial> busy) {
        entry = new byte[queue.entry().byteSize()];
        samples.random().nextBytes(entry);
        reads.forEach(part -> {
            if (part instanceof Expr.Read(Field field)) {
                Enumeration type = field.type();
                set(
                        part,
                        type == null
                                ? samples.in(Range.unsigned(field.bits()))
                                : samples.of(new ValueType.Named(type)));
            }
        });
        if (busy.isEmpty()) {
            return;
        }
        PostingTrial trial = samples.oneOf(busy);
        ModelRequest request = samples.oneOf(trial.outstanding);
        ExprTree.statements(queue.body()).forEach(stmt -> {
            if (stmt instanceof CompletionStmt.Ends ends && ends.queue().equals(trial.queue.name())) {
                set(ends.key(), key(trial));
                set(ends.position(), BigInteger.valueOf(request.tag));
            } else if (stmt instanceof CompletionStmt.SetTail tail) {
                set(tail.slot(), BigInteger.valueOf(trial.next() % trial.live.depth(trial.queue.ring())));
            }
        });
    }

    private void set(Expr expr, BigInteger raw) {
        if (ExprTree.parts(expr).filter(Expr.Read.class::isInstance).findFirst().orElse(expr)
                instanceof Expr.Read(Field field)) {
            Meaning.setRaw(entry, field, raw);
        }
    }

    private BigInteger key(PostingTrial trial) {
        return Objects.requireNonNull(keys.get(trial));
    }

    private boolean isWellFormed() {
        results.clear();
        delivery = null;
        ended = null;
        implausible = false;
        try {
            run(queue.body());
            return true;
        } catch (Meaning.Refused malformed) {
            return false;
        }
    }

    private void run(List<CompletionStmt> body) {
        for (CompletionStmt stmt : body) {
            switch (stmt) {
                case CompletionStmt.If branch ->
                    run(meaning.holds(branch.condition()) ? branch.then() : branch.otherwise());
                case Stmt.Require require -> Meaning.require(meaning.holds(require.condition()));
                case CompletionStmt.Ends ends -> end(ends);
                case CompletionStmt.Skip skip -> throw new UnsupportedOperationException("skip");
                case CompletionStmt.Deliver deliver -> delivery = deliver;
                case CompletionStmt.SetTail tail -> {
                    PostingTrial trial = Objects.requireNonNull(endedQueue);
                    long depth = trial.live.depth(trial.queue.ring());
                    // Only a device that has read everything is modelled; a full ring would look unread.
                    implausible = (meaning.of(tail.slot()).longValue() - trial.next()) % depth != 0;
                    Meaning.require(!implausible);
                }
                case CompletionStmt.SetResult set -> setResult(set.member(), meaning.of(set.value()));
            }
        }
    }

    private void setResult(String name, BigInteger value) {
        results.put(name, value);
        for (Variable member : queue.result().members()) {
            if (member.name().equals(name) && isEnum(member)) {
                Enumeration type = ((ValueType.Named) member.type()).enumeration();
                Meaning.require(type.member(value.longValue()).isPresent());
            }
        }
    }

    private static boolean isEnum(Variable member) {
        return member.type() instanceof ValueType.Named(Enumeration type) && type.style() != Enumeration.Style.FLAGS;
    }

    private void end(CompletionStmt.Ends ends) {
        PostingTrial trial = served.stream()
                .filter(each ->
                        each.queue.name().equals(ends.queue()) && key(each).equals(meaning.of(ends.key())))
                .findFirst()
                .orElseThrow(Meaning.Refused::new);
        endedQueue = trial;
        BigInteger depth = BigInteger.valueOf(trial.live.depth(trial.queue.ring()));
        BigInteger position = meaning.of(ends.position());
        ended = trial.outstanding.stream()
                .filter(request -> switch (ends.mode()) {
                    case OLDEST -> true;
                    case THROUGH, AT ->
                        (trial.queue.ring().isPool() ? position : position.mod(depth))
                                .equals(BigInteger.valueOf(request.tag));
                    case TAGGED -> position.equals(BigInteger.valueOf(request.tag));
                })
                .findFirst()
                .orElseThrow(Meaning.Refused::new);
    }

    private int slotStart() {
        return (int) (index % live.depth(queue.ring())) * live.slotSize(queue.ring());
    }

    private int offset() {
        return slotStart() + live.ofContext(queue.ring().entryOffset()).intValue();
    }

    /** Copies the entry's data, if it has any, in the model. */
    private WcStatus deliver() {
        if (delivery == null) {
            return WcStatus.SUCCESS;
        }
        PostingTrial trial = Objects.requireNonNull(endedQueue);
        ModelRequest request = Objects.requireNonNull(ended);
        Ring slots = trial.queue.ring();
        boolean own = delivery.from() == CompletionStmt.Deliver.From.COMPLETION_SLOT;
        byte[] ring = own ? live.bytes(queue.ring().name()) : trial.live.bytes(slots.name());
        int start = (own ? slotStart() : (int) request.slot(slots) * trial.live.slotSize(slots))
                + meaning.of(delivery.offset()).intValue();
        return live.memory.scatter(
                Arrays.copyOfRange(
                        ring, start, start + meaning.of(delivery.length()).intValue()),
                request.keptBuffers());
    }

    private boolean store() {
        assertThat(cursor.next()).as("an entry before the device wrote one").isFalse();
        byte[] slot = new byte[live.slotSize(queue.ring())];
        new Random(index).nextBytes(slot);
        live.regions.segment(queue.ring().name()).asSlice(slotStart()).copyFrom(MemorySegment.ofArray(slot));
        live.regions.segment(queue.ring().name()).asSlice(offset()).copyFrom(MemorySegment.ofArray(entry));
        live.setDeviceIndex(index + 1);
        return true;
    }

    /** Has the generated writer say the same as the entry at hand, and takes its entry instead. */
    private boolean storeAsDevice(CompletionWriter device) {
        ModelRequest wanted = ended;
        Request request = wanted == null
                ? new Request()
                : Objects.requireNonNull(endedQueue).seen.get(wanted);
        if (request != null && wanted != null && endedQueue.queue.serves() != null) {
            request.takeFor(key(endedQueue).intValue());
        }
        Map<String, BigInteger> said = Map.copyOf(results);
        Values values = new Values();
        said.forEach((name, value) -> values.set(name, value.longValue()));
        if (request == null || !device.hasRoom(1) || !device.write(request, values)) {
            return false;
        }
        entry = Arrays.copyOfRange(live.bytes(queue.ring().name()), offset(), offset() + entry.length);
        assertThat(isWellFormed()).as("the device wrote %s", this).isTrue();
        assertThat(ended).as("the device wrote %s", this).isSameAs(wanted);
        queue.result().members().stream()
                .filter(PollingTrial::isEnum)
                .forEach(member -> assertThat(result(member.name()))
                        .as("%s, as the device wrote it in %s", member.name(), this)
                        .isEqualTo(said.getOrDefault(member.name(), BigInteger.ZERO)));
        return true;
    }

    private BigInteger result(String member) {
        return results.getOrDefault(member, BigInteger.ZERO);
    }

    private void poll() {
        WcStatus copied = deliver();
        if (copied != WcStatus.SUCCESS) {
            if (!queue.result().builtIn()) {
                refuse();
                return;
            }
            results.put("status", BigInteger.valueOf(copied.code()));
        }
        assertThat(cursor.next()).as("%s", this).isTrue();
        live.memory.check(this);
        int position = 1;
        for (Variable member : queue.result().members()) {
            if (!queue.result().builtIn() || !WC_FLAGS.contains(member.name())) {
                Object actual = live.invoke(live.methods().get(position++));
                assertThat(
                                actual == null
                                        ? !results.containsKey(member.name())
                                        : Samples.isSame(actual, result(member.name())))
                        .as("%s is %s, but should be %s in %s", member.name(), actual, result(member.name()), this)
                        .isTrue();
            }
        }
        if (ended != null) {
            Objects.requireNonNull(endedQueue).end(ended);
        }
        completed++;
        publish();
        int publish = live.methods().stream().map(Method::getName).toList().indexOf("publish");
        live.checkAction(publish + 1, expr -> BigInteger.valueOf(index));
    }

    private void publish() {
        live.checkPublish(this::input, cursor::publish);
        index++;
    }

    private BigInteger input(Expr expr) {
        Ring ring = queue.ring();
        return live.input(expr, other -> switch (other) {
            case Expr.Read read -> Meaning.read(entry, read.field());
            case Expr.Serves serves ->
                Meaning.truth(served.stream()
                        .anyMatch(trial -> trial.queue.name().equals(serves.queue())
                                && key(trial).equals(meaning.of(serves.key()))));
            case Expr.Phase phase -> live.phase(phase, index);
            case Expr.Input input ->
                switch (input.source()) {
                    case ENDED_OPERAND ->
                        Objects.requireNonNull(ended).operands.getOrDefault(input.name(), BigInteger.ZERO);
                    case ENDED_CONTEXT ->
                        Objects.requireNonNull(endedQueue).live.settings.getOrDefault(input.name(), BigInteger.ZERO);
                    default -> result(input.name());
                };
            case Expr.RingValue value ->
                BigInteger.valueOf(
                        switch (value.property()) {
                            case INDEX -> index;
                            case NEXT -> index + 1;
                            case SLOT, TAG -> index % live.depth(ring);
                            case LINK -> throw new AssertionError(other);
                            case SPAN -> 1;
                            case SIZE -> entry.length;
                        });
            default -> throw new AssertionError(other);
        });
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(entry) + " at " + index + " with " + live.settings + " for " + ended;
    }
}
