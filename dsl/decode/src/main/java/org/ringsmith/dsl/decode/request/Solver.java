package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** Changes a guess so that an expression has a wanted value, by undoing one operator after another. */
final class Solver {
    private final Guess guess;

    /** A {@code require} says what is allowed, and nothing of how long a list is. */
    private boolean mayResize;

    Solver(Guess guess) {
        this.guess = guess;
    }

    /** What alone can give a field its value is pinned. */
    void read(Expr expr, BigInteger value) {
        mayResize = true;
        if (!solve(expr, value, true) && ExprTree.contains(expr, Solver::movesBits)) {
            flipBits(expr, value);
        }
    }

    boolean assume(Expr expr, BigInteger value) {
        mayResize = false;
        return solve(expr, value, false);
    }

    /** {@code sure} says that the expression can have had no other value. A failure changes nothing. */
    private boolean solve(Expr expr, BigInteger target, boolean sure) {
        if (!sure && target.equals(guess.attempt(expr))) {
            return true;
        }
        return attempt(expr, target, () -> undo(expr, target, sure)) || target.equals(guess.attempt(expr));
    }

    private boolean attempt(Expr expr, BigInteger target, Runnable change) {
        int mark = guess.changeCount();
        try {
            change.run();
            if (target.equals(guess.attempt(expr))) {
                return true;
            }
        } catch (Refused refused) {
            // As good as a wrong value.
        }
        guess.undoTo(mark);
        return false;
    }

    private void undo(Expr expr, BigInteger target, boolean sure) {
        Unknown unknown = guess.unknown(expr);
        if (unknown != null) {
            guess.set(unknown, target, sure ? Guess.ALL_BITS : BigInteger.ZERO);
            return;
        }
        switch (expr) {
            case Expr.Checked checked -> solve(checked.operand(), target, sure);
            case Expr.Not not -> solve(not.operand(), Eval.bit(target.signum() == 0), sure);
            case Expr.Slice slice -> slice(slice, target, sure);
            case Expr.Binary binary -> binary(binary, target, sure);
            case Expr.Conditional choice -> conditional(choice, target, sure);
            case Expr.Lookup lookup -> lookup(lookup, target);
            case Expr.OneOf oneOf ->
                tryEach(expr, target, oneOf.subject(), oneOf.values().stream().flatMap(value -> near(value.value())));
            case Expr.Count count -> count(count, target, sure);
            case Expr.PayloadLength length -> length(length, target);
            case Expr.RingValue(String ring, Expr.Property property)
            when property == Expr.Property.NEXT -> shift(new Expr.RingValue(ring, Expr.Property.INDEX), expr, target);
            default -> {}
        }
    }

    /** Moves a part by as much as the whole is off. */
    private void shift(Expr part, Expr whole, BigInteger target) {
        solve(part, guess.value(part).add(target).subtract(guess.value(whole)), false);
    }

    private void slice(Expr.Slice slice, BigInteger target, boolean sure) {
        BigInteger bits = Range.unsigned(slice.high() - slice.low() + 1).max().shiftLeft(slice.low());
        BigInteger whole = guess.value(slice.operand()).andNot(bits).or(target.shiftLeft(slice.low()));
        Unknown unknown = guess.unknown(slice.operand());
        if (unknown != null) {
            guess.set(unknown, whole, sure ? bits : BigInteger.ZERO);
        } else if (!target.equals(guess.attempt(slice))) {
            // A counter may have wrapped.
            tryEach(
                    slice,
                    target,
                    slice.operand(),
                    Stream.of(whole, whole.add(BigInteger.ONE.shiftLeft(slice.high() + 1))));
        }
    }

    private void binary(Expr.Binary binary, BigInteger target, boolean sure) {
        Expr left = binary.left();
        Expr right = binary.right();
        Expr.Operator operator = binary.operator();
        boolean bothDecided = operator == (target.signum() == 0 ? Expr.Operator.OR : Expr.Operator.AND);
        if (bothDecided) {
            solve(left, target, sure);
            solve(right, target, sure);
            return;
        }
        for (boolean onLeft : new boolean[] {true, false}) {
            Expr side = onLeft ? left : right;
            Expr other = onLeft ? right : left;
            BigInteger known = guess.attempt(other);
            if (known == null || side instanceof Expr.Literal) {
                continue;
            }
            boolean unique = sure && other instanceof Expr.Literal && isOneToOne(operator, known);
            if (!unique && target.equals(guess.attempt(binary))) {
                return;
            }
            for (BigInteger value : inverses(operator, target, known, onLeft).toList()) {
                if (attempt(binary, target, () -> solve(side, value, unique))) {
                    return;
                }
            }
        }
    }

    private static boolean isOneToOne(Expr.Operator operator, BigInteger constant) {
        return switch (operator) {
            case ADD, SUBTRACT, BIT_XOR -> true;
            case MULTIPLY -> constant.signum() != 0;
            default -> false;
        };
    }

    /** Values of one side that may give the target, beside the other side's. */
    private static Stream<BigInteger> inverses(
            Expr.Operator operator, BigInteger target, BigInteger other, boolean onLeft) {
        return switch (operator) {
            case ADD -> Stream.of(target.subtract(other));
            case SUBTRACT -> Stream.of(onLeft ? target.add(other) : other.subtract(target));
            case MULTIPLY -> other.signum() == 0 ? Stream.empty() : Stream.of(target.divide(other));
            case DIVIDE, UNITS -> onLeft ? Stream.of(target.multiply(other)) : Stream.empty();
            case REMAINDER -> Stream.of(onLeft ? target : BigInteger.ONE.shiftLeft(target.bitLength()));
            case BIT_XOR -> Stream.of(target.xor(other));
            case MIN, MAX, POWER_OF_TWO, BIT_AND, BIT_OR, AND, OR -> Stream.of(target);
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> near(other);
        };
    }

    private static Stream<BigInteger> near(BigInteger value) {
        return Stream.of(value, value.add(BigInteger.ONE), value.subtract(BigInteger.ONE));
    }

    private void tryEach(Expr whole, BigInteger target, Expr part, Stream<BigInteger> values) {
        for (BigInteger value : values.toList()) {
            if (target.equals(guess.attempt(whole)) || attempt(whole, target, () -> solve(part, value, false))) {
                return;
            }
        }
    }

    private void conditional(Expr.Conditional choice, BigInteger target, boolean sure) {
        boolean holds = guess.holds(choice.condition());
        boolean settled =
                unknowns(choice.condition()).allMatch(each -> each.role() == Unknown.Role.SHAPE || guess.isKnown(each));
        if (!attempt(
                choice, target, () -> solve(holds ? choice.then() : choice.otherwise(), target, sure && settled))) {
            solve(choice.condition(), Eval.bit(!holds), false);
            solve(holds ? choice.otherwise() : choice.then(), target, false);
        }
    }

    private void lookup(Expr.Lookup lookup, BigInteger target) {
        Mapping table = lookup.mapping();
        for (int i = 0; i < lookup.arguments().size(); i++) {
            Expr argument = lookup.arguments().get(i);
            ValueType type = table.keys().get(i).type();
            int key = i;
            Stream<BigInteger> keys = table.rows().stream()
                    .flatMap(row -> row.patterns().get(key).values().stream())
                    .flatMap(value -> near(value.exact(type)));
            tryEach(lookup, target, argument, argument instanceof Expr.Literal ? Stream.empty() : keys.distinct());
        }
    }

    /** The reader tries each number of buffers in turn, so only a field that holds that number changes it. */
    private void count(Expr.Count count, BigInteger target, boolean sure) {
        Items.Operand list = count.items().root();
        if (mayResize && (sure || list instanceof Items.Bytes)) {
            Unknown whole = Guess.count(list);
            BigInteger wanted = guess.get(whole).add(target).subtract(guess.value(count));
            guess.set(whole, wanted, sure && count.items().equals(list) ? Guess.ALL_BITS : BigInteger.ZERO);
        }
    }

    private void length(Expr.PayloadLength length, BigInteger target) {
        BigInteger lacking = target.subtract(guess.value(length));
        if (guess.get(Guess.inline(length.variable())).signum() != 0) {
            count(new Expr.Count(new Items.Bytes(length.variable())), target, false);
            return;
        }
        for (Valuation.Item sge : guess.items(new Items.Sges(length.variable())).reversed()) {
            Unknown own = Guess.item(sge, "length", Range.U32);
            if (guess.set(own, guess.get(own).add(lacking), BigInteger.ZERO)) {
                return;
            }
        }
    }

    private static boolean movesBits(Expr part) {
        return part instanceof Expr.Binary binary
                && switch (binary.operator()) {
                    case BIT_AND, BIT_OR, BIT_XOR, ADD, MULTIPLY -> true;
                    default -> false;
                };
    }

    /** For what only moves bits about, such as a big-endian field of an address handle: keeps each flip that comes closer. */
    private void flipBits(Expr expr, BigInteger target) {
        attempt(expr, target, () -> {
            for (Unknown unknown : unknowns(expr)
                    .filter(each -> each.role() != Unknown.Role.SHAPE)
                    .distinct()
                    .toList()) {
                for (int bit = 0; bit < unknown.type().range().bits(); bit++) {
                    int mark = guess.changeCount();
                    int before = distance(expr, target);
                    guess.set(unknown, guess.get(unknown).flipBit(bit), BigInteger.ZERO);
                    if (distance(expr, target) >= before) {
                        guess.undoTo(mark);
                    }
                }
            }
        });
    }

    private int distance(Expr expr, BigInteger target) {
        BigInteger value = guess.attempt(expr);
        return value == null ? Integer.MAX_VALUE : value.xor(target).bitCount();
    }

    /** Those outside the filters of lists. */
    Stream<Unknown> unknowns(Expr expr) {
        Unknown unknown = guess.unknown(expr);
        if (unknown != null || expr instanceof Expr.Count) {
            return Stream.ofNullable(unknown);
        }
        return ExprTree.children(expr).stream().flatMap(this::unknowns);
    }
}
