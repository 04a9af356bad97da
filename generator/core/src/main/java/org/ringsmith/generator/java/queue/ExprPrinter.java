package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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
import org.ringsmith.generator.plan.queue.Tables;

/** Spells simplified expressions in Java, in {@code int} or {@code long} as their ranges need. */
final class ExprPrinter {
    static final Range JAVA_INT = Range.signed(Integer.SIZE);
    static final Range JAVA_LONG = Range.signed(Long.SIZE);

    private final Leaves leaves;
    private final Ranges ranges;
    private final Set<Expr> powersOfTwo;

    /** What a method calls its inputs, and any other expression that it holds in a variable. */
    @FunctionalInterface
    interface Leaves {
        /** Null for an expression that the printer should take apart. */
        @Nullable
        Code code(Expr expr, ExprPrinter printer);
    }

    ExprPrinter(Leaves leaves, Ranges ranges, Set<Expr> powersOfTwo) {
        this.leaves = leaves;
        this.ranges = ranges;
        this.powersOfTwo = powersOfTwo;
    }

    ExprPrinter knowing(Ranges known) {
        return new ExprPrinter(leaves, known, powersOfTwo);
    }

    Ranges ranges() {
        return ranges;
    }

    Expr simplify(Expr expr) {
        return Simplifier.simplify(expr, ranges);
    }

    @Nullable
    Code leaf(Expr expr) {
        return expr instanceof Literal ? null : leaves.code(expr, this);
    }

    Code bool(Expr expr) {
        return new ConditionPrinter(this).print(expr);
    }

    Code number(Expr expr) {
        Code leaf = leaf(expr);
        if (leaf != null) {
            return leaf.type() == Type.BOOLEAN ? oneOrZero(leaf) : leaf;
        }
        return switch (expr) {
            case Literal literal -> literal(literal);
            case Expr.Checked checked -> number(checked.operand());
            case Expr.Lookup lookup -> number(simplify(Tables.spelledOut(lookup)));
            case Expr.Slice slice ->
                slice(number(slice.operand()), ranges.of(slice.operand()), slice.high(), slice.low());
            case Expr.Conditional choice -> conditional(choice);
            case Binary(Operator operator, Expr left, Expr right)
            when (operator == Operator.AND || operator == Operator.OR) && isBit(left) && isBit(right) ->
                number(left).operate(operator == Operator.AND ? "&" : "|", Binding.BITS, number(right));
            case Binary binary when !Simplifier.isTest(binary) -> arithmetic(binary);
            case Binary test -> oneOrZero(bool(test));
            case Expr.Not not -> oneOrZero(bool(not));
            case Expr.OneOf oneOf -> oneOrZero(bool(oneOf));
            default -> throw new IllegalStateException(ExprText.of(expr) + " cannot be computed here");
        };
    }

    private static boolean isBit(Expr expr) {
        return expr instanceof Expr.Input
                || (expr instanceof Expr.Slice slice && slice.operand() instanceof Expr.Input);
    }

    private static Code oneOrZero(Code truth) {
        return Code.of(Type.INT, Binding.TERNARY, "$L ? 1 : 0", truth.atLeast(Binding.OR));
    }

    static Code literal(Literal literal) {
        return Code.number(literal.value().longValue()).commented(literal.symbol());
    }

    /** Bits of a value in that range, with no mask where the range leaves nothing to clear. */
    static Code slice(Code whole, Range range, int high, int low) {
        Code source = whole.lowBits(high + 1);
        boolean clean = source.equals(whole) && Range.unsigned(high + 1).contains(range);
        if (source.type() == Type.INT && high >= Integer.SIZE) {
            source = source.asLong();
        }
        int top = source.type() == Type.INT ? Integer.SIZE - 1 : Long.SIZE - 1;
        Code shifted = source.shifted(">>>", low);
        return clean || (high == top && low > 0) ? shifted : Code.unsigned(shifted, high - low + 1);
    }

    private Code arithmetic(Binary binary) {
        Operator operator = binary.operator();
        Code left = number(binary.left());
        Code right = number(binary.right());
        if (right.type() == Type.INT && !JAVA_INT.contains(ranges.of(binary))) {
            left = left.asLong();
        }
        String symbol = ExprText.symbol(operator);
        boolean signed = JAVA_LONG.contains(ranges.of(binary.left()).union(ranges.of(binary.right())));
        return switch (operator) {
            case ADD, SUBTRACT -> left.operate(symbol, Binding.SUM, right);
            case MULTIPLY -> left.operate(symbol, Binding.PRODUCT, right);
            case DIVIDE, REMAINDER -> divide(binary, left, right, signed);
            case UNITS -> number(roundingUp(binary.left(), binary.right()));
            case POWER_OF_TWO -> Code.atom(Type.LONG, "$T.powerOfTwoAtLeast($L, $L)", Verbs.SETTINGS, left, right);
            case MIN, MAX ->
                signed
                        ? Code.atom(
                                left.type() == right.type() ? left.type() : Type.LONG,
                                "$T.$L($L, $L)",
                                Math.class,
                                symbol,
                                left,
                                right)
                        : number(new Expr.Conditional(
                                new Binary(
                                        operator == Operator.MIN ? Operator.LESS : Operator.GREATER,
                                        binary.left(),
                                        binary.right()),
                                binary.left(),
                                binary.right()));
            default -> left.operate(symbol, Binding.BITS, right);
        };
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

    private Code divide(Binary binary, Code left, Code right, boolean signed) {
        boolean quotient = binary.operator() == Operator.DIVIDE;
        if (ranges.of(binary.left()).min().signum() >= 0 && isPowerOfTwo(binary.right())) {
            if (!quotient) {
                return left.operate(
                        "&", Binding.BITS, number(Exprs.binary(Operator.SUBTRACT, binary.right(), Expr.TRUE)));
            }
            if (binary.right() instanceof Literal literal) {
                int distance = literal.value().getLowestSetBit();
                return (distance >= Integer.SIZE ? left.asLong() : left).shifted(">>>", distance);
            }
        }
        // A test that rules out zero may have to wait until after this; the request is then refused whatever this
        // gives.
        Code divisor = ranges.of(binary.right()).contains(BigInteger.ZERO)
                ? ternary(right.operate("==", Binding.COMPARISON, Code.number(0)), Code.number(1), right)
                : right;
        return signed
                ? left.operate(quotient ? "/" : "%", Binding.PRODUCT, divisor)
                : Code.atom(
                        Type.LONG,
                        "$T.$LUnsigned($L, $L)",
                        Long.class,
                        quotient ? "divide" : "remainder",
                        left,
                        divisor);
    }

    private boolean isPowerOfTwo(Expr expr) {
        return switch (expr) {
            case Literal literal ->
                literal.value().signum() > 0 && literal.value().bitCount() == 1;
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.MULTIPLY && isPowerOfTwo(left) && isPowerOfTwo(right) -> true;
            default -> powersOfTwo.contains(expr);
        };
    }

    private Code conditional(Expr.Conditional choice) {
        Expr.OneOf first = Simplifier.asOneOf(choice.condition());
        List<Expr.Conditional> arms = new ArrayList<>();
        Expr rest = choice;
        while (first != null && rest instanceof Expr.Conditional arm && tests(arm, first.subject())) {
            arms.add(arm);
            rest = arm.otherwise();
        }
        if (first != null && arms.size() >= 3 && JAVA_INT.contains(ranges.of(first.subject()))) {
            return switchOn(first.subject(), arms, rest);
        }
        Code then = knowing(ranges.assuming(choice.condition())).number(choice.then());
        Code otherwise = knowing(ranges.assuming(Exprs.not(choice.condition()))).number(choice.otherwise());
        Code condition = bool(choice.condition());
        Code exact = ternary(condition, then, otherwise);
        boolean intWillDo = then.lowBits(Integer.SIZE).type() == Type.INT
                && otherwise.lowBits(Integer.SIZE).type() == Type.INT;
        return exact.type() == Type.LONG && intWillDo
                ? exact.orLoosely(ternary(condition, then.asInt(), otherwise.asInt()), Integer.SIZE)
                : exact;
    }

    private static boolean tests(Expr.Conditional arm, Expr subject) {
        Expr.OneOf test = Simplifier.asOneOf(arm.condition());
        return test != null && test.subject().equals(subject);
    }

    /** Only the last operand may be a choice itself without parentheses. */
    static Code ternary(Code condition, Code then, Code otherwise) {
        return Code.of(
                then.type() == otherwise.type() ? then.type() : Type.LONG,
                Binding.TERNARY,
                "$L$W? $L$W: $L",
                condition.atLeast(Binding.OR),
                then.atLeast(Binding.OR),
                otherwise);
    }

    private Code switchOn(Expr subject, List<Expr.Conditional> arms, Expr fallback) {
        CodeBlock.Builder cases = CodeBlock.builder();
        Set<BigInteger> seen = new HashSet<>();
        Code otherwise = number(fallback);
        Type type = otherwise.type();
        for (Expr.Conditional arm : arms) {
            List<CodeBlock> labels = Objects.requireNonNull(Simplifier.asOneOf(arm.condition())).values().stream()
                    .filter(value -> ranges.of(subject).contains(value.value()) && seen.add(value.value()))
                    .map(value -> Code.atom(Type.INT, "$L", value.value())
                            .commented(value.symbol())
                            .text())
                    .toList();
            if (!labels.isEmpty() && !arm.then().equals(fallback)) {
                Code value = knowing(ranges.assuming(arm.condition())).number(arm.then());
                type = value.type() == Type.LONG ? Type.LONG : type;
                cases.add("case $L -> $L;\n", CodeBlock.join(labels, ",$W"), value.text());
            }
        }
        if (cases.isEmpty()) {
            return otherwise;
        }
        return Code.of(
                type,
                Binding.SWITCH,
                "switch ($L) {\n$>$Ldefault -> $L;\n$<}",
                number(subject).asInt(),
                cases.build(),
                otherwise);
    }
}
