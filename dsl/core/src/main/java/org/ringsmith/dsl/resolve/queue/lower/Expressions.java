package org.ringsmith.dsl.resolve.queue.lower;

import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.BoolExpr;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.ConditionalExpr;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.IndexExpr;
import org.ringsmith.dsl.grammar.wqe.InvalidExpr;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.NumberExpr;
import org.ringsmith.dsl.grammar.wqe.ParenExpr;
import org.ringsmith.dsl.grammar.wqe.UnaryExpr;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers expressions. */
public final class Expressions {
    private Expressions() {}

    static Value lower(Expression node, Expected expected, Env env) {
        Budget budget = env.reporter().budget();
        budget.enter(node);
        Value value = switch (node) {
            case NumberExpr number ->
                env.reporter()
                        .number(number)
                        .map(n -> Operators.withinWord(
                                new Scalar(Exprs.literal(n), new ScalarType.Int()), node, expected, env))
                        .orElse(new Value.Broken());
            case BoolExpr bool -> new Scalar(Exprs.bool(bool.isValue()), new ScalarType.Bool());
            case InvalidExpr invalid -> Calls.invalid(invalid, expected, env);
            case ParenExpr paren -> lower(paren.getInner(), expected, env);
            case NameExpr name -> Names.lookUp(name, expected, env);
            case MemberExpr member -> Members.select(member, env);
            case IndexExpr index -> index(index, env);
            case CallExpr call -> Calls.call(call, expected, env);
            case UnaryExpr unary -> Operators.unary(unary, expected, env);
            case BinaryExpr binary when binary.getOperator().equals("??") -> fallback(binary, expected, env);
            case BinaryExpr binary -> Operators.binary(binary, expected, env);
            case ConditionalExpr conditional -> conditional(conditional, expected, env);
            default -> new Value.Broken();
        };
        if (value instanceof Scalar scalar && !(node instanceof NameExpr || node instanceof ParenExpr)) {
            budget.measure(scalar.expr(), node);
        }
        // An operand that several kinds declare is kept in 64 bits, without its sign.
        if (value instanceof Scalar scalar
                && scalar.expr() instanceof Expr.Input input
                && !input.range().isWord()) {
            Operators.withinWord(scalar, node, expected, env);
        }
        if (env.inquiry().isAsking()) {
            Fittings.judge(node, expected, env);
        }
        budget.leave();
        return value;
    }

    /** A single value; null once the fault is reported. */
    public static @Nullable Scalar scalar(Expression node, Expected expected, Env env) {
        return scalar(lower(node, expected, env), node, env);
    }

    static @Nullable Scalar scalar(Value value, EObject node, Env env) {
        if (value instanceof Scalar scalar) {
            return scalar;
        }
        reject(value, "a single value", node, env);
        return null;
    }

    /** Reports that the value is not what its place needs. */
    static Value reject(Value value, String needed, EObject node, Env env) {
        if (value instanceof Value.Absent(String operand)) {
            env.hold(Finding.of(
                            QueueCode.MISSING_OPERAND, env.span(node), "the request has no operand '" + operand + "'")
                    .withHelp("ask 'has(" + operand + ")' first, or give a value in its place with '??'"));
        } else if (!(value instanceof Value.Broken)) {
            env.fail(
                    CoreCode.TYPE_MISMATCH,
                    node,
                    "'%s' is %s, but %s is needed here".formatted(Syntax.text(node), value.describe(), needed),
                    value instanceof Value.CounterOf
                            ? "its value before a request is '%1$s.index', and after it '%1$s.next'"
                                    .formatted(Syntax.text(node))
                            : "");
        }
        env.markGap();
        return new Value.Broken();
    }

    /** A value that arithmetic can use: no counter and no kind of request. */
    public static @Nullable Expr number(Expression node, Expected expected, Env env) {
        return number(lower(node, expected, env), node, env);
    }

    static @Nullable Expr number(Value value, EObject node, Env env) {
        Scalar scalar = scalar(value, node, env);
        if (scalar == null) {
            return null;
        }
        if (scalar.type() instanceof ScalarType.Counter) {
            Counters.misuse(node, env);
            return null;
        }
        if (scalar.type() instanceof ScalarType.Kind) {
            reject(scalar, "a number", node, env);
            return null;
        }
        return scalar.expr();
    }

    /** A bool, or a number of one bit. */
    public static @Nullable Expr condition(Expression node, Env env) {
        if (node instanceof NameExpr name) {
            env.inquiry().expect(name.getName(), new ValueType.Bool());
        }
        Value value = lower(node, Expected.NOTHING, env);
        if (value instanceof Scalar scalar && isBool(scalar, env)) {
            return scalar.expr();
        }
        reject(value, "a bool", node, env);
        return null;
    }

    static boolean isBool(Scalar scalar, Env env) {
        return scalar.type() instanceof ScalarType.Bool
                || (scalar.type() instanceof ScalarType.Int
                        && Range.BIT.contains(env.body().facts.of(scalar.expr())));
    }

    /** A constant within the bounds. */
    public static @Nullable Integer constant(Expression node, int least, int most, String what, Env env) {
        Expr value = number(node, Expected.NOTHING, env);
        if (value instanceof Literal literal && Range.of(least, most).contains(literal.value())) {
            return literal.value().intValueExact();
        }
        if (value instanceof Literal literal) {
            env.fail(
                    CoreCode.OUT_OF_RANGE,
                    node,
                    "%s must be from %s to %s, not %s".formatted(what, least, most, literal.value()));
        } else if (value != null) {
            env.fail(CoreCode.BAD_CONSTANT, node, what + " must be a constant");
        }
        return null;
    }

    /** Whether it reads nothing but constants and contexts. */
    static boolean isFixedAtCreation(Expr expr) {
        return !ExprTree.contains(expr, part -> switch (part) {
            case Expr.Input input -> input.source() != Source.CONTEXT && input.source() != Source.ENDED_CONTEXT;
            case Literal literal -> false;
            case Expr.Count count -> true;
            case Expr.Element element -> true;
            default -> ExprTree.children(part).isEmpty();
        });
    }

    private static Value fallback(BinaryExpr node, Expected expected, Env env) {
        Value left = lower(node.getLeft(), expected, env);
        boolean absent = left instanceof Value.Absent;
        Expected ofRight = expected.type() == null && !absent ? Expected.like(left) : expected;
        Value right = lower(node.getRight(), ofRight, absent ? env : env.dead());
        return absent ? right : left;
    }

    private static Value conditional(ConditionalExpr node, Expected expected, Env env) {
        Expr condition = condition(node.getCondition(), env);
        Env thenEnv = condition == null ? env.dead() : env.when(condition);
        Env elseEnv = condition == null ? env.dead() : env.when(Exprs.not(condition));
        Value then = lower(node.getWhenTrue(), expected, thenEnv);
        Expected ofElse = expected.type() == null && expected.range() == null && !expected.wraps()
                ? Expected.like(then)
                : expected;
        Value otherwise = lower(node.getWhenFalse(), ofElse, elseEnv);
        if (condition == null) {
            return new Value.Broken();
        }
        if (condition instanceof Literal) {
            return Exprs.is(condition, 0) ? otherwise : then;
        }
        number(then, node.getWhenTrue(), thenEnv);
        number(otherwise, node.getWhenFalse(), elseEnv);
        if (!(then instanceof Scalar a && otherwise instanceof Scalar b) || Operators.mixes(a, b, node, env)) {
            return new Value.Broken();
        }
        if (!expected.wraps()) {
            Operators.demandComputable(a.expr(), node.getWhenTrue(), thenEnv);
            Operators.demandComputable(b.expr(), node.getWhenFalse(), elseEnv);
        }
        return new Scalar(Exprs.conditional(condition, a.expr(), b.expr()), common(a, b));
    }

    private static ScalarType common(Scalar a, Scalar b) {
        if (a.type() instanceof ScalarType.Named named && named.isFlags() && Exprs.is(b.expr(), 0)) {
            return named;
        }
        if (b.type() instanceof ScalarType.Named named && named.isFlags() && Exprs.is(a.expr(), 0)) {
            return named;
        }
        boolean alike = a.type().getClass() == b.type().getClass();
        return alike && !(a.type() instanceof ScalarType.Counter) ? a.type() : new ScalarType.Int();
    }

    private static Value index(IndexExpr node, Env env) {
        Value target = lower(node.getTarget(), Expected.LOW_BITS, env);
        if (target instanceof Value.Listed list && node.getLow() == null) {
            return element(list, node, env);
        }
        boolean isScalar = target instanceof Scalar;
        int most = isScalar ? Long.SIZE - 1 : Integer.MAX_VALUE;
        Integer high = constant(node.getIndex(), 0, most, "a bit's number", env);
        Integer low = node.getLow() == null ? high : constant(node.getLow(), 0, most, "a bit's number", env);
        if (target instanceof Value.Absent) {
            return target;
        }
        if (!(target instanceof Scalar scalar) || scalar.type() instanceof ScalarType.Kind) {
            return reject(target, "a number", node.getTarget(), env);
        }
        if (high == null || low == null) {
            return new Value.Broken();
        }
        if (high < low) {
            return env.fail(
                    CoreCode.REVERSED_RANGE,
                    node,
                    "the high bit comes first: [%s:%s], not [%s:%s]".formatted(low, high, high, low));
        }
        return new Scalar(Exprs.slice(scalar.expr(), high, low), new ScalarType.Int());
    }

    private static Value element(Value.Listed list, IndexExpr node, Env env) {
        Integer index = constant(node.getIndex(), 0, Short.MAX_VALUE, "a place in a list", env);
        if (index == null) {
            return new Value.Broken();
        }
        if (list.content() != Value.Content.BYTES) {
            return list.element(index);
        }
        if (!(list.items() instanceof Items.Bytes)) {
            return env.fail(
                    QueueCode.UNSUPPORTED, node, "an inline byte is read from the whole list, as in 'data.bytes[3]'");
        }
        Expr isThere = Exprs.binary(Expr.Operator.GREATER, list.count(), Exprs.literal(index));
        Expr value = ((Scalar) list.element(index)).expr();
        return new Scalar(Exprs.conditional(isThere, value, Exprs.literal(0)), new ScalarType.Int());
    }
}
