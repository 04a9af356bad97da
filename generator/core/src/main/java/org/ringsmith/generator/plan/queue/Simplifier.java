package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Conditional;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.OneOf;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;

/**
 * Removes from an expression what the known ranges decide, and spells out its simple tables. The result never refuses: see
 * {@link Refusals} for that part.
 */
public final class Simplifier {
    private static final int LONGEST_CHAIN = 16;

    private Simplifier() {}

    public static Expr simplify(Expr expr, Ranges ranges) {
        if (expr instanceof Literal) {
            return expr;
        }
        Expr simpler = switch (expr) {
            // A list keeps its filters as they are written, so that it is one list wherever it is named.
            case Expr.Count count -> count;
            case Expr.Element element -> element;
            case Expr.Lookup lookup
            when Tables.isCalled(lookup) ->
                ExprTree.mapChildren(Tables.completed(lookup), argument -> simplify(argument, ranges));
            case Expr.Lookup lookup -> simplify(Tables.spelledOut(lookup), ranges);
            case Conditional choice -> conditional(choice, ranges);
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND || operator == Operator.OR -> logical(operator, left, right, ranges);
            default -> reduce(ExprTree.mapChildren(expr, child -> simplify(child, ranges)), ranges);
        };
        if (isLongChain(simpler)) {
            return simpler;
        }
        Range range = ranges.of(simpler);
        return range.isSingle() && !(simpler instanceof Literal) ? Exprs.literal(range.min()) : simpler;
    }

    /** Taking the range at each of its links would cost the cube of its length. */
    private static boolean isLongChain(Expr expr) {
        int links = 0;
        for (Expr rest = expr; rest instanceof Conditional choice; rest = choice.otherwise()) {
            links++;
        }
        return links > LONGEST_CHAIN;
    }

    private static Expr logical(Operator operator, Expr left, Expr right, Ranges ranges) {
        Expr first = simplify(left, ranges);
        Expr second = simplify(right, ranges.assuming(operator == Operator.AND ? first : Exprs.not(first)));
        return operator == Operator.AND ? Exprs.and(first, second) : or(first, second);
    }

    private static Expr conditional(Conditional choice, Ranges ranges) {
        Expr condition = simplify(choice.condition(), ranges);
        if (condition instanceof Literal) {
            return simplify(Exprs.is(condition, 0) ? choice.otherwise() : choice.then(), ranges);
        }
        return choose(
                condition,
                simplify(choice.then(), ranges.assuming(condition)),
                simplify(choice.otherwise(), ranges.assuming(Exprs.not(condition))));
    }

    private static Expr reduce(Expr expr, Ranges ranges) {
        return switch (expr) {
            case Expr.Slice(Expr operand, int high, int low)
            when low == 0 && Range.unsigned(high + 1).contains(ranges.of(operand)) -> operand;
            case Expr.Checked(Expr operand, Range range) when range.contains(ranges.of(operand)) -> operand;
            case Binary(Operator operator, Conditional choice, Literal literal)
            when Exprs.isComparison(operator) && hasLiteralArm(choice) ->
                simplify(intoArms(choice, arm -> Exprs.binary(operator, arm, literal)), ranges);
            case Binary(Operator operator, Expr truth, Literal zero)
            when operator == Operator.NOT_EQUAL && Exprs.is(zero, 0) && isTest(truth) -> truth;
            case OneOf(Conditional choice, List<Literal> values)
            when hasLiteralArm(choice) -> simplify(intoArms(choice, arm -> Exprs.oneOf(arm, values)), ranges);
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.MIN || operator == Operator.MAX -> {
                Range a = ranges.of(left);
                Range b = ranges.of(right);
                if (a.max().compareTo(b.min()) <= 0) {
                    yield operator == Operator.MIN ? left : right;
                }
                if (b.max().compareTo(a.min()) <= 0) {
                    yield operator == Operator.MIN ? right : left;
                }
                yield expr;
            }
            default -> expr;
        };
    }

    public static boolean isTest(Expr expr) {
        return expr instanceof OneOf
                || (expr instanceof Binary(Operator operator, Expr left, Expr right)
                        && (Exprs.isComparison(operator) || operator == Operator.AND || operator == Operator.OR));
    }

    private static boolean hasLiteralArm(Conditional choice) {
        return choice.then() instanceof Literal || choice.otherwise() instanceof Literal;
    }

    private static Expr intoArms(Expr expr, UnaryOperator<Expr> test) {
        return expr instanceof Conditional choice
                ? chooseTruth(choice.condition(), intoArms(choice.then(), test), intoArms(choice.otherwise(), test))
                : test.apply(expr);
    }

    /** A conditional whose arms are truths, as plain logic where one of them is constant. */
    public static Expr chooseTruth(Expr condition, Expr then, Expr otherwise) {
        if (then instanceof Literal) {
            if (!Exprs.is(then, 0)) {
                return or(condition, otherwise);
            }
            return areExclusive(condition, otherwise) ? otherwise : Exprs.and(Exprs.not(condition), otherwise);
        }
        if (otherwise instanceof Literal) {
            return Exprs.is(otherwise, 0) ? Exprs.and(condition, then) : or(Exprs.not(condition), then);
        }
        return Exprs.conditional(condition, then, otherwise);
    }

    /** A conditional, with neighbouring arms of the same value joined. */
    public static Expr choose(Expr condition, Expr then, Expr otherwise) {
        if (otherwise instanceof Conditional next && next.then().equals(then)) {
            return Exprs.conditional(or(condition, next.condition()), then, next.otherwise());
        }
        if (otherwise instanceof Conditional next
                && next.otherwise().equals(then)
                && areExclusive(condition, next.condition())) {
            return next;
        }
        return Exprs.conditional(condition, then, otherwise);
    }

    private static boolean areExclusive(Expr left, Expr right) {
        OneOf first = asOneOf(left);
        return first != null
                && Refusals.conjuncts(right)
                        .map(Simplifier::asOneOf)
                        .anyMatch(second -> second != null
                                && first.subject().equals(second.subject())
                                && Collections.disjoint(numbers(first), numbers(second)));
    }

    private static List<BigInteger> numbers(OneOf oneOf) {
        return oneOf.values().stream().map(Literal::value).toList();
    }

    private static Expr or(Expr left, Expr right) {
        OneOf first = asOneOf(left);
        OneOf second = asOneOf(right);
        if (first != null && second != null && first.subject().equals(second.subject())) {
            Map<BigInteger, Literal> values = new LinkedHashMap<>();
            Stream.concat(first.values().stream(), second.values().stream())
                    .forEach(value -> values.putIfAbsent(value.value(), value));
            return new OneOf(first.subject(), List.copyOf(values.values()));
        }
        Expr leading = right instanceof Binary(Operator operator, Expr head, Expr rest) && operator == Operator.OR
                ? head
                : right;
        return areExclusive(left, Exprs.not(leading)) ? right : Exprs.or(left, right);
    }

    public static @Nullable OneOf asOneOf(Expr condition) {
        return switch (condition) {
            case OneOf oneOf -> oneOf;
            case Binary(Operator operator, Expr subject, Literal value)
            when operator == Operator.EQUAL -> new OneOf(subject, List.of(value));
            default -> null;
        };
    }
}
