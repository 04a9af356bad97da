package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr.Operator;

/**
 * What an expression comes to, on exact numbers: the one place that says what operators, slices, tables and refusals
 * mean. Null stands for a value that is unknown. An input may be unknown, and a refusal leaves its value unknown.
 */
public final class Eval {
    /** Is told of each decision whose operands are known. It may throw, to end the evaluation. */
    public interface Observer {
        /** A condition came out one way. */
        default void tested(Expr condition, boolean holds) {}

        /** A comparison, a minimum or a maximum weighed its sides. */
        default void compared(Expr.Binary binary, BigInteger left, BigInteger right) {}

        /** The subject equals the value at {@code index}, or none if that is -1. */
        default void matched(Expr.OneOf oneOf, int index) {}

        default void checked(Expr.Checked checked, boolean fits) {}

        /** What a literal stands for. */
        default BigInteger value(Expr.Literal literal) {
            return literal.value();
        }

        /** The table that a call of this one looks up in. */
        default Mapping table(Mapping called) {
            return called;
        }

        default void lookedUp(Expr.Lookup lookup, long[] keys, Optional<Mapping.Value> result) {}

        /** A {@link Expr.Checked} or {@link Expr.Lookup} refuses the request or the completion. */
        default void refuses(Expr part) {}

        /** Only inputs that something else refuses lead to this. The result is unknown. */
        default void dividedByZero() {}
    }

    private final Function<Expr, @Nullable BigInteger> inputs;
    private final Observer observer;
    private int unknownBranches;

    /** {@code inputs} answers for each part that comes from outside: a field, an operand, a list's item and the like. */
    public Eval(Function<Expr, @Nullable BigInteger> inputs, Observer observer) {
        this.inputs = inputs;
        this.observer = observer;
    }

    /** Null if the expression needs an input, refuses or divides by zero. */
    public static @Nullable BigInteger constant(Expr expr) {
        return new Eval(input -> null, new Observer() {}).value(expr);
    }

    public @Nullable BigInteger value(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> observer.value(literal);
            case Expr.Not not -> {
                Boolean operand = holds(not.operand());
                yield operand == null ? null : bit(!operand);
            }
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> oneOf(oneOf);
            case Expr.Conditional choice -> conditional(choice);
            case Expr.Slice slice -> {
                BigInteger operand = value(slice.operand());
                yield operand == null ? null : slice(operand, slice.high(), slice.low());
            }
            case Expr.Checked checked -> checked(checked);
            case Expr.Lookup lookup -> lookup(lookup);
            default -> inputs.apply(expr);
        };
    }

    public @Nullable Boolean holds(Expr condition) {
        BigInteger value = value(condition);
        if (value == null) {
            return null;
        }
        observer.tested(condition, value.signum() != 0);
        return value.signum() != 0;
    }

    /** Whether what is evaluated now is sure to be reached: no unknown condition leads to it. */
    public boolean isCertain() {
        return unknownBranches == 0;
    }

    /** Runs what an unknown condition may or may not reach. */
    public void perhaps(Runnable branches) {
        unknownBranches++;
        try {
            branches.run();
        } finally {
            unknownBranches--;
        }
    }

    private @Nullable BigInteger conditional(Expr.Conditional choice) {
        Boolean holds = holds(choice.condition());
        if (holds != null) {
            return value(holds ? choice.then() : choice.otherwise());
        }
        List<@Nullable BigInteger> both = new ArrayList<>();
        perhaps(() -> {
            both.add(value(choice.then()));
            both.add(value(choice.otherwise()));
        });
        return Objects.equals(both.get(0), both.get(1)) ? both.get(0) : null;
    }

    private @Nullable BigInteger binary(Expr.Binary binary) {
        Operator operator = binary.operator();
        if (operator == Operator.AND || operator == Operator.OR) {
            return logical(binary, operator == Operator.OR);
        }
        BigInteger left = value(binary.left());
        BigInteger right = value(binary.right());
        if (left == null || right == null) {
            return null;
        }
        if (Exprs.isComparison(operator) || operator == Operator.MIN || operator == Operator.MAX) {
            observer.compared(binary, left, right);
        }
        if (Exprs.isDivision(operator) && right.signum() == 0) {
            observer.dividedByZero();
            return null;
        }
        return apply(operator, left, right);
    }

    /** A side that is {@code deciding} settles the result. If the left does, the right is not evaluated. */
    private @Nullable BigInteger logical(Expr.Binary binary, boolean deciding) {
        Boolean left = holds(binary.left());
        if (left != null && left == deciding) {
            return bit(deciding);
        }
        Boolean right = holds(binary.right());
        return right != null && (left != null || right == deciding) ? bit(right) : null;
    }

    private @Nullable BigInteger oneOf(Expr.OneOf oneOf) {
        BigInteger subject = value(oneOf.subject());
        if (subject == null) {
            return null;
        }
        for (int i = 0; i < oneOf.values().size(); i++) {
            if (oneOf.values().get(i).value().equals(subject)) {
                observer.matched(oneOf, i);
                return bit(true);
            }
        }
        observer.matched(oneOf, -1);
        return bit(false);
    }

    private @Nullable BigInteger checked(Expr.Checked checked) {
        BigInteger operand = value(checked.operand());
        if (operand == null) {
            return null;
        }
        boolean fits = checked.range().contains(operand);
        observer.checked(checked, fits);
        return fits ? operand : refuse(checked);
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
        Optional<Mapping.Value> result = observer.table(lookup.mapping()).lookup(keys);
        observer.lookedUp(lookup, keys, result);
        return result.isPresent() ? result.get().exact(lookup.mapping().result()) : refuse(lookup);
    }

    private @Nullable BigInteger refuse(Expr part) {
        observer.refuses(part);
        return null;
    }

    /** The operator on exact numbers. A divisor is not zero. */
    public static BigInteger apply(Operator operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divide(b);
            case REMAINDER -> a.remainder(b);
            case UNITS -> a.add(b).subtract(BigInteger.ONE).divide(b);
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case POWER_OF_TWO ->
                BigInteger.ONE.shiftLeft(
                        a.max(b).max(BigInteger.ONE).subtract(BigInteger.ONE).bitLength());
            case BIT_AND, AND -> a.and(b);
            case BIT_OR, OR -> a.or(b);
            case BIT_XOR -> a.xor(b);
            case EQUAL -> bit(a.compareTo(b) == 0);
            case NOT_EQUAL -> bit(a.compareTo(b) != 0);
            case LESS -> bit(a.compareTo(b) < 0);
            case LESS_EQUAL -> bit(a.compareTo(b) <= 0);
            case GREATER -> bit(a.compareTo(b) > 0);
            case GREATER_EQUAL -> bit(a.compareTo(b) >= 0);
        };
    }

    public static BigInteger slice(BigInteger whole, int high, int low) {
        return whole.shiftRight(low).and(Range.unsigned(high - low + 1).max());
    }

    public static BigInteger bit(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
