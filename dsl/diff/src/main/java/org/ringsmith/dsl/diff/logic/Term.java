package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;

/**
 * A formula that stands for an exact integer; a condition is 0 or 1. Terms are kept in a normal form and are shared, so
 * that those which plainly mean the same are one object, and a question about them needs no solver.
 */
public final class Term {
    enum Op {
        /** Its value is its range. */
        CONSTANT,
        VARIABLE,
        /** The numbers are the operands' factors, and then the constant. */
        SUM,
        PRODUCT,
        QUOTIENT,
        REMAINDER,
        AND,
        OR,
        XOR,
        /** The numbers are the highest and the lowest bit. */
        SLICE,
        /** The second operand if the first holds, and else the third. */
        CHOICE,
        AT_MOST,
        EQUAL
    }

    final Terms terms;

    /** Greater than those of its operands. */
    final int id;

    final Op op;
    final List<Term> operands;
    final List<BigInteger> numbers;

    /** It holds for all values of the variables. */
    final Range range;

    private @Nullable Term negation;

    Term(Terms terms, int id, Op op, List<Term> operands, List<BigInteger> numbers, Range range) {
        this.terms = terms;
        this.id = id;
        this.op = op;
        this.operands = operands;
        this.numbers = numbers;
        this.range = range;
    }

    public boolean isFalse() {
        return op == Op.CONSTANT && range.min().signum() == 0;
    }

    public boolean isTrue() {
        return op == Op.CONSTANT && range.min().equals(BigInteger.ONE);
    }

    /** Whether the two are plainly equal. Others may be equal too, but it takes a solver to tell. */
    public boolean isSameAs(Term other) {
        return id == other.id;
    }

    public Term plus(Term other) {
        return Sum.of(this).add(other, BigInteger.ONE).term();
    }

    public Term plus(long number) {
        return plus(terms.of(number));
    }

    public Term minus(Term other) {
        return Sum.of(this).add(other, BigInteger.ONE.negate()).term();
    }

    public Term times(Term other) {
        return Sum.of(this).times(Sum.of(other));
    }

    public Term times(long number) {
        return times(terms.of(number));
    }

    /** A dividend below 0 counts as 0, and a divisor below 1 as 1. */
    public Term dividedBy(Term divisor) {
        return Division.quotient(max(terms.no()), divisor.max(terms.yes()));
    }

    /** With the same proviso as {@link #dividedBy}. */
    public Term modulo(Term divisor) {
        return Division.remainder(max(terms.no()), divisor.max(terms.yes()));
    }

    public Term dividedUpBy(Term divisor) {
        return plus(divisor).plus(-1).dividedBy(divisor);
    }

    /** The least power of two that is at least this. */
    public Term powerOfTwo() {
        return Division.powerOfTwo(this);
    }

    public Term min(Term other) {
        return extreme(other, true);
    }

    public Term max(Term other) {
        return extreme(other, false);
    }

    private Term extreme(Term other, boolean least) {
        if (id > other.id) {
            return other.extreme(this, least);
        }
        if (range.max().compareTo(other.range.min()) <= 0) {
            return least ? this : other;
        }
        if (other.range.max().compareTo(range.min()) <= 0) {
            return least ? other : this;
        }
        BinaryOperator<BigInteger> pick = least ? BigInteger::min : BigInteger::max;
        Range both = new Range(pick.apply(range.min(), other.range.min()), pick.apply(range.max(), other.range.max()));
        return least ? atMost(other).choose(this, other, both) : atMost(other).choose(other, this, both);
    }

    public Term and(Term other) {
        if (isFalse() || other.isFalse()) {
            return terms.no();
        }
        if (isCondition() && other.isCondition() && (isTrue() || other.isTrue() || isSameAs(other.not()))) {
            return isTrue() ? other : other.isTrue() ? this : terms.no();
        }
        return isSameAs(other) ? this : bitwise(Op.AND, other, BigInteger::and);
    }

    public Term or(Term other) {
        if (isCondition() && other.isCondition()) {
            return not().and(other.not()).not();
        }
        return isFalse() ? other : other.isFalse() || isSameAs(other) ? this : bitwise(Op.OR, other, BigInteger::or);
    }

    public Term xor(Term other) {
        if (isSameAs(other)) {
            return terms.no();
        }
        return isFalse() ? other : other.isFalse() ? this : bitwise(Op.XOR, other, BigInteger::xor);
    }

    private Term bitwise(Op which, Term other, BinaryOperator<BigInteger> onNumbers) {
        if (op == Op.CONSTANT && other.op == Op.CONSTANT) {
            return terms.of(onNumbers.apply(range.min(), other.range.min()));
        }
        Range both = range.union(other.range);
        Range result = both.min().signum() < 0 ? Range.signed(both.bits()) : Range.unsigned(both.bits());
        for (Term side : List.of(this, other)) {
            if (which == Op.AND && side.range.min().signum() >= 0) {
                result = result.intersection(new Range(BigInteger.ZERO, side.range.max()));
            }
        }
        return terms.make(which, id < other.id ? List.of(this, other) : List.of(other, this), List.of(), result);
    }

    /** Of a condition. */
    public Term not() {
        if (negation == null) {
            negation = terms.yes().minus(this);
        }
        return negation;
    }

    /** Of conditions. */
    public Term implies(Term other) {
        return not().or(other);
    }

    /** Bits of the two's complement. */
    public Term slice(int high, int low) {
        Range result = Range.unsigned(high - low + 1);
        if (op == Op.CONSTANT) {
            return terms.of(range.min().shiftRight(low).and(result.max()));
        }
        if (Range.unsigned(high + 1).contains(range)) {
            if (low == 0) {
                return this;
            }
            result = new Range(range.min().shiftRight(low), range.max().shiftRight(low));
        }
        int top = range.min().signum() < 0 ? high : Math.min(high, range.bits() - 1);
        return terms.make(Op.SLICE, List.of(this), List.of(BigInteger.valueOf(top), BigInteger.valueOf(low)), result);
    }

    /** The one or the other, as this condition holds or not. */
    public Term choose(Term then, Term otherwise) {
        return choose(then, otherwise, then.range.union(otherwise.range));
    }

    private Term choose(Term then, Term otherwise, Range result) {
        if (op == Op.CONSTANT || then.isSameAs(otherwise)) {
            return isFalse() ? otherwise : then;
        }
        if (op == Op.SUM && not().op != Op.SUM) {
            return not().choose(otherwise, then, result);
        }
        if (then.isCondition() && otherwise.isCondition()) {
            return and(then).or(not().and(otherwise));
        }
        return terms.make(Op.CHOICE, List.of(this, then, otherwise), List.of(), result);
    }

    public Term is(Term other) {
        return Sum.of(minus(other)).isZero();
    }

    public Term is(long number) {
        return is(terms.of(number));
    }

    public Term isNot(Term other) {
        return is(other).not();
    }

    public Term isNotZero() {
        return is(0).not();
    }

    public Term atMost(Term other) {
        return Sum.of(minus(other)).isAtMostZero();
    }

    public Term below(Term other) {
        return other.atMost(this).not();
    }

    public Term within(Range limits) {
        return terms.of(limits.min()).atMost(this).and(atMost(terms.of(limits.max())));
    }

    boolean isCondition() {
        return Range.BIT.contains(range);
    }

    /** This and all that it is made of, each after its operands, but none that is {@code known} nor what lies below it. */
    List<Term> parts(Predicate<Term> known) {
        // Long lists nest too deeply for recursion.
        Map<Integer, Term> found = new TreeMap<>();
        Deque<Term> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            Term next = open.pop();
            if (!known.test(next) && found.put(next.id, next) == null) {
                next.operands.forEach(open::push);
            }
        }
        return List.copyOf(found.values());
    }

    /** The conditions that all hold exactly when these do, with each "and" taken apart. */
    static Set<Term> conjuncts(List<Term> conditions) {
        Set<Term> seen = new LinkedHashSet<>();
        Deque<Term> open = new ArrayDeque<>(conditions);
        while (!open.isEmpty()) {
            Term next = open.pop();
            if (seen.add(next) && next.isConjunction()) {
                next.operands.forEach(open::push);
            }
        }
        seen.removeIf(Term::isConjunction);
        return seen;
    }

    private boolean isConjunction() {
        return op == Op.AND && operands.stream().allMatch(Term::isCondition);
    }
}
