package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.UnaryExpr;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Lowers unary and binary operators. */
final class Operators {
    private static final Map<String, Operator> BY_SIGN =
            Stream.of(Operator.values()).collect(Collectors.toMap(ExprText::symbol, operator -> operator));

    /** The numbers that generated code can hold, as 64 bits and a sign that it works out where it has to. */
    private static final Range COMPUTABLE = Range.I64.union(Range.U64);

    private Operators() {}

    static Value unary(UnaryExpr node, Expected expected, Env env) {
        if (node.getOperator().equals("!")) {
            Expr operand = Expressions.condition(node.getOperand(), env);
            return operand == null ? new Value.Broken() : new Scalar(Exprs.not(operand), new ScalarType.Bool());
        }
        boolean complement = node.getOperator().equals("~");
        Expr operand = Expressions.number(node.getOperand(), complement ? expected.typeOnly() : Expected.NOTHING, env);
        if (operand == null) {
            return new Value.Broken();
        }
        Expr result = Exprs.binary(Operator.SUBTRACT, Exprs.literal(complement ? -1 : 0), operand);
        return withinWord(new Scalar(result, new ScalarType.Int()), node, expected, env);
    }

    static Value binary(BinaryExpr node, Expected expected, Env env) {
        Operator operator = BY_SIGN.get(node.getOperator());
        if (operator == null) {
            return shift(node, expected, env);
        }
        return switch (operator) {
            case AND, OR -> logical(operator, node, env);
            case BIT_AND, BIT_OR, BIT_XOR -> bitwise(operator, node, expected, env);
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER -> arithmetic(operator, node, expected, env);
            default -> comparison(operator, node, env);
        };
    }

    private static Value logical(Operator operator, BinaryExpr node, Env env) {
        Expr left = Expressions.condition(node.getLeft(), env);
        Env rest = left == null ? env.dead() : env.when(operator == Operator.AND ? left : Exprs.not(left));
        Expr right = Expressions.condition(node.getRight(), rest);
        if (left != null && Exprs.is(left, operator == Operator.AND ? 0 : 1)) {
            return new Scalar(left, new ScalarType.Bool());
        }
        return left == null || right == null
                ? new Value.Broken()
                : new Scalar(Exprs.binary(operator, left, right), new ScalarType.Bool());
    }

    private record Sides(Value left, Value right) {
        /** A bare name on either side may be a member of the other side's enum. */
        static Sides of(BinaryExpr node, Expected expected, Env env) {
            if (expected.type() == null && node.getLeft() instanceof NameExpr name && !Names.isKnown(name, env)) {
                Value right = Expressions.lower(node.getRight(), expected, env);
                return new Sides(Expressions.lower(name, Expected.like(right), env), right);
            }
            Value left = Expressions.lower(node.getLeft(), expected, env);
            Expected ofRight = expected.type() == null ? Expected.like(left) : expected;
            return new Sides(left, Expressions.lower(node.getRight(), ofRight, env));
        }
    }

    private static Value comparison(Operator operator, BinaryExpr node, Env env) {
        Sides sides = Sides.of(node, Expected.NOTHING, env);
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            Expr sameKind = sameKind(sides.left(), sides.right());
            sameKind = sameKind == null ? sameKind(sides.right(), sides.left()) : sameKind;
            if (sameKind != null) {
                return new Scalar(operator == Operator.EQUAL ? sameKind : Exprs.not(sameKind), new ScalarType.Bool());
            }
        }
        return combine(operator, sides, new ScalarType.Bool(), node, env);
    }

    private static @Nullable Expr sameKind(Value left, Value right) {
        if (!(left instanceof Scalar(Expr kind, ScalarType.Kind type))) {
            return null;
        }
        return switch (right) {
            case Value.Family family -> Exprs.oneOf(kind, family.kinds());
            case Scalar(Expr other, ScalarType.Kind otherType) -> Exprs.binary(Operator.EQUAL, kind, other);
            default -> null;
        };
    }

    private static Value bitwise(Operator operator, BinaryExpr node, Expected expected, Env env) {
        Sides sides = Sides.of(
                node,
                expected.type() instanceof ScalarType.Named || expected.unknown()
                        ? expected.typeOnly()
                        : Expected.NOTHING,
                env);
        ScalarType type = new ScalarType.Int();
        if (sides.left() instanceof Scalar a && sides.right() instanceof Scalar b) {
            if (a.type() instanceof ScalarType.Bool && b.type() instanceof ScalarType.Bool) {
                type = new ScalarType.Bool();
            } else if (a.type() instanceof ScalarType.Named named
                    && named.isFlags()
                    && (operator == Operator.BIT_AND || b.type() instanceof ScalarType.Named)) {
                type = named;
            }
        }
        Value result = combine(operator, sides, type, node, env);
        return result instanceof Scalar scalar ? withinWord(scalar, node, expected, env) : result;
    }

    private static Value arithmetic(Operator operator, BinaryExpr node, Expected expected, Env env) {
        boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
        Expected inner = expected.wraps() && !divides ? Expected.LOW_BITS : Expected.NOTHING;
        Sides sides = new Sides(
                Expressions.lower(node.getLeft(), inner, env), Expressions.lower(node.getRight(), inner, env));
        if (sides.left() instanceof Scalar a
                && sides.right() instanceof Scalar b
                && (a.type() instanceof ScalarType.Counter || b.type() instanceof ScalarType.Counter)) {
            return Counters.arithmetic(operator, a, b, node, env);
        }
        if (divides && sides.left() instanceof Scalar a && sides.right() instanceof Scalar b) {
            demandDivision(a.expr(), b.expr(), node.getLeft(), node.getRight(), env);
        }
        Value result = combine(operator, sides, new ScalarType.Int(), node, env);
        return result instanceof Scalar scalar ? withinWord(scalar, node, expected, env) : result;
    }

    private static Value combine(Operator operator, Sides sides, ScalarType type, BinaryExpr node, Env env) {
        if (sides.left() instanceof Value.Broken || sides.right() instanceof Value.Broken) {
            return new Value.Broken();
        }
        Expr left = Expressions.number(sides.left(), node.getLeft(), env);
        Expr right = Expressions.number(sides.right(), node.getRight(), env);
        if (left == null || right == null || mixes((Scalar) sides.left(), (Scalar) sides.right(), node, env)) {
            return new Value.Broken();
        }
        return new Scalar(Exprs.binary(operator, left, right), type);
    }

    /** A shift is exact too: a product or a quotient. */
    private static Value shift(BinaryExpr node, Expected expected, Env env) {
        boolean up = node.getOperator().equals("<<");
        Value operand =
                Expressions.lower(node.getLeft(), up && expected.wraps() ? Expected.LOW_BITS : Expected.NOTHING, env);
        Integer distance = Expressions.constant(node.getRight(), 0, Long.SIZE - 1, "a shift's distance", env);
        if (distance == null) {
            return new Value.Broken();
        }
        Expr factor = Exprs.literal(BigInteger.ONE.shiftLeft(distance));
        if (up && operand instanceof Scalar counter && counter.type() instanceof ScalarType.Counter) {
            return Counters.arithmetic(Operator.MULTIPLY, counter, new Scalar(factor, new ScalarType.Int()), node, env);
        }
        Expr left = Expressions.number(operand, node.getLeft(), env);
        if (left == null) {
            return new Value.Broken();
        }
        if (!up) {
            demandDivision(left, factor, node.getLeft(), node.getRight(), env);
        }
        Expr result = Exprs.binary(up ? Operator.MULTIPLY : Operator.DIVIDE, left, factor);
        return withinWord(new Scalar(result, new ScalarType.Int()), node, expected, env);
    }

    /** Reports values of two different enums, and says whether it did. */
    static boolean mixes(Scalar a, Scalar b, EObject node, Env env) {
        if (a.type() instanceof ScalarType.Named left
                && b.type() instanceof ScalarType.Named right
                && !left.isSame(right)) {
            env.fail(
                    QueueCode.MIXED_ENUMS,
                    node,
                    "this mixes %s with %s".formatted(left.describe(), right.describe()),
                    "translate one into the other with a map");
            return true;
        }
        return false;
    }

    static void demandDivision(Expr left, Expr right, EObject leftNode, EObject rightNode, Env env) {
        demandComputable(left, leftNode, env);
        demandComputable(right, rightNode, env);
        demandAtLeast(0, left, leftNode, "can be negative, and cannot be divided", env);
        demandAtLeast(1, right, rightNode, "can be less than 1, and nothing can be divided by it", env);
    }

    private static void demandAtLeast(int least, Expr value, EObject node, String fault, Env env) {
        env.demandInOrder(facts -> facts.of(value).min().compareTo(BigInteger.valueOf(least)) >= 0
                ? Optional.empty()
                : Optional.of(Finding.of(
                                QueueCode.BAD_DIVISION,
                                env.span(node),
                                "'" + env.reporter().text(node) + "' " + fault)
                        .withHelp("bound it by its type, an earlier 'require' or 'max'")));
    }

    /** Generated code computes in 64 bits, so no step may need more unless the rest is cut off anyway. */
    static Value withinWord(Scalar value, EObject node, Expected expected, Env env) {
        if (expected.wraps()
                && value.expr() instanceof Literal literal
                && !Range.exactly(literal.value()).isWord()) {
            return new Scalar(Exprs.slice(literal, Long.SIZE - 1, 0), new ScalarType.Int());
        }
        if (!expected.wraps()) {
            demandWidth(value.expr(), Range::isWord, node, env);
        }
        return value;
    }

    /** For a value that is passed on whole, which only a constant can make too wide. */
    static void demandComputable(Expr value, EObject node, Env env) {
        demandWidth(value, COMPUTABLE::contains, node, env);
    }

    private static void demandWidth(Expr value, Predicate<Range> fits, EObject node, Env env) {
        env.demand(facts -> {
            Range range = facts.ofParts(value);
            if (fits.test(range)) {
                return Optional.empty();
            }
            String text = env.reporter().text(node);
            return Optional.of(Finding.of(
                            QueueCode.TRUNCATION,
                            env.span(node),
                            "'%s' can take %s bits, but arithmetic has 64".formatted(text, range.bits()))
                    .withHelp("bound its parts with 'require', or let it wrap on purpose: (" + text + ")[63:0]"));
        });
    }
}
