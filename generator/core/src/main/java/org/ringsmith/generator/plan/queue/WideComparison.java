package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;

/**
 * Compares a value of which it is not known whether its 64 bits are signed: a choice between the two, or a sum that only a
 * later {@code require} bounds. Its sign follows from its parts.
 */
public final class WideComparison {
    private WideComparison() {}

    /** The same comparison, in which every side fits 64 bits. */
    public static Expr of(Operator comparison, Expr left, Expr right, Ranges ranges) {
        Expr rightNegative = isNegative(right, ranges);
        Expr alike = Exprs.binary(comparison, bits(left), bits(right));
        Expr less = Exprs.literal(Eval.apply(comparison, BigInteger.ZERO, BigInteger.ONE));
        Expr greater = Exprs.literal(Eval.apply(comparison, BigInteger.ONE, BigInteger.ZERO));
        return Simplifier.chooseTruth(
                isNegative(left, ranges),
                Simplifier.chooseTruth(rightNegative, alike, less),
                Simplifier.chooseTruth(rightNegative, greater, alike));
    }

    private static Expr bits(Expr value) {
        return Exprs.slice(value, Long.SIZE - 1, 0);
    }

    private static Expr isNegative(Expr value, Ranges ranges) {
        Range range = ranges.of(value);
        if (range.min().signum() >= 0 || range.max().signum() < 0) {
            return Exprs.bool(range.max().signum() < 0);
        }
        if (Range.I64.contains(range)) {
            return Exprs.binary(Operator.LESS, value, Expr.FALSE);
        }
        return switch (value) {
            case Expr.Checked checked -> isNegative(checked.operand(), ranges);
            case Expr.Conditional choice ->
                Simplifier.chooseTruth(
                        choice.condition(), isNegative(choice.then(), ranges), isNegative(choice.otherwise(), ranges));
            case Binary binary -> isNegative(binary.operator(), binary.left(), binary.right(), ranges);
            default -> throw new IllegalStateException("no sign for " + value);
        };
    }

    private static Expr isNegative(Operator operator, Expr a, Expr b, Ranges ranges) {
        Expr first = isNegative(a, ranges);
        Expr second = isNegative(b, ranges);
        return switch (operator) {
            case ADD ->
                Simplifier.chooseTruth(first, Exprs.or(second, outweighs(a, b)), Exprs.and(second, outweighs(b, a)));
            case SUBTRACT -> of(Operator.LESS, a, b, ranges);
            case MULTIPLY -> Exprs.and(differ(first, second), Exprs.and(isNonZero(a), isNonZero(b)));
            case MIN, BIT_OR -> Exprs.or(first, second);
            case MAX, BIT_AND -> Exprs.and(first, second);
            case BIT_XOR -> differ(first, second);
            default -> Expr.FALSE;
        };
    }

    private static Expr outweighs(Expr negative, Expr other) {
        return Exprs.binary(Operator.LESS, bits(other), bits(Exprs.binary(Operator.SUBTRACT, Expr.FALSE, negative)));
    }

    private static Expr differ(Expr first, Expr second) {
        return Simplifier.chooseTruth(first, Exprs.not(second), second);
    }

    private static Expr isNonZero(Expr value) {
        return Exprs.binary(Operator.NOT_EQUAL, bits(value), Expr.FALSE);
    }
}
