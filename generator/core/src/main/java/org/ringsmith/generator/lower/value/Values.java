package org.ringsmith.generator.lower.value;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.Tables;

/** Lowers simplified expressions, in 32 or 64 bits and with the signs that their ranges need. */
public final class Values {
    public static final Range NARROW = Range.signed(Integer.SIZE);

    private final Leaves leaves;
    private final Ranges ranges;
    private final Set<Expr> powersOfTwo;

    /** What stands for an input, and for any other expression that is held in a variable. */
    @FunctionalInterface
    public interface Leaves {
        Leaves NONE = (expr, values) -> null;

        /** Null for an expression that should be taken apart. */
        @Nullable
        Val of(Expr expr, Values values);

        default Leaves or(Leaves others) {
            return (expr, values) -> {
                Val own = of(expr, values);
                return own != null ? own : others.of(expr, values);
            };
        }

        static Leaves of(Map<Expr, Val> known) {
            return (expr, values) -> known.get(expr);
        }
    }

    public Values(Leaves leaves, Ranges ranges, Set<Expr> powersOfTwo) {
        this.leaves = leaves;
        this.ranges = ranges;
        this.powersOfTwo = powersOfTwo;
    }

    /** Knows only the declared ranges. */
    public Values(Leaves leaves) {
        this(leaves, new Ranges(List.of()), Set.of());
    }

    public Values knowing(Ranges known) {
        return new Values(leaves, known, powersOfTwo);
    }

    public Values assuming(Expr condition) {
        return knowing(ranges.assuming(condition));
    }

    public Ranges ranges() {
        return ranges;
    }

    public Expr simplify(Expr expr) {
        return Simplifier.simplify(expr, ranges);
    }

    @Nullable
    Val leaf(Expr expr) {
        return expr instanceof Literal ? null : leaves.of(expr, this);
    }

    public Val bool(Expr expr) {
        return new Conditions(this).of(expr);
    }

    /** The number of an expression that is not yet simplified. */
    public Val simplest(Expr expr) {
        return number(simplify(expr));
    }

    public Val number(Expr expr) {
        Val leaf = leaf(expr);
        if (leaf != null) {
            return leaf.type() == BOOL ? oneOrZero(leaf) : leaf;
        }
        SendFlag flag = SendFlag.of(expr);
        if (flag != null) {
            return flag.at(0, false, this);
        }
        return switch (expr) {
            case Literal literal -> literal(literal);
            case Expr.Checked checked -> number(checked.operand());
            case Expr.Lookup lookup -> simplest(Tables.spelledOut(lookup));
            case Expr.Slice slice ->
                slice(number(slice.operand()), ranges.of(slice.operand()), slice.high(), slice.low());
            case Expr.Conditional choice -> conditional(choice);
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when (operator == Operator.AND || operator == Operator.OR) && isBit(left) && isBit(right) ->
                number(left).with(operator == Operator.AND ? Sign.AND : Sign.OR, number(right));
            case Expr.Binary binary when !Simplifier.isTest(binary) -> arithmetic(binary);
            case Expr.Binary test -> oneOrZero(bool(test));
            case Expr.Not not -> oneOrZero(bool(not));
            case Expr.OneOf oneOf -> oneOrZero(bool(oneOf));
            default -> throw new IllegalStateException(ExprText.of(expr) + " cannot be computed here");
        };
    }

    /** Whether it is at hand with no test. */
    public static boolean isBit(Expr expr) {
        return expr instanceof Expr.Input
                || (expr instanceof Expr.Slice slice && slice.operand() instanceof Expr.Input);
    }

    private static Val oneOrZero(Val truth) {
        return new Val.Select(truth, Val.number(1), Val.number(0));
    }

    public static Val.Const literal(Literal literal) {
        return Val.number(literal.value().longValue(), literal.symbol());
    }

    /** Bits of a value in that range, with no mask where the range leaves nothing to clear. */
    public static Val slice(Val whole, Range range, int high, int low) {
        Val source = whole.lowBits(high + 1);
        boolean clean = source.equals(whole) && Range.unsigned(high + 1).contains(range);
        if (high >= Integer.SIZE) {
            source = source.asLong();
        }
        int top = source.type() == I32 ? Integer.SIZE - 1 : Long.SIZE - 1;
        Val shifted = source.shiftedRight(low);
        return clean || (high == top && low > 0) ? shifted : shifted.unsigned(high - low + 1);
    }

    private Val arithmetic(Expr.Binary binary) {
        Val left = number(binary.left());
        Val right = number(binary.right());
        if (right.type() == I32 && !NARROW.contains(ranges.of(binary))) {
            left = left.asLong();
        }
        boolean signed = Range.I64.contains(ranges.of(binary.left()).union(ranges.of(binary.right())));
        return switch (binary.operator()) {
            case DIVIDE, REMAINDER -> divide(binary, left, right, signed);
            case UNITS -> number(roundingUp(binary.left(), binary.right()));
            case POWER_OF_TWO -> Service.POWER_OF_TWO.give(I64, left, right);
            case MIN, MAX -> signed ? left.with(sign(binary.operator()), right) : number(asChoice(binary));
            default -> left.with(sign(binary.operator()), right);
        };
    }

    /** The sign that means the same, where there is one. */
    static Sign sign(Operator operator) {
        return switch (operator) {
            case BIT_AND -> Sign.AND;
            case BIT_OR -> Sign.OR;
            case BIT_XOR -> Sign.XOR;
            case AND -> Sign.BOTH;
            case OR -> Sign.EITHER;
            default -> Sign.valueOf(operator.name());
        };
    }

    private static Expr asChoice(Expr.Binary extreme) {
        Operator wins = extreme.operator() == Operator.MIN ? Operator.LESS : Operator.GREATER;
        return new Expr.Conditional(
                new Expr.Binary(wins, extreme.left(), extreme.right()), extreme.left(), extreme.right());
    }

    private Expr roundingUp(Expr amount, Expr unit) {
        Expr padded = Exprs.add(amount, Exprs.binary(Operator.SUBTRACT, unit, Expr.TRUE));
        if (Range.U64.contains(ranges.of(padded))) {
            return Exprs.binary(Operator.DIVIDE, padded, unit);
        }
        return Exprs.add(
                Exprs.binary(Operator.DIVIDE, amount, unit),
                Exprs.binary(Operator.NOT_EQUAL, Exprs.binary(Operator.REMAINDER, amount, unit), Expr.FALSE));
    }

    private Val divide(Expr.Binary binary, Val left, Val right, boolean signed) {
        if (ranges.of(binary.left()).min().signum() >= 0 && isPowerOfTwo(binary.right())) {
            if (binary.operator() == Operator.REMAINDER) {
                return left.and(number(Exprs.binary(Operator.SUBTRACT, binary.right(), Expr.TRUE)));
            }
            if (binary.right() instanceof Literal literal) {
                int distance = literal.value().getLowestSetBit();
                return (distance >= Integer.SIZE ? left.asLong() : left).shiftedRight(distance);
            }
        }
        // A test that rules out zero may have to wait until after this; the request is then refused whatever this
        // gives.
        Val divisor = ranges.of(binary.right()).contains(BigInteger.ZERO)
                ? new Val.Select(right.with(Sign.EQUAL, 0), Val.number(1), right)
                : right;
        return new Val.Binary(sign(binary.operator()), !signed, signed ? left : left.asLong(), divisor);
    }

    private boolean isPowerOfTwo(Expr expr) {
        return switch (expr) {
            case Literal literal ->
                literal.value().signum() > 0 && literal.value().bitCount() == 1;
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.MULTIPLY && isPowerOfTwo(left) && isPowerOfTwo(right) -> true;
            default -> powersOfTwo.contains(expr);
        };
    }

    private Val conditional(Expr.Conditional choice) {
        Expr.OneOf first = Simplifier.asOneOf(choice.condition());
        List<Expr.Conditional> arms = new ArrayList<>();
        Expr rest = choice;
        while (first != null && rest instanceof Expr.Conditional arm && tests(arm, first.subject())) {
            arms.add(arm);
            rest = arm.otherwise();
        }
        if (first != null && arms.size() >= 3 && NARROW.contains(ranges.of(first.subject()))) {
            return switchOn(first.subject(), arms, rest);
        }
        return new Val.Select(
                bool(choice.condition()),
                assuming(choice.condition()).number(choice.then()),
                assuming(Exprs.not(choice.condition())).number(choice.otherwise()));
    }

    private static boolean tests(Expr.Conditional arm, Expr subject) {
        Expr.OneOf test = Simplifier.asOneOf(arm.condition());
        return test != null && test.subject().equals(subject);
    }

    private Val switchOn(Expr subject, List<Expr.Conditional> arms, Expr fallback) {
        List<Val.Switch.Case> cases = new ArrayList<>();
        Set<BigInteger> seen = new HashSet<>();
        for (Expr.Conditional arm : arms) {
            List<Val.Const> labels = Objects.requireNonNull(Simplifier.asOneOf(arm.condition())).values().stream()
                    .filter(value -> ranges.of(subject).contains(value.value()) && seen.add(value.value()))
                    .map(value -> new Val.Const(value.value().longValue(), I32, false, value.symbol()))
                    .toList();
            if (!labels.isEmpty() && !arm.then().equals(fallback)) {
                cases.add(new Val.Switch.Case(labels, assuming(arm.condition()).number(arm.then())));
            }
        }
        return cases.isEmpty()
                ? number(fallback)
                : new Val.Switch(number(subject).asInt(), cases, number(fallback));
    }
}
