package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** One entry of a completion queue, and what a run of the description's body makes of it. A run changes nothing else. */
final class ModelCompletion {
    final byte[] first;
    final byte[] second;
    final long index;
    final Map<String, BigInteger> results = new HashMap<>();

    /** Of the last run. */
    CompletionStmt.@Nullable Ends ends;

    @Nullable
    PostingTrial endedQueue;

    @Nullable
    ModelRequest ended;

    CompletionStmt.@Nullable Deliver delivery;
    boolean skipped;

    /** Whether it reports a tail, which the model does not follow. */
    boolean implausible;

    /** The requests that it ends and that have had no run yet, once it has found them. */
    final List<ModelRequest> waiting = new ArrayList<>();

    private final CompletionQueue queue;
    private final LiveQueue live;
    private final Map<PostingTrial, BigInteger> keys;
    private final Meaning meaning = new Meaning(this::input, Map.of());
    private boolean firstRun;

    /** {@code keys} has the queues that complete here. */
    ModelCompletion(
            CompletionQueue queue,
            LiveQueue live,
            Map<PostingTrial, BigInteger> keys,
            long index,
            byte[] first,
            byte[] second) {
        this.queue = queue;
        this.live = live;
        this.keys = keys;
        this.index = index;
        this.first = first;
        this.second = second;
    }

    BigInteger valueOf(Expr expr) {
        return meaning.of(expr);
    }

    int span() {
        return queue.extension() != null && meaning.holds(queue.extension().present()) ? 2 : 1;
    }

    /** Whether each of its slots passes its test. */
    boolean looksNew() {
        Expr more = span() == 2 ? Objects.requireNonNull(queue.extension()).when() : null;
        return (queue.when() == null || meaning.holds(queue.when()))
                && (more == null
                        || new ModelCompletion(queue, live, keys, index + 1, first, second).meaning.holds(more));
    }

    /** Runs the body for the next request, and says whether it accepts the entry. */
    boolean run() {
        firstRun = waiting.isEmpty();
        results.clear();
        ends = null;
        ended = null;
        delivery = null;
        skipped = false;
        try {
            run(queue.body());
            return true;
        } catch (Meaning.Refused malformed) {
            waiting.clear();
            return false;
        }
    }

    private void run(List<CompletionStmt> body) {
        for (int i = 0; i < body.size() && !skipped; i++) {
            switch (body.get(i)) {
                case CompletionStmt.If branch ->
                    run(meaning.holds(branch.condition()) ? branch.then() : branch.otherwise());
                case Stmt.Require require -> Meaning.require(meaning.holds(require.condition()));
                case CompletionStmt.Ends these -> end(these);
                case CompletionStmt.Skip skip -> skipped = true;
                case CompletionStmt.Deliver deliver -> delivery = deliver;
                case CompletionStmt.SetTail tail -> {
                    PostingTrial trial = Objects.requireNonNull(endedQueue);
                    // Only a device that has read everything is modelled; a full ring would look unread.
                    implausible =
                            (meaning.of(tail.slot()).longValue() - trial.next()) % trial.live.depth(trial.queue.ring())
                                    != 0;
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

    static boolean isEnum(Variable member) {
        return member.type() instanceof ValueType.Named(Enumeration type) && type.style() != Enumeration.Style.FLAGS;
    }

    BigInteger result(String member) {
        return results.getOrDefault(member, BigInteger.ZERO);
    }

    private void end(CompletionStmt.Ends these) {
        ends = these;
        if (firstRun) {
            PostingTrial trial = find(these.queue(), these.key()).orElseThrow(Meaning.Refused::new);
            endedQueue = trial;
            waiting.addAll(requests(these, trial));
        }
        skipped = waiting.isEmpty();
        ended = skipped ? null : waiting.removeFirst();
    }

    private Optional<PostingTrial> find(String name, Expr key) {
        return keys.keySet().stream()
                .filter(trial ->
                        trial.queue.name().equals(name) && meaning.of(key).equals(keys.get(trial)))
                .findFirst();
    }

    /** Those that get a run. */
    private List<ModelRequest> requests(CompletionStmt.Ends these, PostingTrial trial) {
        BigInteger position = meaning.of(these.position());
        if (!these.counter().isEmpty()) {
            int bits = trial.queue.counter(these.counter()).bits();
            return trial.outstanding.stream()
                    .takeWhile(request -> !position.add(BigInteger.ONE)
                            .subtract(Meaning.get(request.counters, these.counter()))
                            .testBit(bits - 1))
                    .toList();
        }
        if (these.each() && these.mode() == CompletionStmt.Ends.Mode.OLDEST) {
            return trial.outstanding;
        }
        long depth = trial.live.depth(trial.queue.ring());
        long slot = position.mod(BigInteger.valueOf(depth)).longValue();
        ModelRequest named = trial.outstanding.stream()
                .filter(request -> switch (these.mode()) {
                    case OLDEST -> true;

                    case THROUGH, AT ->
                        trial.queue.ring().isPool()
                                ? position.equals(BigInteger.valueOf(request.tag))
                                : slot == request.tag;
                    case TAGGED -> position.equals(BigInteger.valueOf(request.tag));
                })
                .findFirst()
                .orElseThrow(Meaning.Refused::new);
        return these.each() ? trial.outstanding.subList(0, trial.outstanding.indexOf(named) + 1) : List.of(named);
    }

    private BigInteger input(Expr expr) {
        return live.input(expr, other -> switch (other) {
            case Expr.Read read -> Meaning.read(first, read.field());
            case Expr.ReadExtension read -> Meaning.read(second, read.field());
            case Expr.FirstEnded run -> Meaning.truth(firstRun);
            case Expr.Serves serves ->
                Meaning.truth(find(serves.queue(), serves.key()).isPresent());
            case Expr.Input input ->
                switch (input.source()) {
                    case ENDED_OPERAND -> operand(input);
                    case ENDED_CONTEXT ->
                        Objects.requireNonNull(endedQueue).live.settings.getOrDefault(input.name(), BigInteger.ZERO);
                    default -> result(input.name());
                };
            default -> position(other, queue, live, index, () -> index + span());
        });
    }

    private BigInteger operand(Expr.Input input) {
        WorkQueue work = Objects.requireNonNull(endedQueue).queue;
        ModelRequest request = Objects.requireNonNull(ended);
        return work.isKind(input)
                ? BigInteger.valueOf(work.requests().kinds().indexOf(request.kind))
                : request.operands.getOrDefault(input.name(), BigInteger.ZERO);
    }

    /** What the ring says of an entry from {@code index} up to {@code next}. */
    static BigInteger position(Expr expr, CompletionQueue queue, LiveQueue live, long index, LongSupplier next) {
        if (expr instanceof Expr.Phase phase) {
            return live.phase(phase, index);
        }
        return BigInteger.valueOf(
                switch (((Expr.RingValue) expr).property()) {
                    case INDEX -> index;
                    case NEXT -> next.getAsLong();
                    case SLOT, TAG -> index % live.depth(queue.ring());
                    case LINK -> throw new AssertionError(expr);
                    case SPAN -> queue.extension() == null ? 1 : next.getAsLong() - index;
                    case SIZE -> queue.entry().byteSize();
                });
    }

    @Override
    public String toString() {
        return "%s %s at %s with %s for %s"
                .formatted(
                        HexFormat.of().formatHex(first), HexFormat.of().formatHex(second), index, live.settings, ended);
    }
}
