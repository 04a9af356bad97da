package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;

/** Proves that a value lies on the steps of a scaled field. */
public final class Multiples {
    private Multiples() {}

    /** Whether {@code value} is {@code bias} plus a multiple of {@code scale}. */
    public static boolean leaves(Expr value, long scale, long bias, Facts facts) {
        if (value instanceof Expr.Conditional choice) {
            return leaves(choice.then(), scale, bias, facts.assuming(choice.condition()))
                    && leaves(choice.otherwise(), scale, bias, facts.assuming(Exprs.not(choice.condition())));
        }
        BigInteger step = BigInteger.valueOf(scale).abs();
        BigInteger remainder = remainder(value, step, facts);
        return !facts.isPossible() || BigInteger.valueOf(bias).mod(step).equals(remainder);
    }

    /** The condition that a value, which is not negative, is a multiple. */
    public static Expr test(Expr value, long scale) {
        return Exprs.binary(
                Operator.EQUAL, Exprs.binary(Operator.REMAINDER, value, Exprs.literal(scale)), Exprs.literal(0));
    }

    private static @Nullable BigInteger remainder(Expr value, BigInteger step, Facts facts) {
        Range whole = facts.of(value);
        Range stated = facts.of(Exprs.binary(Operator.REMAINDER, value, Exprs.literal(step)));
        if (whole.isSingle() || (stated.isSingle() && whole.min().signum() >= 0)) {
            return (whole.isSingle() ? whole : stated).min().mod(step);
        }
        if (!(value instanceof Expr.Binary(Operator operator, Expr left, Expr right))) {
            return null;
        }
        BigInteger a = remainder(left, step, facts);
        BigInteger b = remainder(right, step, facts);
        boolean eitherIsMultiple = BigInteger.ZERO.equals(a) || BigInteger.ZERO.equals(b);
        if (eitherIsMultiple
                && (operator == Operator.MULTIPLY || (operator == Operator.BIT_AND && step.bitCount() == 1))) {
            return BigInteger.ZERO;
        }
        if (a == null || b == null) {
            return null;
        }
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY -> Eval.apply(operator, a, b).mod(step);
            case MIN, MAX -> a.equals(b) ? a : null;
            default -> null;
        };
    }
}
