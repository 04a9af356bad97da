package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;

/** Makes terms, each of them once. Those of different instances do not mix. */
public final class Terms {
    private record Key(Term.Op op, List<Term> operands, List<BigInteger> numbers) {}

    private final Map<Object, Term> made = new HashMap<>();
    private final Set<Term> powersOfTwo = new HashSet<>();
    private final Term no = of(0);
    private final Term yes = of(1);

    public Term no() {
        return no;
    }

    public Term yes() {
        return yes;
    }

    public Term of(boolean condition) {
        return condition ? yes : no;
    }

    public Term of(long number) {
        return of(BigInteger.valueOf(number));
    }

    public Term of(BigInteger number) {
        return share(number, Term.Op.CONSTANT, List.of(), List.of(), Range.exactly(number));
    }

    /** The same name and range give the same variable. */
    public Term variable(String name, Range range) {
        return range.isSingle()
                ? of(range.min())
                : share(List.of(name, range), Term.Op.VARIABLE, List.of(), List.of(), range);
    }

    /** A variable that is no other. */
    public Term fresh(Range range) {
        return variable("#" + made.size(), range);
    }

    /** Whether any of the conditions holds. */
    public Term any(Stream<Term> conditions) {
        return conditions.reduce(no, Term::or);
    }

    /** Lets divisions by this term be masks and shifts. Their values mean nothing where it is no power of two. */
    public void takeAsPowerOfTwo(Term term) {
        powersOfTwo.add(term);
    }

    boolean isPowerOfTwo(Term term) {
        boolean isMultiple = term.op == Term.Op.SUM
                && term.operands.size() == 1
                && term.numbers.getLast().signum() == 0
                && term.numbers.getFirst().signum() > 0
                && term.numbers.getFirst().bitCount() == 1;
        return powersOfTwo.contains(term) || (isMultiple && powersOfTwo.contains(term.operands.getFirst()));
    }

    Term make(Term.Op op, List<Term> operands, List<BigInteger> numbers, Range range) {
        return range.isSingle() ? of(range.min()) : share(new Key(op, operands, numbers), op, operands, numbers, range);
    }

    private Term share(Object key, Term.Op op, List<Term> operands, List<BigInteger> numbers, Range range) {
        return made.computeIfAbsent(key, any -> new Term(this, made.size(), op, operands, numbers, range));
    }
}
