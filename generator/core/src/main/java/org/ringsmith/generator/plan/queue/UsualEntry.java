package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;

/**
 * The completions that pass every check, end requests in one way and report no failure. One test of bits tells most of
 * that.
 *
 * @param retire null if they end no request
 * @param bits those that all such entries have in common
 * @param tested what is known of an entry with those bits
 * @param rest what such an entry must meet besides
 * @param ranges what is known of an entry that does
 */
public record UsualEntry(
        CompletionPlan.@Nullable Retire retire, List<Bits> bits, Ranges tested, Expr rest, Ranges ranges) {
    /** Each value of a field is tried if it has no more than these. */
    private static final int MOST_TRIED = 256;

    /** The bits of a field from {@code low} up are those of {@code value}. */
    public record Bits(Field field, int low, BigInteger value) {}

    /** One for each way to end requests that an entry can take without failing. */
    public static List<UsualEntry> of(CompletionPlan plan, boolean isVerbs) {
        Expr passes = plan.checks().stream().reduce(Expr.TRUE, Exprs::and);
        Expr status = isVerbs ? Objects.requireNonNull(plan.results().get("status")) : Expr.FALSE;
        Expr succeeds = Refusals.isLate(status) ? Expr.TRUE : Exprs.binary(Expr.Operator.EQUAL, status, Expr.FALSE);
        List<UsualEntry> found = new ArrayList<>();
        collect(plan.ending(), passes, succeeds, plan.ranges(), found);
        return found;
    }

    private static void collect(
            CompletionPlan.@Nullable Ending ending, Expr path, Expr succeeds, Ranges ranges, List<UsualEntry> found) {
        if (ending
                instanceof
                CompletionPlan.Choice(Expr condition, CompletionPlan.Ending then, CompletionPlan.Ending otherwise)) {
            collect(then, both(path, condition), succeeds, ranges, found);
            collect(otherwise, both(path, Exprs.not(condition)), succeeds, ranges, found);
            return;
        }
        Expr condition = Exprs.and(path, succeeds);
        if (ending instanceof CompletionPlan.Unended(List<Expr> checks, boolean skips)) {
            condition = checks.stream().reduce(Exprs.and(condition, Exprs.bool(!skips)), Exprs::and);
        }
        if (ending instanceof CompletionPlan.Retire retire) {
            for (CompletionPlan.Delivery delivery : retire.deliveries()) {
                condition = Exprs.and(condition, delivery.ruledOutBy(narrow(condition, reads(condition), ranges)));
            }
        }
        List<Expr.Read> reads = reads(condition);
        Ranges narrowed = narrow(condition, reads, ranges);
        List<Bits> bits = new ArrayList<>();
        Ranges tested = ranges;
        for (Expr.Read read : reads) {
            Range range = narrowed.of(read);
            int low = range.min().xor(range.max()).bitLength();
            if (low < read.field().bits()) {
                BigInteger least = range.min().shiftRight(low).shiftLeft(low);
                bits.add(new Bits(read.field(), low, least));
                tested = tested.with(
                        read, new Range(least, least.or(Range.unsigned(low).max())));
            }
        }
        Expr inRange = reads.stream()
                .map(read -> Exprs.within(read, narrowed.of(read)))
                .reduce(Expr.TRUE, Exprs::and);
        Expr rest = Exprs.and(Simplifier.simplify(inRange, tested), Simplifier.simplify(condition, narrowed));
        if (!Exprs.is(rest, 0)) {
            found.add(new UsualEntry(
                    ending instanceof CompletionPlan.Retire retire ? retire : null,
                    bits,
                    tested,
                    rest,
                    narrowed.assuming(rest)));
        }
    }

    /** A look-up goes first, so that the checks need not repeat it. */
    private static Expr both(Expr path, Expr condition) {
        return ExprTree.contains(condition, Expr.Serves.class::isInstance)
                ? Exprs.and(condition, path)
                : Exprs.and(path, condition);
    }

    static List<Expr.Read> reads(Expr condition) {
        return ExprTree.parts(condition)
                .flatMap(part -> part instanceof Expr.Read read ? Stream.of(read) : Stream.empty())
                .filter(read -> read.field().encoding().equals(Field.Encoding.PLAIN))
                .distinct()
                .toList();
    }

    /** What the condition leaves of each field's range. What is learnt of one field may narrow another. */
    private static Ranges narrow(Expr condition, List<Expr.Read> reads, Ranges declared) {
        Ranges ranges = declared;
        for (int round = 0; round <= reads.size(); round++) {
            Ranges before = ranges;
            Expr open = Simplifier.simplify(condition, before);
            Ranges assumed = before.assuming(open);
            for (Expr.Read read : reads) {
                ranges = ranges.with(read, possible(open, read, assumed.of(read)));
            }
            if (reads.stream()
                    .map(before::of)
                    .toList()
                    .equals(reads.stream().map(ranges::of).toList())) {
                break;
            }
        }
        return ranges;
    }

    /** The range without those of its ends for which the condition fails, whatever the other fields hold. */
    private static Range possible(Expr condition, Expr.Read read, Range range) {
        BigInteger min = range.min();
        BigInteger max = range.max();
        if (max.subtract(min).compareTo(BigInteger.valueOf(MOST_TRIED)) >= 0) {
            return range;
        }
        while (min.compareTo(max) < 0 && fails(condition, read, min)) {
            min = min.add(BigInteger.ONE);
        }
        while (min.compareTo(max) < 0 && fails(condition, read, max)) {
            max = max.subtract(BigInteger.ONE);
        }
        return new Range(min, max);
    }

    private static boolean fails(Expr condition, Expr.Read read, BigInteger value) {
        Eval eval = new Eval(input -> input.equals(read) ? value : null, new Eval.Observer() {});
        return Boolean.FALSE.equals(eval.holds(condition));
    }
}
