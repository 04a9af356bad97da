package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.ringsmith.dsl.model.Range;

/**
 * Builds terms from gates. A number is its wires in two's complement, lowest first, and as wide as its range needs, so
 * that arithmetic modulo that width is exact.
 */
final class Circuit {
    /** For each product or quotient. */
    private static final int MOST_LEMMAS = 8;

    final Gates gates = new Gates();
    private final Map<Term, int[]> built = new HashMap<>();
    private final List<Term> nonlinear = new ArrayList<>();
    private final List<Term> variables = new ArrayList<>();

    /** The wire of a condition; empty if the circuit would have more gates than {@code most}. */
    OptionalInt wire(Term condition, int most) {
        int known = nonlinear.size();
        for (Term part : condition.parts(built::containsKey)) {
            if (gates.size() > most) {
                return OptionalInt.empty();
            }
            built.put(part, build(part, Math.max(part.range.bits(), 1)));
            if (Lemmas.concerns(part)) {
                nonlinear.add(part);
            }
        }
        for (int i = known, end = nonlinear.size(); i < end; i++) {
            for (int j = Math.max(i - MOST_LEMMAS, 0); j < i; j++) {
                wire(Lemmas.between(nonlinear.get(i), nonlinear.get(j)), most).ifPresent(gates::require);
            }
        }
        return OptionalInt.of(wires(condition, 1)[0]);
    }

    /** The solution that was just found. */
    Model model() {
        Map<Term, BigInteger> values = new HashMap<>();
        for (Term variable : variables) {
            int[] wires = wires(variable, variable.range.bits() + 1);
            BigInteger value = gates.isTrue(wires[wires.length - 1]) ? BigInteger.ONE.negate() : BigInteger.ZERO;
            for (int bit = wires.length - 2; bit >= 0; bit--) {
                value = value.shiftLeft(1).or(gates.isTrue(wires[bit]) ? BigInteger.ONE : BigInteger.ZERO);
            }
            values.put(variable, value);
        }
        return new Model(values);
    }

    private int[] build(Term term, int width) {
        List<Term> of = term.operands;
        return switch (term.op) {
            case CONSTANT -> constant(term.range.min(), width);
            case VARIABLE -> variable(term, width);
            case SUM -> sum(term, width);
            case PRODUCT ->
                of.stream()
                        .map(each -> wires(each, width))
                        .reduce(this::multiply)
                        .orElseThrow();
            case QUOTIENT, REMAINDER -> Arrays.copyOf(divide(of.get(0), of.get(1), term.op), width);
            case AND -> zip(wires(of.get(0), width), wires(of.get(1), width), gates::and);
            case OR -> zip(wires(of.get(0), width), wires(of.get(1), width), gates::or);
            case XOR -> zip(wires(of.get(0), width), wires(of.get(1), width), gates::xor);
            case SLICE -> {
                int low = term.numbers.get(1).intValue();
                yield Arrays.copyOfRange(wires(of.get(0), low + width), low, low + width);
            }
            case CHOICE -> choose(wires(of.get(0), 1)[0], wires(of.get(1), width), wires(of.get(2), width));
            case AT_MOST, EQUAL -> {
                int both = Math.max(of.get(0).range.bits(), of.get(1).range.bits()) + 1;
                int[] left = wires(of.get(0), both);
                int[] right = wires(of.get(1), both);
                yield new int[] {term.op == Term.Op.EQUAL ? equal(left, right) : atMost(left, right)};
            }
        };
    }

    private int[] wires(Term term, int width) {
        return resized(Objects.requireNonNull(built.get(term)), term.range, width);
    }

    private static int[] resized(int[] own, Range range, int width) {
        int sign = range.min().signum() < 0 ? own[own.length - 1] : Gates.FALSE;
        return each(width, bit -> bit < own.length ? own[bit] : sign);
    }

    private static int[] each(int width, IntUnaryOperator wire) {
        int[] wires = new int[width];
        Arrays.setAll(wires, wire);
        return wires;
    }

    private static int[] zip(int[] a, int[] b, IntBinaryOperator gate) {
        return each(a.length, bit -> gate.applyAsInt(a[bit], b[bit]));
    }

    private static int[] constant(BigInteger value, int width) {
        return each(width, bit -> value.testBit(bit) ? Gates.TRUE : Gates.FALSE);
    }

    private static int[] shifted(int[] wires, int by) {
        return each(wires.length, bit -> bit < by ? Gates.FALSE : wires[bit - by]);
    }

    private int[] choose(int condition, int[] then, int[] otherwise) {
        return zip(then, otherwise, (a, b) -> gates.choose(condition, a, b));
    }

    private int[] variable(Term term, int width) {
        int[] wires = each(width, bit -> gates.input());
        int[] signed = resized(wires, term.range, width + 1);
        gates.require(atMost(constant(term.range.min(), width + 1), signed));
        gates.require(atMost(signed, constant(term.range.max(), width + 1)));
        variables.add(term);
        return wires;
    }

    private int[] sum(Term term, int width) {
        int[] total = constant(BigInteger.ZERO, width);
        for (int i = 0; i < term.operands.size(); i++) {
            BigInteger factor = term.numbers.get(i);
            int[] part = multiply(constant(factor.abs(), width), wires(term.operands.get(i), width));
            total = factor.signum() > 0 ? add(total, part, Gates.FALSE) : subtract(total, part);
        }
        return add(total, constant(term.numbers.getLast(), width), Gates.FALSE);
    }

    private int[] add(int[] a, int[] b, int carryIn) {
        int[] sum = new int[a.length];
        int carry = carryIn;
        for (int bit = 0; bit < a.length; bit++) {
            int either = gates.xor(a[bit], b[bit]);
            sum[bit] = gates.xor(either, carry);
            carry = gates.or(gates.and(a[bit], b[bit]), gates.and(either, carry));
        }
        return sum;
    }

    private int[] subtract(int[] a, int[] b) {
        return add(a, each(b.length, bit -> b[bit] ^ 1), Gates.TRUE);
    }

    private int[] multiply(int[] a, int[] b) {
        int[] product = constant(BigInteger.ZERO, a.length);
        for (int bit = 0; bit < a.length; bit++) {
            int factor = a[bit];
            if (factor != Gates.FALSE) {
                product = add(product, shifted(each(b.length, i -> gates.and(factor, b[i])), bit), Gates.FALSE);
            }
        }
        return product;
    }

    /** Long division. It gives the quotient or the remainder. */
    private int[] divide(Term dividend, Term divisor, Term.Op wanted) {
        int[] quotient = wires(dividend, Math.max(dividend.range.bits(), 1));
        int width = divisor.range.bits();
        int[] by = wires(divisor, width + 2);
        int[] rest = constant(BigInteger.ZERO, width + 2);
        for (int bit = quotient.length - 1; bit >= 0; bit--) {
            rest = shifted(rest, 1);
            rest[0] = quotient[bit];
            int[] less = subtract(rest, by);
            quotient[bit] = less[width + 1] ^ 1;
            rest = choose(quotient[bit], less, rest);
            Arrays.fill(rest, width, width + 2, Gates.FALSE);
        }
        return wanted == Term.Op.QUOTIENT ? quotient : rest;
    }

    private int equal(int[] a, int[] b) {
        return Arrays.stream(zip(a, b, gates::xor)).reduce(Gates.FALSE, gates::or) ^ 1;
    }

    /** Both have a sign bit. */
    private int atMost(int[] a, int[] b) {
        int result = Gates.TRUE;
        for (int bit = 0; bit < a.length; bit++) {
            int sign = bit == a.length - 1 ? 1 : 0;
            int aIsLow = a[bit] ^ 1 ^ sign;
            int bIsHigh = b[bit] ^ sign;
            result = gates.or(gates.and(aIsLow, bIsHigh), gates.and(result, gates.or(aIsLow, bIsHigh)));
        }
        return result;
    }
}
