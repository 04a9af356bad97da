package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * Runs a completion queue's statements on one entry. A dump holds neither the queue's settings nor the request, so a
 * value may be unknown, which is null; an unknown condition takes both branches. Of the runs for an entry that
 * ends several requests, it is the first.
 */
final class Poll implements Eval.Observer {
    /** A call of a map or an error table. */
    record Call(Mapping mapping, long firstKey) {}

    /** The requests that the entry ends. */
    record Ended(
            CompletionStmt.Ends statement,
            @Nullable BigInteger key,
            @Nullable BigInteger position) {}

    /** Data for the request's buffers. It is not certain if the way to it depends on more than the entry. */
    record Copy(CompletionStmt.Deliver statement, @Nullable BigInteger length, boolean isCertain) {}

    private final byte[] bytes;
    private final Eval eval = new Eval(this::input, this);
    private final Set<String> pathsRead = new HashSet<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();
    private Map<String, BigInteger> results = new LinkedHashMap<>();
    private @Nullable Ended ended;
    private byte @Nullable [] second;
    private @Nullable Long lap;
    private boolean mayEnd;
    private boolean skipped;
    private boolean maySkip;
    private boolean resultsUnknown;
    private boolean refused;

    Poll(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Fixes the lap of the ring, and with it the phase. */
    Poll onLap(long number) {
        lap = number;
        return this;
    }

    /** Gives it the entry's extension, if that is known. */
    Poll withSecond(byte @Nullable [] extension) {
        second = extension;
        return this;
    }

    /** Also takes the branches that the status rules out, to learn what a failed entry would have been read as. */
    Poll whateverTheStatus() {
        resultsUnknown = true;
        return this;
    }

    Set<String> pathsRead() {
        return pathsRead;
    }

    List<Call> calls() {
        return calls;
    }

    /** The members that are known. */
    Map<String, BigInteger> results() {
        return results;
    }

    @Nullable
    Ended ended() {
        return ended;
    }

    /** Whether an {@code ends} may lie on its path. */
    boolean mayEnd() {
        return mayEnd;
    }

    /** Whether it gives no result, whatever the unknown values are. */
    boolean skipped() {
        return skipped;
    }

    boolean maySkip() {
        return maySkip;
    }

    List<Copy> copies() {
        return copies;
    }

    boolean refused() {
        return refused;
    }

    Poll run(List<CompletionStmt> statements) {
        for (CompletionStmt statement : statements) {
            if (refused || skipped) {
                break;
            }
            switch (statement) {
                case CompletionStmt.If branch -> branch(branch);
                case Stmt.Require require -> {
                    if (isFalse(require.condition())) {
                        refuses(require.condition());
                    }
                }
                case CompletionStmt.SetResult set -> {
                    BigInteger value = value(set.value());
                    results.compute(set.member(), (member, old) -> value);
                }
                case CompletionStmt.Ends ends -> {
                    Ended these = new Ended(ends, value(ends.key()), value(ends.position()));
                    mayEnd = true;
                    ended = eval.isCertain() ? these : null;
                }
                case CompletionStmt.Skip skip -> {
                    skipped = true;
                    maySkip = true;
                }
                case CompletionStmt.SetTail tail -> value(tail.slot());
                case CompletionStmt.Deliver deliver ->
                    copies.add(new Copy(deliver, value(deliver.length()), eval.isCertain() && !maySkip));
            }
        }
        return this;
    }

    private void branch(CompletionStmt.If branch) {
        Boolean holds = eval.holds(withLap(branch.condition()));
        if (holds != null) {
            run(holds ? branch.then() : branch.otherwise());
            return;
        }
        eval.perhaps(() -> {
            Map<String, BigInteger> before = new LinkedHashMap<>(results);
            run(branch.then());
            Map<String, BigInteger> afterThen = results;
            boolean thenSkips = skipped;
            results = before;
            skipped = false;
            run(branch.otherwise());
            // A branch that skips has no say in the result.
            if (skipped) {
                results = afterThen;
            } else if (!thenSkips) {
                results.entrySet().retainAll(afterThen.entrySet());
            }
            skipped &= thenSkips;
        });
    }

    boolean isFalse(Expr condition) {
        return BigInteger.ZERO.equals(value(condition));
    }

    @Nullable
    BigInteger value(Expr expr) {
        return eval.value(withLap(expr));
    }

    /** Whether the expression reads the number of the lap, and not just the phase. */
    static boolean countsLaps(Expr expr) {
        return ExprTree.contains(expr, Laps::isOwnLap);
    }

    /** The lap may be known where neither the index nor the depth is. */
    private Expr withLap(Expr expr) {
        Long known = lap;
        return known == null || !countsLaps(expr)
                ? expr
                : ExprTree.rewrite(expr, part -> Laps.isOwnLap(part) ? Exprs.literal(known) : part);
    }

    private @Nullable BigInteger input(Expr expr) {
        return switch (expr) {
            case Expr.Read read -> {
                pathsRead.add(read.field().path());
                yield read.field().load(bytes);
            }
            case Expr.Input input
            when input.source() == Expr.Source.RESULT -> resultsUnknown ? null : results.get(input.name());
            case Expr.Input input -> input.range().isSingle() ? input.range().min() : null;
            // No entry says whether its QP has a shared queue, and most have none.
            case Expr.Serves serves -> BigInteger.ZERO;
            case Expr.Phase phase -> lap == null ? null : Eval.bit((lap % 2 == 0) == phase.firstLap());
            case Expr.ReadExtension(Field field) -> second == null ? null : field.load(second);
            case Expr.FirstEnded first -> BigInteger.ONE;
            default -> null;
        };
    }

    @Override
    public void lookedUp(Expr.Lookup lookup, long[] keys, Optional<Mapping.Value> result) {
        if (eval.isCertain()) {
            calls.add(new Call(lookup.mapping(), keys.length == 0 ? 0 : keys[0]));
        }
    }

    @Override
    public void refuses(Expr part) {
        refused |= eval.isCertain() && !maySkip;
    }
}
