package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Checked;
import org.ringsmith.dsl.model.queue.Expr.Conditional;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Lookup;
import org.ringsmith.dsl.model.queue.Expr.Not;
import org.ringsmith.dsl.model.queue.Expr.OneOf;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Slice;

/** Builds expressions, folding what is constant. Folding never drops a part that could refuse. */
public final class Exprs {
    private Exprs() {}

    public static Literal literal(long value) {
        return literal(BigInteger.valueOf(value));
    }

    public static Literal literal(BigInteger value) {
        return new Literal(value, "");
    }

    public static Literal literal(Mapping.Value value, ValueType type) {
        return new Literal(value.exact(type), value.name());
    }

    public static Literal bool(boolean value) {
        return value ? Expr.TRUE : Expr.FALSE;
    }

    /** Whether the expression is the literal {@code value}. */
    public static boolean is(Expr expr, long value) {
        return expr instanceof Literal literal && literal.value().equals(BigInteger.valueOf(value));
    }

    public static Expr not(Expr operand) {
        return switch (operand) {
            case Literal literal -> folded(new Not(literal));
            case Not not -> not.operand();
            case Binary(Operator operator, Expr left, Expr right)
            when isComparison(operator) -> new Binary(negated(operator), left, right);
            default -> new Not(operand);
        };
    }

    public static Expr and(Expr left, Expr right) {
        return binary(Operator.AND, left, right);
    }

    public static Expr or(Expr left, Expr right) {
        return binary(Operator.OR, left, right);
    }

    public static Expr add(Expr left, Expr right) {
        return binary(Operator.ADD, left, right);
    }

    public static Expr multiply(Expr left, Expr right) {
        return binary(Operator.MULTIPLY, left, right);
    }

    public static Expr within(Expr value, Range range) {
        return and(
                binary(Operator.GREATER_EQUAL, value, literal(range.min())),
                binary(Operator.LESS_EQUAL, value, literal(range.max())));
    }

    public static Expr binary(Operator operator, Expr left, Expr right) {
        if (left instanceof Literal && right instanceof Literal) {
            return folded(new Binary(operator, left, right));
        }
        Expr simpler = switch (operator) {
            case ADD, BIT_OR, BIT_XOR -> withIdentity(0, left, right);
            case SUBTRACT -> is(right, 0) ? left : null;
            case MULTIPLY, AND -> withAbsorber(0, 1, left, right);
            case OR -> withAbsorber(1, 0, left, right);
            case DIVIDE, UNITS -> is(right, 1) ? left : null;
            default -> null;
        };
        if (simpler == null && operator == Operator.AND && is(left, 0)) {
            return Expr.FALSE;
        }
        if (simpler == null && operator == Operator.OR && is(left, 1)) {
            return Expr.TRUE;
        }
        return simpler != null ? simpler : new Binary(operator, left, right);
    }

    /** The value of an expression over literals. One that refuses or divides by zero stays as it is. */
    private static Expr folded(Expr expr) {
        BigInteger value = Eval.constant(expr);
        return value == null ? expr : literal(value);
    }

    public static boolean isDivision(Operator operator) {
        return operator == Operator.DIVIDE || operator == Operator.REMAINDER || operator == Operator.UNITS;
    }

    private static @Nullable Expr withIdentity(long identity, Expr left, Expr right) {
        if (is(left, identity)) {
            return right;
        }
        return is(right, identity) ? left : null;
    }

    private static @Nullable Expr withAbsorber(long absorber, long identity, Expr left, Expr right) {
        if ((is(left, absorber) && !canRefuse(right)) || (is(right, absorber) && !canRefuse(left))) {
            return literal(absorber);
        }
        return withIdentity(identity, left, right);
    }

    public static boolean isComparison(Operator operator) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> true;
            default -> false;
        };
    }

    /** The comparison that holds exactly when this one does not. */
    public static Operator negated(Operator comparison) {
        return switch (comparison) {
            case EQUAL -> Operator.NOT_EQUAL;
            case NOT_EQUAL -> Operator.EQUAL;
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.LESS;
            default -> throw new IllegalArgumentException(comparison + " is no comparison");
        };
    }

    public static Expr oneOf(Expr subject, List<Literal> values) {
        if (subject instanceof Literal) {
            return folded(new OneOf(subject, values));
        }
        return values.isEmpty() && !canRefuse(subject) ? Expr.FALSE : new OneOf(subject, List.copyOf(values));
    }

    public static Expr conditional(Expr condition, Expr then, Expr otherwise) {
        if (condition instanceof Literal literal) {
            return literal.value().signum() != 0 ? then : otherwise;
        }
        if (!then.equals(otherwise) || canRefuse(condition)) {
            return new Conditional(condition, then, otherwise);
        }
        // A copy, as Sites knows by identity that one side came from a map.
        return then instanceof Literal same ? new Literal(same.value(), same.symbol()) : then;
    }

    public static Expr slice(Expr operand, int high, int low) {
        Slice slice = new Slice(operand, high, low);
        return operand instanceof Literal ? folded(slice) : slice;
    }

    public static Expr checked(Expr operand, Range range) {
        Checked checked = new Checked(operand, range);
        return operand instanceof Literal && Eval.constant(checked) != null ? operand : checked;
    }

    /** With literal arguments that the table refuses, this stays a {@link Lookup}. */
    public static Expr lookup(Mapping mapping, List<Expr> arguments) {
        if (arguments.stream().allMatch(Literal.class::isInstance)) {
            long[] keys = arguments.stream()
                    .mapToLong(argument -> ((Literal) argument).value().longValue())
                    .toArray();
            Optional<Mapping.Value> value = mapping.lookup(keys);
            if (value.isPresent()) {
                return literal(value.get(), mapping.result());
            }
        }
        return new Lookup(mapping, List.copyOf(arguments));
    }

    /** Whether evaluating it might refuse the request or the completion. */
    public static boolean canRefuse(Expr expr) {
        return ExprTree.contains(
                expr,
                part -> part instanceof Checked
                        || part instanceof Expr.Element
                        || (part instanceof Lookup lookup && !isTotal(lookup.mapping())));
    }

    /** Whether the table has a value even for codes that its keys' enums do not name. */
    public static boolean isTotal(Mapping mapping) {
        return mapping.rows().stream().allMatch(row -> row.result() != null)
                && mapping.rows().stream()
                        .anyMatch(row -> row.patterns().stream().allMatch(Mapping.Pattern::isWildcard));
    }
}
