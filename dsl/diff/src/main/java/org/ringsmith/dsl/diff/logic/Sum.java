package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;

/**
 * A constant plus multiples of terms, on its way to the normal form. A solver is very slow to see that the order of
 * additions does not matter, so all sums, products and comparisons are sorted here first.
 */
final class Sum {
    private static final Comparator<Term> OLDEST_FIRST = Comparator.comparingInt(term -> term.id);

    /** A product of sums is multiplied out if that gives no more parts than this. */
    private static final int MOST_PRODUCTS = 16;

    private final Terms terms;
    private final TreeMap<Term, BigInteger> factors = new TreeMap<>(OLDEST_FIRST);
    private BigInteger constant = BigInteger.ZERO;

    private Sum(Terms terms) {
        this.terms = terms;
    }

    static Sum of(Term term) {
        return new Sum(term.terms).add(term, BigInteger.ONE);
    }

    Sum add(Term term, BigInteger factor) {
        if (term.op == Term.Op.CONSTANT) {
            constant = constant.add(term.range.min().multiply(factor));
        } else if (term.op == Term.Op.SUM) {
            for (int i = 0; i < term.operands.size(); i++) {
                add(term.operands.get(i), term.numbers.get(i).multiply(factor));
            }
            constant = constant.add(term.numbers.getLast().multiply(factor));
        } else if (factors.merge(term, factor, BigInteger::add).signum() == 0) {
            factors.remove(term);
        }
        return this;
    }

    Term term() {
        if (factors.size() == 1 && constant.signum() == 0 && factors.containsValue(BigInteger.ONE)) {
            return factors.firstKey();
        }
        List<BigInteger> numbers = new ArrayList<>(factors.values());
        numbers.add(constant);
        return terms.make(Term.Op.SUM, List.copyOf(factors.keySet()), numbers, range());
    }

    private Range range() {
        BigInteger least = constant;
        BigInteger most = constant;
        for (Map.Entry<Term, BigInteger> part : factors.entrySet()) {
            Range range = product(part.getKey().range, Range.exactly(part.getValue()));
            least = least.add(range.min());
            most = most.add(range.max());
        }
        return new Range(least, most);
    }

    Term times(Sum other) {
        if (factors.size() > 1 && factors.size() * other.factors.size() > MOST_PRODUCTS) {
            return product(List.of(term(), other.term()));
        }
        Sum result = new Sum(terms).add(other.term(), constant);
        factors.forEach((mine, factor) -> {
            result.add(mine, factor.multiply(other.constant));
            other.factors.forEach((theirs, by) -> result.add(product(List.of(mine, theirs)), factor.multiply(by)));
        });
        return result.term();
    }

    private Term product(List<Term> sides) {
        List<Term> all = sides.stream()
                .flatMap(side -> side.op == Term.Op.PRODUCT ? side.operands.stream() : Stream.of(side))
                .sorted(OLDEST_FIRST)
                .toList();
        Range range = all.stream().map(term -> term.range).reduce(Range.of(1, 1), Sum::product);
        return terms.make(Term.Op.PRODUCT, all, List.of(), range);
    }

    private static Range product(Range a, Range b) {
        return Range.exactly(a.min().multiply(b.min()))
                .union(Range.exactly(a.min().multiply(b.max())))
                .union(Range.exactly(a.max().multiply(b.min())))
                .union(Range.exactly(a.max().multiply(b.max())));
    }

    Term isZero() {
        undoDivisions();
        Range range = range();
        if (range.isSingle() || !range.contains(BigInteger.ZERO)) {
            return terms.of(range.contains(BigInteger.ZERO));
        }
        if (range.min().signum() == 0 || range.max().signum() == 0) {
            return (range.min().signum() == 0 ? this : negated()).isAtMostZero();
        }
        BigInteger common = commonFactor();
        if (constant.mod(common).signum() != 0) {
            return terms.no();
        }
        divide(common, constant.divide(common));
        return (startsPositive() ? this : negated()).compare(Term.Op.EQUAL);
    }

    Term isAtMostZero() {
        Range range = range();
        if (range.max().signum() <= 0 || range.min().signum() > 0) {
            return terms.of(range.max().signum() <= 0);
        }
        if (!startsPositive()) {
            return negated().add(terms.yes(), BigInteger.ONE).isAtMostZero().not();
        }
        BigInteger common = commonFactor();
        divide(common, constant.add(constant.negate().mod(common)).divide(common));
        if (factors.size() == 1 && factors.firstKey().isCondition()) {
            return factors.firstKey().not();
        }
        return compare(Term.Op.AT_MOST);
    }

    /** Spells {@code x / n * n} as {@code x - x % n}, so that the two cancel. */
    private void undoDivisions() {
        for (Term part : List.copyOf(factors.keySet())) {
            if (part.op == Term.Op.QUOTIENT && part.operands.getLast().op == Term.Op.CONSTANT) {
                Term dividend = part.operands.getFirst();
                Term divisor = part.operands.getLast();
                BigInteger factor = factors.getOrDefault(part, BigInteger.ZERO);
                BigInteger[] times = factor.divideAndRemainder(divisor.range.min());
                if (times[1].signum() == 0) {
                    add(part, factor.negate()).add(dividend.minus(dividend.modulo(divisor)), times[0]);
                }
            }
        }
    }

    private boolean startsPositive() {
        return factors.firstEntry().getValue().signum() > 0;
    }

    private Sum negated() {
        return new Sum(terms).add(term(), BigInteger.ONE.negate());
    }

    private BigInteger commonFactor() {
        return factors.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
    }

    private void divide(BigInteger common, BigInteger newConstant) {
        factors.replaceAll((term, factor) -> factor.divide(common));
        constant = newConstant;
    }

    /** What is subtracted goes to the other side, where it needs no subtraction. */
    private Term compare(Term.Op op) {
        Sum left = new Sum(terms);
        Sum right = Sum.of(terms.of(constant.negate()));
        factors.forEach((term, factor) -> (factor.signum() > 0 ? left : right).add(term, factor.abs()));
        return terms.make(op, List.of(left.term(), right.term()), List.of(), Range.BIT);
    }
}
