package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.plan.queue.Rewrites;
import org.ringsmith.generator.plan.queue.Tables;

/**
 * Solves {@code expr = value} for the unknowns in an expression, where plain steps backwards do it.
 *
 * @param isUnknown picks the leaves to solve for
 * @param isKnown picks the expressions that can be computed
 */
record Witnesses(Predicate<Expr> isUnknown, Predicate<Expr> isKnown) {

    /** Bits of an unknown. All its witnesses, joined by OR, give its value. */
    record Witness(Expr unknown, Expr bits) {}

    List<Witness> solve(Expr expr, Expr value) {
        if (isUnknown.test(expr)) {
            return List.of(new Witness(expr, value));
        }
        return switch (expr) {
            case Expr.Checked checked -> solve(checked.operand(), value);
            case Expr.Slice slice ->
                solve(slice.operand(), Exprs.multiply(value, Exprs.literal(BigInteger.ONE.shiftLeft(slice.low()))));
            case Expr.Not not -> solve(not.operand(), Exprs.binary(Operator.EQUAL, value, Expr.FALSE));
            case Binary binary
            when isConstant(binary.right()) -> undo(binary.operator(), binary.left(), binary.right(), value);
            case Binary(Operator operator, Expr left, Expr right)
            when isConstant(left) && operator == Operator.SUBTRACT -> solve(right, Exprs.binary(operator, left, value));
            case Binary(Operator operator, Expr left, Expr right)
            when isConstant(left) && operator != Operator.DIVIDE -> undo(operator, right, left, value);
            case Expr.Conditional(Expr condition, Literal then, Literal otherwise) ->
                solve(condition, Exprs.binary(Operator.EQUAL, value, then));
            case Expr.Conditional choice
            when isKnown.test(choice.condition()) ->
                Stream.concat(
                                when(choice.condition(), solve(choice.then(), value)),
                                when(Exprs.not(choice.condition()), solve(choice.otherwise(), value)))
                        .toList();
            // An unknown that is replaced when it has certain values: the replacement is a guess that encodes the same.
            case Expr.Conditional(Expr condition, Expr then, Expr otherwise)
            when isConstant(then) && holdsUnknownsOf(otherwise, condition) -> solve(otherwise, value);
            case Expr.Conditional(Expr condition, Expr then, Expr otherwise)
            when isConstant(otherwise) && holdsUnknownsOf(then, condition) -> solve(then, value);
            case Expr.Lookup lookup
            when lookup.arguments().size() == 1 && !Tables.isLong(lookup.mapping()) ->
                solve(lookup.arguments().getFirst(), keyOf(lookup.mapping(), value));
            case Expr.Lookup lookup when !Tables.isLong(lookup.mapping()) -> solveFlag(lookup, value);
            default -> List.of();
        };
    }

    /** Where all keys but one are literals, and that one is a truth. */
    private List<Witness> solveFlag(Expr.Lookup lookup, Expr value) {
        List<Expr> open = lookup.arguments().stream()
                .filter(argument -> !(argument instanceof Literal))
                .toList();
        if (open.size() != 1
                || !lookup.mapping()
                        .keys()
                        .get(lookup.arguments().indexOf(open.getFirst()))
                        .type()
                        .range()
                        .equals(Range.BIT)) {
            return List.of();
        }
        Expr unset = ExprTree.mapChildren(lookup, Rewrites.replacing(open.getFirst(), Expr.FALSE));
        return solve(
                open.getFirst(), unset instanceof Literal ? Exprs.binary(Operator.NOT_EQUAL, value, unset) : Expr.TRUE);
    }

    private boolean isConstant(Expr expr) {
        return isKnown.test(expr) && !ExprTree.contains(expr, isUnknown);
    }

    private boolean holdsUnknownsOf(Expr expr, Expr other) {
        return ExprTree.contains(other, isUnknown)
                && ExprTree.parts(other).filter(isUnknown).allMatch(part -> ExprTree.contains(expr, part::equals));
    }

    private List<Witness> undo(Operator operator, Expr operand, Expr constant, Expr value) {
        return switch (operator) {
            case ADD -> solve(operand, Exprs.binary(Operator.SUBTRACT, value, constant));
            case SUBTRACT -> solve(operand, Exprs.add(value, constant));
            case MULTIPLY ->
                solve(operand, Exprs.binary(Operator.DIVIDE, value, Exprs.binary(Operator.MAX, constant, Expr.TRUE)));
            case DIVIDE -> solve(operand, Exprs.multiply(value, constant));
            case BIT_XOR -> solve(operand, Exprs.binary(operator, value, constant));
            // The value in effect is all that a device can know, and it encodes to the same bits.
            case OR, BIT_OR, BIT_AND, MIN -> solve(operand, value);
            default -> List.of();
        };
    }

    private static Stream<Witness> when(Expr condition, List<Witness> witnesses) {
        return witnesses.stream()
                .map(w -> new Witness(w.unknown(), Exprs.conditional(condition, w.bits(), Expr.FALSE)));
    }

    /** The first key that the table maps to the value. */
    private static Expr keyOf(Mapping mapping, Expr value) {
        Expr key = Expr.FALSE;
        for (Mapping.Row row : mapping.rows().reversed()) {
            List<Literal> keys = Tables.keys(mapping, row, 0);
            if (row.result() != null && !keys.isEmpty()) {
                key = Exprs.conditional(
                        Exprs.oneOf(value, List.of(Exprs.literal(row.result(), mapping.result()))),
                        keys.getFirst(),
                        key);
            }
        }
        return key;
    }
}
