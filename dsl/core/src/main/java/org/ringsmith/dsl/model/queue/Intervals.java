package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr.Operator;

/** The operators of expressions, on ranges. */
final class Intervals {
    private Intervals() {}

    static Range truth(boolean always, boolean never) {
        return Range.of(always ? 1 : 0, never && !always ? 0 : 1);
    }

    static Range apply(Operator operator, Range a, Range b) {
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY, MIN, MAX, POWER_OF_TWO, AND, OR -> corners(operator, a, b);
            case DIVIDE, UNITS -> corners(operator, a, positive(b));
            case REMAINDER -> remainder(a, positive(b));
            case BIT_AND, BIT_OR, BIT_XOR -> bitwise(operator, a, b);
            case EQUAL -> truth(a.isSingle() && a.equals(b), a.intersection(b).isEmpty());
            case NOT_EQUAL -> truth(a.intersection(b).isEmpty(), a.isSingle() && a.equals(b));
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> corners(operator, a, b);
        };
    }

    static Range slice(Range operand, int high, int low) {
        boolean whole = Range.unsigned(high + 1).contains(operand);
        return whole
                ? new Range(operand.min().shiftRight(low), operand.max().shiftRight(low))
                : Range.unsigned(high - low + 1);
    }

    /** Right for every operator that is monotonic in each operand. */
    private static Range corners(Operator operator, Range a, Range b) {
        return Range.exactly(Eval.apply(operator, a.min(), b.min()))
                .union(Range.exactly(Eval.apply(operator, a.min(), b.max())))
                .union(Range.exactly(Eval.apply(operator, a.max(), b.min())))
                .union(Range.exactly(Eval.apply(operator, a.max(), b.max())));
    }

    private static Range positive(Range divisor) {
        return new Range(divisor.min().max(BigInteger.ONE), divisor.max().max(BigInteger.ONE));
    }

    private static Range remainder(Range a, Range b) {
        if (a.isSingle() && b.isSingle()) {
            return Range.exactly(a.min().remainder(b.min()));
        }
        return new Range(BigInteger.ZERO, a.max().abs().min(b.max().subtract(BigInteger.ONE)));
    }

    private static Range bitwise(Operator operator, Range a, Range b) {
        if (a.isSingle() && b.isSingle()) {
            return Range.exactly(Eval.apply(operator, a.min(), b.min()));
        }
        Range both = a.union(b);
        if (operator == Operator.BIT_AND && (a.min().signum() < 0) != (b.min().signum() < 0)) {
            return new Range(BigInteger.ZERO, a.min().signum() < 0 ? b.max() : a.max());
        }
        if (both.min().signum() < 0) {
            return Range.signed(both.bits());
        }
        return operator == Operator.BIT_AND
                ? new Range(BigInteger.ZERO, a.max().min(b.max()))
                : Range.unsigned(both.bits());
    }
}
