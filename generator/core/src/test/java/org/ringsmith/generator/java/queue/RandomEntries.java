package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Stmt;

/** Makes entries that look new, with random fields that often name an outstanding request. */
final class RandomEntries {
    private static final int ATTEMPTS = 300;
    /** While no request is outstanding, most queues have no valid entry to find. */
    private static final int IDLE_ATTEMPTS = 30;

    private final CompletionQueue queue;
    private final LiveQueue live;
    private final Map<PostingTrial, BigInteger> keys;
    private final Samples samples;
    private final List<Expr> reads;
    private final List<Stmt> statements;

    RandomEntries(CompletionQueue queue, LiveQueue live, Map<PostingTrial, BigInteger> keys, Samples samples) {
        this.queue = queue;
        this.live = live;
        this.keys = keys;
        this.samples = samples;
        this.statements = ExprTree.statements(queue.body()).toList();
        this.reads = ExprTree.parts(queue.body())
                .filter(RandomEntries::isRead)
                .distinct()
                .toList();
    }

    private static boolean isRead(Expr expr) {
        return expr instanceof Expr.Read || expr instanceof Expr.ReadExtension;
    }

    /** One of at most {@code room} slots, which has had its first run. If {@code careless}, it may be malformed. */
    Optional<ModelCompletion> at(long index, long room, boolean careless) {
        boolean idle = !keys.isEmpty() && keys.keySet().stream().allMatch(trial -> trial.outstanding.isEmpty());
        for (int attempt = 0; attempt < (idle ? IDLE_ATTEMPTS : ATTEMPTS); attempt++) {
            ModelCompletion entry = choose(index);
            if (entry.looksNew() && entry.span() <= room && (entry.run() || (careless && !entry.implausible))) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    private ModelCompletion choose(long index) {
        int more = queue.extension() == null ? 0 : queue.extension().layout().byteSize();
        ModelCompletion entry = new ModelCompletion(
                queue, live, keys, index, new byte[queue.entry().byteSize()], new byte[more]);
        samples.random().nextBytes(entry.first);
        samples.random().nextBytes(entry.second);
        for (Expr read : reads) {
            Enumeration type = field(read).type();
            setRaw(
                    entry,
                    read,
                    type == null
                            ? samples.in(Range.unsigned(field(read).bits()))
                            : samples.of(new ValueType.Named(type)));
        }
        if (!keys.isEmpty()) {
            aim(entry, samples.oneOf(List.copyOf(keys.keySet())));
        }
        return entry;
    }

    private void aim(ModelCompletion entry, PostingTrial trial) {
        entry.endedQueue = trial;
        CompletionStmt.Ends ends = samples.oneOf(statements.stream()
                .flatMap(stmt ->
                        stmt instanceof CompletionStmt.Ends each && each.queue().equals(trial.queue.name())
                                ? Stream.of(each)
                                : Stream.empty())
                .toList());
        BigInteger key = Objects.requireNonNull(keys.get(trial));
        solve(
                entry,
                ends.key(),
                samples.oneIn(20) ? key.flipBit(samples.random().nextInt(Long.SIZE)) : key);
        if (!trial.outstanding.isEmpty()) {
            ModelRequest request = samples.oneOf(trial.outstanding);
            solve(
                    entry,
                    ends.position(),
                    ends.counter().isEmpty()
                            ? BigInteger.valueOf(request.tag)
                            : Meaning.get(request.counters, ends.counter())
                                    .subtract(
                                            BigInteger.valueOf(samples.random().nextInt(3))));
        }
        statements.forEach(stmt -> {
            if (stmt instanceof CompletionStmt.SetTail tail) {
                solve(entry, tail.slot(), BigInteger.valueOf(trial.next() % trial.live.depth(trial.queue.ring())));
            }
        });
    }

    /** Sets the first field that an expression reads, and allows for a small offset or factor. */
    private static void solve(ModelCompletion entry, Expr expr, BigInteger wanted) {
        ExprTree.parts(expr).filter(RandomEntries::isRead).findFirst().ifPresent(read -> {
            for (BigInteger raw : List.of(
                    wanted.add(BigInteger.ONE),
                    wanted.shiftLeft(1),
                    wanted.shiftLeft(2),
                    wanted.shiftLeft(3),
                    wanted)) {
                setRaw(entry, read, raw);
                if (!expr.equals(read) && gives(entry, expr, wanted)) {
                    return;
                }
            }
        });
    }

    private static boolean gives(ModelCompletion entry, Expr expr, BigInteger wanted) {
        try {
            return entry.valueOf(expr).equals(wanted);
        } catch (Meaning.Refused noValue) {
            return false;
        }
    }

    private static Field field(Expr read) {
        return read instanceof Expr.Read first ? first.field() : ((Expr.ReadExtension) read).field();
    }

    private static void setRaw(ModelCompletion entry, Expr read, BigInteger raw) {
        Meaning.setRaw(read instanceof Expr.Read ? entry.first : entry.second, field(read), raw);
    }
}
