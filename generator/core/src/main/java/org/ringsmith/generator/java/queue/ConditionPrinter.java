package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.WideComparison;

/** Spells an expression as a Java {@code boolean}. */
final class ConditionPrinter {
    private final ExprPrinter printer;
    private final Ranges ranges;

    ConditionPrinter(ExprPrinter printer) {
        this.printer = printer;
        this.ranges = printer.ranges();
    }

    Code print(Expr expr) {
        Code leaf = printer.leaf(expr);
        if (leaf != null && leaf.type() == Type.BOOLEAN) {
            return leaf;
        }
        return switch (expr) {
            case Literal literal ->
                Code.atom(Type.BOOLEAN, "$L", literal.value().signum() != 0);
            case Expr.Not not -> negation(not.operand());
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> print(left).operate("&&", Binding.AND, given(left, right));
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR -> print(left).operate("||", Binding.OR, given(Exprs.not(left), right));
            case Binary binary
            when Simplifier.isTest(binary) -> comparison(binary.operator(), binary.left(), binary.right());
            case Expr.OneOf oneOf -> oneOf(oneOf, true);
            case Expr.Conditional choice
            when choice.then() instanceof Literal || choice.otherwise() instanceof Literal ->
                print(Simplifier.chooseTruth(choice.condition(), choice.then(), choice.otherwise()));
            case Expr.Conditional choice ->
                ExprPrinter.ternary(
                        print(choice.condition()),
                        given(choice.condition(), choice.then()),
                        given(Exprs.not(choice.condition()), choice.otherwise()));
            default -> comparison(Operator.NOT_EQUAL, expr, Expr.FALSE);
        };
    }

    private Code given(Expr assumption, Expr condition) {
        return printer.knowing(ranges.assuming(assumption)).bool(condition);
    }

    private Code negation(Expr operand) {
        Code leaf = printer.leaf(operand);
        if (leaf != null && leaf.type() == Type.BOOLEAN) {
            return Code.of(Type.BOOLEAN, Binding.UNARY, "!$L", leaf.atLeast(Binding.UNARY));
        }
        return switch (operand) {
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND || operator == Operator.OR ->
                print(new Binary(
                        operator == Operator.AND ? Operator.OR : Operator.AND, Exprs.not(left), Exprs.not(right)));
            case Expr.Conditional choice ->
                print(new Expr.Conditional(
                        choice.condition(), Exprs.not(choice.then()), Exprs.not(choice.otherwise())));
            case Expr.OneOf oneOf -> oneOf(oneOf, false);
            default -> comparison(Operator.EQUAL, operand, Expr.FALSE);
        };
    }

    private Code comparison(Operator operator, Expr left, Expr right) {
        Range a = ranges.of(left);
        Range b = ranges.of(right);
        if (!a.isWord() || !b.isWord()) {
            return print(printer.simplify(WideComparison.of(operator, left, right, ranges)));
        }
        Code first = printer.number(left);
        Code second = printer.number(right);
        String symbol = ExprText.symbol(operator);
        if (left instanceof Literal && !(right instanceof Literal)) {
            return comparison(mirrored(operator), right, left);
        }
        if ((left instanceof Expr.Phase || right instanceof Expr.Phase)
                && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)
                && Range.unsigned(1).contains(a.union(b))) {
            // One mask serves both bits.
            return first.lowBits(1)
                    .operate("^", Binding.BITS, second.lowBits(1).asInt())
                    .operate("&", Binding.BITS, Code.number(1))
                    .operate(symbol, Binding.COMPARISON, Code.number(0));
        }
        if (Exprs.is(right, 0) && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)) {
            // An unsigned int is zero whatever its sign.
            Code tested = a.bits() == Integer.SIZE && a.min().signum() >= 0 ? first.asInt() : first;
            return tested.operate(symbol, Binding.COMPARISON, second);
        }
        if (ExprPrinter.JAVA_LONG.contains(a.union(b))) {
            return first.operate(symbol, Binding.COMPARISON, second);
        }
        Code unsigned = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL
                ? first.operate(symbol, Binding.COMPARISON, second)
                : Code.atom(Type.INT, "$T.compareUnsigned($L, $L)", Long.class, first, second)
                        .operate(symbol, Binding.COMPARISON, Code.number(0));
        if (a.min().signum() >= 0 && b.min().signum() >= 0) {
            return unsigned;
        }
        // One side may be negative and the other past 2^63, so their bits alone do not tell.
        boolean leftSigned = a.min().signum() < 0;
        BigInteger ifNegative = leftSigned
                ? Exprs.apply(operator, BigInteger.ZERO, BigInteger.ONE)
                : Exprs.apply(operator, BigInteger.ONE, BigInteger.ZERO);
        Code signed = leftSigned ? first : second;
        return ifNegative.signum() != 0
                ? signed.operate("<", Binding.COMPARISON, Code.number(0)).operate("||", Binding.OR, unsigned)
                : signed.operate(">=", Binding.COMPARISON, Code.number(0)).operate("&&", Binding.AND, unsigned);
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

    private Code oneOf(Expr.OneOf oneOf, boolean wanted) {
        Expr subject = oneOf.subject();
        Range range = ranges.of(subject);
        List<Literal> values = oneOf.values().stream()
                .filter(value -> range.contains(value.value()))
                .sorted(Comparator.comparing(Literal::value))
                .toList();
        List<Expr> runs = runs(subject, values);
        if (runs.size() > 2
                && range.min().signum() >= 0
                && values.getLast().value().bitLength() <= 6) {
            long set = values.stream()
                    .mapToLong(value -> 1L << value.value().intValue())
                    .reduce(0, (x, y) -> x | y);
            String names = values.stream().map(ExprText::of).collect(Collectors.joining(", "));
            Code member = Code.bits(set, Type.LONG)
                    .operate(">>>", Binding.SHIFT, printer.number(subject))
                    .operate("&", Binding.BITS, Code.number(1))
                    .operate(wanted ? "!=" : "==", Binding.COMPARISON, Code.number(0))
                    .commented(names.length() <= 60 ? names : "the set of " + values.size() + " codes");
            Expr small = printer.simplify(Exprs.binary(Operator.LESS, subject, Exprs.literal(Long.SIZE)));
            if (Exprs.is(small, 1)) {
                return member;
            }
            return wanted
                    ? print(small).operate("&&", Binding.AND, member)
                    : print(Exprs.not(small)).operate("||", Binding.OR, member);
        }
        Expr any = runs.stream().reduce(Expr.FALSE, Exprs::or);
        return print(wanted ? any : Exprs.not(any));
    }

    /** A test for each value, or for each run of three or more that follow one another. */
    private List<Expr> runs(Expr subject, List<Literal> values) {
        List<Expr> tests = new ArrayList<>();
        int start = 0;
        while (start < values.size()) {
            int end = start;
            while (end + 1 < values.size()
                    && values.get(end + 1)
                            .value()
                            .equals(values.get(end).value().add(BigInteger.ONE))) {
                end++;
            }
            if (end - start < 2) {
                end = start;
                tests.add(new Binary(Operator.EQUAL, subject, values.get(start)));
            } else {
                tests.add(printer.simplify(Exprs.and(
                        new Binary(Operator.GREATER_EQUAL, subject, values.get(start)),
                        new Binary(Operator.LESS_EQUAL, subject, values.get(end)))));
            }
            start = end + 1;
        }
        return tests;
    }
}
