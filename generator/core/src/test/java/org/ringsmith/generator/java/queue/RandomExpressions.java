package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Ranges;

/**
 * Writes random expressions that the checks accept.
 *
 * @param numbers what they may read, beside the conditions {@code truths}
 */
record RandomExpressions(Samples samples, List<Term> numbers, List<String> truths, boolean mayRefuse) {
    private static final List<Operator> ARITHMETIC = List.of(
            Operator.ADD,
            Operator.SUBTRACT,
            Operator.MULTIPLY,
            Operator.DIVIDE,
            Operator.REMAINDER,
            Operator.UNITS,
            Operator.MIN,
            Operator.MAX,
            Operator.BIT_AND,
            Operator.BIT_OR,
            Operator.BIT_XOR);

    /** The maps that expressions call. */
    static final String MAPS = """
            const LEAST = -8
            const MINUS = -1
            map Narrow(k: u4) -> u8 { 0 -> 7  1 | 5 -> 200  2..4 -> 0  9 -> 31  else -> 3 }
            map Signed(k: i4) -> i16 { LEAST -> 300  MINUS -> -1  3 -> -20000  else -> 0 }
            map Wide(k: u64) -> u64 { 0 -> 0xffff_ffff_ffff_fffe  0xffff_ffff_ffff_ffff -> 1  1 -> 0x8000_0000  else -> 9 }
            map Pair(a: i4, b: u4) -> i8 { MINUS, _ -> -5  _, 0 -> 100  1..3, 15 -> 4  else -> -128 }
            map Partial(a: u4, b: u4) -> u4 { 15, 15 -> invalid  0, _ -> 15  _, 1 | 2 -> 6  else -> 1 }
            """;

    record Term(String text, Range range) {}

    RandomExpressions with(List<Term> more) {
        List<Term> all = new ArrayList<>(numbers);
        all.addAll(more);
        return new RandomExpressions(samples, all, truths, mayRefuse);
    }

    /** An expression whose values lie in the range. */
    String within(Range range) {
        Term term = number(samples.random().nextInt(4));
        boolean meets = !term.range().intersection(range).isEmpty();
        return mayRefuse && meets && samples.oneIn(12) ? "checked(" + term.text() + ")" : fit(term, range);
    }

    String fit(Term term, Range range) {
        if (range.contains(term.range())) {
            return term.text();
        }
        if (samples.oneIn(3) && fits(term.range().union(range))) {
            return "max(min(%s, %s), %s)".formatted(term.text(), range.max(), range.min());
        }
        int bits = range.max().subtract(range.min()).add(BigInteger.ONE).bitLength() - 1;
        return bits == 0 ? "(" + range.min() + ")" : "(%s[%d:0] + %s)".formatted(term.text(), bits - 1, range.min());
    }

    private static boolean fits(Range range) {
        return Range.U64.contains(range) || Range.signed(64).contains(range);
    }

    Term number(int depth) {
        if (depth == 0) {
            BigInteger constant = samples.in(samples.oneIn(4) ? Range.U64 : Range.of(-9, 70));
            return samples.oneIn(5) ? new Term("(" + constant + ")", Range.exactly(constant)) : samples.oneOf(numbers);
        }
        Term a = number(depth - 1);
        Term b = number(samples.random().nextInt(depth));
        Term term = switch (samples.random().nextInt(9)) {
            case 0 -> {
                int high = samples.random().nextInt(Math.min(a.range().bits() + 2, 64));
                int low = samples.random().nextInt(high + 1);
                yield new Term("%s[%d:%d]".formatted(a.text(), high, low), Range.unsigned(high - low + 1));
            }
            case 1, 2 ->
                new Term(
                        "(%s ? %s : %s)".formatted(truth(0), a.text(), b.text()),
                        a.range().union(b.range()));
            case 3 -> lookUp(a, b);
            default -> binary(samples.oneOf(ARITHMETIC), a, b);
        };
        return fits(term.range()) ? term : a;
    }

    private Term lookUp(Term a, Term b) {
        Range nibble = Range.unsigned(4);
        return switch (samples.random().nextInt(mayRefuse ? 5 : 4)) {
            case 0 -> new Term("Narrow(" + fit(a, nibble) + ")", Range.unsigned(8));
            case 1 -> new Term("Signed(" + fit(a, Range.signed(4)) + ")", Range.signed(16));
            case 2 -> new Term("Wide(" + fit(a, Range.U64) + ")", Range.U64);
            case 3 -> new Term("Pair(%s, %s)".formatted(fit(a, Range.signed(4)), fit(b, nibble)), Range.signed(8));
            default -> new Term("Partial(%s, %s)".formatted(fit(a, nibble), fit(b, nibble)), nibble);
        };
    }

    private Term binary(Operator operator, Term a, Term b) {
        boolean divides =
                List.of(Operator.DIVIDE, Operator.REMAINDER, Operator.UNITS).contains(operator);
        if (divides && (a.range().min().signum() < 0 || b.range().min().signum() <= 0)) {
            Range divisors = Range.of(1, 1L << samples.random().nextInt(40));
            return binary(
                    operator,
                    a.range().min().signum() < 0 ? new Term(fit(a, Range.U64), Range.U64) : a,
                    new Term(fit(b, divisors), divisors));
        }
        Range range = new Ranges(List.of())
                .of(new Expr.Binary(
                        operator,
                        new Expr.Named(Expr.Source.OPERAND, "a", a.range()),
                        new Expr.Named(Expr.Source.OPERAND, "b", b.range())));
        String symbol = ExprText.symbol(operator);
        String text = Character.isLetter(symbol.charAt(0))
                ? "%s(%s, %s)".formatted(symbol, a.text(), b.text())
                : "(%s %s %s)".formatted(a.text(), symbol, b.text());
        boolean wraps = operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY;
        return wraps && !fits(range) ? new Term(text + "[63:0]", Range.U64) : new Term(text, range);
    }

    String truth(int depth) {
        return switch (samples.random().nextInt(depth == 0 ? 3 : 6)) {
            case 0 -> samples.oneOf(truths);
            case 1, 2 -> {
                Term left = depth == 0 ? samples.oneOf(numbers) : number(depth);
                String right = samples.oneIn(2) ? number(0).text() : "(" + samples.in(left.range()) + ")";
                yield "(%s %s %s)"
                        .formatted(left.text(), samples.oneOf(List.of("==", "!=", "<", "<=", ">", ">=")), right);
            }
            case 3 -> "!" + truth(depth - 1);
            default -> "(%s %s %s)".formatted(truth(depth - 1), samples.oneIn(2) ? "&&" : "||", truth(depth - 1));
        };
    }
}
