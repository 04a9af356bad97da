package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.List;
import org.ringsmith.dsl.model.Range;

/** Divides a term that is not negative by a positive one. A power of two takes no divider. */
final class Division {
    private Division() {}

    static Term quotient(Term dividend, Term divisor) {
        Terms terms = dividend.terms;
        if (isFixedPowerOfTwo(divisor)) {
            return shifted(dividend, divisor.range.min().getLowestSetBit());
        }
        if (terms.isPowerOfTwo(divisor)) {
            Term result = dividend;
            for (int bit = 1; bit < divisor.range.bits(); bit++) {
                result = divisor.slice(bit, bit).choose(shifted(dividend, bit), result);
            }
            return result;
        }
        Range range = new Range(
                dividend.range.min().divide(divisor.range.max()),
                dividend.range.max().divide(divisor.range.min()));
        return terms.make(Term.Op.QUOTIENT, List.of(dividend, divisor), List.of(), range);
    }

    static Term remainder(Term dividend, Term divisor) {
        Terms terms = dividend.terms;
        if (dividend.range.max().compareTo(divisor.range.min()) < 0) {
            return dividend;
        }
        if (dividend.op == Term.Op.CONSTANT && divisor.op == Term.Op.CONSTANT) {
            return terms.of(dividend.range.min().mod(divisor.range.min()));
        }
        if (isFixedPowerOfTwo(divisor) || terms.isPowerOfTwo(divisor)) {
            return dividend.and(divisor.plus(-1));
        }
        BigInteger most = dividend.range.max().min(divisor.range.max().subtract(BigInteger.ONE));
        return terms.make(Term.Op.REMAINDER, List.of(dividend, divisor), List.of(), new Range(BigInteger.ZERO, most));
    }

    static Term powerOfTwo(Term least) {
        Terms terms = least.terms;
        int bits =
                least.range.max().max(BigInteger.ONE).subtract(BigInteger.ONE).bitLength();
        Term result = terms.of(BigInteger.ONE.shiftLeft(bits));
        for (int bit = bits - 1; bit >= 0; bit--) {
            Term power = terms.of(BigInteger.ONE.shiftLeft(bit));
            result = least.atMost(power).choose(power, result);
        }
        terms.takeAsPowerOfTwo(result);
        return result;
    }

    private static boolean isFixedPowerOfTwo(Term term) {
        return term.op == Term.Op.CONSTANT && term.range.min().bitCount() == 1;
    }

    private static Term shifted(Term term, int bits) {
        return term.slice(Math.max(term.range.bits(), bits), bits);
    }
}
