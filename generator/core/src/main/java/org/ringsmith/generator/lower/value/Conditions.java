package org.ringsmith.generator.lower.value;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.WideComparison;

/** Lowers an expression to a truth. */
final class Conditions {
    private final Values values;
    private final Ranges ranges;

    Conditions(Values values) {
        this.values = values;
        this.ranges = values.ranges();
    }

    Val of(Expr expr) {
        Val leaf = values.leaf(expr);
        if (leaf != null && leaf.type() == BOOL) {
            return leaf;
        }
        return switch (expr) {
            case Literal literal -> literal.value().signum() != 0 ? TRUE : FALSE;
            case Expr.Not not -> negation(not.operand());
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND ->
                of(left).with(Sign.BOTH, values.assuming(left).bool(right));
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR ->
                of(left).with(Sign.EITHER, values.assuming(Exprs.not(left)).bool(right));
            case Expr.Binary binary
            when Simplifier.isTest(binary) -> comparison(binary.operator(), binary.left(), binary.right());
            case Expr.OneOf oneOf -> oneOf(oneOf, true);
            case Expr.Conditional(Expr condition, Expr then, Expr otherwise) ->
                then instanceof Literal || otherwise instanceof Literal
                        ? of(Simplifier.chooseTruth(condition, then, otherwise))
                        : new Val.Select(
                                of(condition),
                                values.assuming(condition).bool(then),
                                values.assuming(Exprs.not(condition)).bool(otherwise));
            default -> comparison(Operator.NOT_EQUAL, expr, Expr.FALSE);
        };
    }

    private Val negation(Expr operand) {
        Val leaf = values.leaf(operand);
        if (leaf != null && leaf.type() == BOOL) {
            return new Val.Not(leaf);
        }
        return switch (operand) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND || operator == Operator.OR ->
                of(new Expr.Binary(
                        operator == Operator.AND ? Operator.OR : Operator.AND, Exprs.not(left), Exprs.not(right)));
            case Expr.Conditional choice ->
                of(new Expr.Conditional(choice.condition(), Exprs.not(choice.then()), Exprs.not(choice.otherwise())));
            case Expr.OneOf oneOf -> oneOf(oneOf, false);
            default -> comparison(Operator.EQUAL, operand, Expr.FALSE);
        };
    }

    private Val comparison(Operator operator, Expr left, Expr right) {
        if (left instanceof Literal && !(right instanceof Literal)) {
            return comparison(mirrored(operator), right, left);
        }
        Range a = ranges.of(left);
        Range b = ranges.of(right);
        if (!a.isWord() || !b.isWord()) {
            return of(values.simplify(WideComparison.of(operator, left, right, ranges)));
        }
        Sign sign = Values.sign(operator);
        boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
        Val first = values.number(left);
        Val second = values.number(right);
        if (equality && (left instanceof Expr.Phase || right instanceof Expr.Phase) && Range.BIT.contains(a.union(b))) {
            if (right instanceof Expr.Phase(boolean firstLap) && firstLap) {
                // The opposite test of the opposite bit is an instruction shorter.
                return comparison(Exprs.negated(operator), left, new Expr.Phase(false));
            }
            // One mask serves both bits.
            return first.lowBits(1)
                    .with(Sign.XOR, second.lowBits(1).asInt())
                    .with(Sign.AND, 1)
                    .with(sign, 0);
        }
        if (equality && Exprs.is(right, 0)) {
            return zeroIfZero(left, first).with(sign, second);
        }
        if (Range.I64.contains(a.union(b))) {
            return first.with(sign, second);
        }
        Val unsigned = new Val.Binary(sign, !equality, first, second);
        if (a.min().signum() >= 0 && b.min().signum() >= 0) {
            return unsigned;
        }
        // One side may be negative and the other past 2^63, so their bits alone do not tell.
        boolean leftSigned = a.min().signum() < 0;
        BigInteger ifNegative = leftSigned
                ? Eval.apply(operator, BigInteger.ZERO, BigInteger.ONE)
                : Eval.apply(operator, BigInteger.ONE, BigInteger.ZERO);
        Val signed = leftSigned ? first : second;
        return ifNegative.signum() != 0
                ? signed.with(Sign.LESS, 0).with(Sign.EITHER, unsigned)
                : signed.with(Sign.GREATER_EQUAL, 0).with(Sign.BOTH, unsigned);
    }

    /** The cheapest value that is zero just when this one is. */
    private Val zeroIfZero(Expr expr, Val value) {
        SendFlag flag = SendFlag.of(expr);
        if (flag != null) {
            return flag.masked(values);
        }
        Range range = ranges.of(expr);
        return range.bits() == Integer.SIZE && range.min().signum() >= 0 ? value.asInt() : value;
    }

    private static Operator mirrored(Operator comparison) {
        return switch (comparison) {
            case LESS -> Operator.GREATER;
            case LESS_EQUAL -> Operator.GREATER_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_EQUAL -> Operator.LESS_EQUAL;
            default -> comparison;
        };
    }

    private Val oneOf(Expr.OneOf oneOf, boolean wanted) {
        Expr subject = oneOf.subject();
        Range range = ranges.of(subject);
        List<Literal> members = oneOf.values().stream()
                .filter(value -> range.contains(value.value()))
                .sorted(Comparator.comparing(Literal::value))
                .toList();
        List<Expr> runs = runs(subject, members);
        if (runs.size() <= 2
                || range.min().signum() < 0
                || members.getLast().value().bitLength() > 6) {
            Expr any = runs.stream().reduce(Expr.FALSE, Exprs::or);
            return of(wanted ? any : Exprs.not(any));
        }
        Val member = new Val.InSet(
                values.number(subject), members.stream().map(Values::literal).toList());
        Val test = wanted ? member : new Val.Not(member);
        Expr small = values.simplify(Exprs.binary(Operator.LESS, subject, Exprs.literal(Long.SIZE)));
        if (Exprs.is(small, 1)) {
            return test;
        }
        return wanted ? of(small).with(Sign.BOTH, test) : of(Exprs.not(small)).with(Sign.EITHER, test);
    }

    /** A test for each value, or for each run of three or more that follow one another. */
    private List<Expr> runs(Expr subject, List<Literal> members) {
        List<Expr> tests = new ArrayList<>();
        int start = 0;
        while (start < members.size()) {
            int end = start;
            while (end + 1 < members.size()
                    && members.get(end + 1)
                            .value()
                            .equals(members.get(end).value().add(BigInteger.ONE))) {
                end++;
            }
            if (end - start < 2) {
                end = start;
                tests.add(new Expr.Binary(Operator.EQUAL, subject, members.get(start)));
            } else {
                tests.add(values.simplify(Exprs.and(
                        new Expr.Binary(Operator.GREATER_EQUAL, subject, members.get(start)),
                        new Expr.Binary(Operator.LESS_EQUAL, subject, members.get(end)))));
            }
            start = end + 1;
        }
        return tests;
    }
}
