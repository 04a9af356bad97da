package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * Runs a completion queue's statements on one entry. A dump holds neither the queue's settings nor the request, so a
 * value may be unknown, which is null; an unknown condition takes both branches.
 */
final class Evaluator {
    /** A call of a map or an error table. */
    record Call(Mapping mapping, long firstKey) {}

    /** The requests that the entry ends. */
    record Ended(
            String queue,
            @Nullable BigInteger key,
            CompletionStmt.Ends.Mode mode,
            @Nullable BigInteger position) {}

    private final byte[] bytes;
    private final Set<String> pathsRead = new HashSet<>();
    private final List<Call> calls = new ArrayList<>();
    private Map<String, BigInteger> results = new LinkedHashMap<>();
    private @Nullable Ended ended;
    private @Nullable Boolean evenLap;
    private boolean resultsUnknown;
    private boolean refused;
    private int unknownBranches;

    Evaluator(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Fixes the lap of the ring, and with it the phase. */
    Evaluator onLap(boolean even) {
        evenLap = even;
        return this;
    }

    /** Also takes the branches that the status rules out, to learn what a failed entry would have been read as. */
    Evaluator whateverTheStatus() {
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

    boolean refused() {
        return refused;
    }

    Evaluator run(List<CompletionStmt> statements) {
        for (CompletionStmt statement : statements) {
            if (refused) {
                break;
            }
            switch (statement) {
                case CompletionStmt.If branch -> branch(branch);
                case Stmt.Require require -> {
                    if (isFalse(require.condition())) {
                        refuse();
                    }
                }
                case CompletionStmt.SetResult set -> {
                    BigInteger value = value(set.value());
                    results.compute(set.member(), (member, old) -> value);
                }
                case CompletionStmt.Ends ends -> {
                    Ended these = new Ended(ends.queue(), value(ends.key()), ends.mode(), value(ends.position()));
                    ended = unknownBranches == 0 ? these : null;
                }
                case CompletionStmt.SetTail tail -> value(tail.slot());
            }
        }
        return this;
    }

    private void branch(CompletionStmt.If branch) {
        BigInteger condition = value(branch.condition());
        if (condition != null) {
            run(condition.signum() != 0 ? branch.then() : branch.otherwise());
            return;
        }
        unknownBranches++;
        Map<String, BigInteger> before = new LinkedHashMap<>(results);
        run(branch.then());
        Map<String, BigInteger> afterThen = results;
        results = before;
        run(branch.otherwise());
        results.entrySet().retainAll(afterThen.entrySet());
        unknownBranches--;
    }

    boolean isFalse(Expr condition) {
        return BigInteger.ZERO.equals(value(condition));
    }

    @Nullable
    BigInteger value(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> literal.value();
            case Expr.Read read -> {
                pathsRead.add(read.field().path());
                yield Bits.value(read.field(), Bits.raw(read.field(), bytes));
            }
            case Expr.Input input -> input(input);
            case Expr.Phase phase -> evenLap == null ? null : truth(evenLap == phase.firstLap());
            case Expr.Not not -> {
                BigInteger operand = value(not.operand());
                yield operand == null ? null : truth(operand.signum() == 0);
            }
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> {
                BigInteger subject = value(oneOf.subject());
                yield subject == null
                        ? null
                        : truth(oneOf.values().stream().anyMatch(v -> v.value().equals(subject)));
            }
            case Expr.Conditional conditional -> conditional(conditional);
            case Expr.Slice slice -> {
                BigInteger operand = value(slice.operand());
                BigInteger mask = Range.unsigned(slice.high() - slice.low() + 1).max();
                yield operand == null ? null : operand.shiftRight(slice.low()).and(mask);
            }
            case Expr.Checked checked -> {
                BigInteger operand = value(checked.operand());
                yield operand == null || checked.range().contains(operand) ? operand : refuse();
            }
            case Expr.Lookup lookup -> lookup(lookup);
            default -> null;
        };
    }

    private @Nullable BigInteger input(Expr.Input input) {
        if (input.source() == Expr.Source.RESULT) {
            return resultsUnknown ? null : results.get(input.name());
        }
        return input.range().isSingle() ? input.range().min() : null;
    }

    private @Nullable BigInteger conditional(Expr.Conditional conditional) {
        BigInteger condition = value(conditional.condition());
        if (condition != null) {
            return value(condition.signum() != 0 ? conditional.then() : conditional.otherwise());
        }
        unknownBranches++;
        BigInteger then = value(conditional.then());
        BigInteger otherwise = value(conditional.otherwise());
        unknownBranches--;
        return Objects.equals(then, otherwise) ? then : null;
    }

    private @Nullable BigInteger lookup(Expr.Lookup lookup) {
        long[] keys = new long[lookup.arguments().size()];
        boolean known = true;
        for (int i = 0; i < keys.length; i++) {
            BigInteger key = value(lookup.arguments().get(i));
            known &= key != null;
            keys[i] = key == null ? 0 : key.longValue();
        }
        if (!known) {
            return null;
        }
        if (unknownBranches == 0) {
            calls.add(new Call(lookup.mapping(), keys.length == 0 ? 0 : keys[0]));
        }
        var result = lookup.mapping().lookup(keys);
        return result.isPresent() ? result.get().exact(lookup.mapping().result()) : refuse();
    }

    private @Nullable BigInteger binary(Expr.Binary binary) {
        BigInteger a = value(binary.left());
        if (binary.operator() == Expr.Operator.AND || binary.operator() == Expr.Operator.OR) {
            BigInteger deciding = truth(binary.operator() == Expr.Operator.OR);
            if (deciding.equals(a)) {
                return deciding;
            }
            BigInteger b = value(binary.right());
            return a != null || deciding.equals(b) ? b : null;
        }
        BigInteger b = value(binary.right());
        if (a == null || b == null) {
            return null;
        }
        return switch (binary.operator()) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> b.signum() > 0 ? a.divide(b) : null;
            case REMAINDER -> b.signum() > 0 ? a.mod(b) : null;
            case UNITS -> b.signum() > 0 ? a.add(b).subtract(BigInteger.ONE).divide(b) : null;
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case BIT_AND, AND -> a.and(b);
            case BIT_OR, OR -> a.or(b);
            case BIT_XOR -> a.xor(b);
            case POWER_OF_TWO -> Exprs.apply(Expr.Operator.POWER_OF_TWO, a, b);
            case EQUAL -> truth(a.equals(b));
            case NOT_EQUAL -> truth(!a.equals(b));
            case LESS -> truth(a.compareTo(b) < 0);
            case LESS_EQUAL -> truth(a.compareTo(b) <= 0);
            case GREATER -> truth(a.compareTo(b) > 0);
            case GREATER_EQUAL -> truth(a.compareTo(b) >= 0);
        };
    }

    private @Nullable BigInteger refuse() {
        refused |= unknownBranches == 0;
        return null;
    }

    private static BigInteger truth(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
