package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.queue.Eval;

/** Values for the variables. One that it does not hold has the value nearest to 0. */
public final class Model {
    private final Map<Term, BigInteger> values;

    Model(Map<Term, BigInteger> variables) {
        values = new HashMap<>(variables);
    }

    public boolean holds(Term condition) {
        return value(condition).signum() != 0;
    }

    List<Term> broken(Set<Term> conditions) {
        return conditions.stream().filter(each -> !holds(each)).toList();
    }

    public BigInteger value(Term term) {
        if (!values.containsKey(term)) {
            term.parts(values::containsKey).forEach(part -> values.put(part, compute(part)));
        }
        return Objects.requireNonNull(values.get(term));
    }

    private BigInteger compute(Term term) {
        List<BigInteger> of = term.operands.stream().map(this::value).toList();
        return switch (term.op) {
            case CONSTANT, VARIABLE -> BigInteger.ZERO.max(term.range.min()).min(term.range.max());
            case SUM ->
                IntStream.range(0, of.size())
                        .mapToObj(i -> of.get(i).multiply(term.numbers.get(i)))
                        .reduce(term.numbers.getLast(), BigInteger::add);
            case PRODUCT -> of.stream().reduce(BigInteger.ONE, BigInteger::multiply);
            case QUOTIENT -> of.get(0).divide(of.get(1));
            case REMAINDER -> of.get(0).mod(of.get(1));
            case AND -> of.get(0).and(of.get(1));
            case OR -> of.get(0).or(of.get(1));
            case XOR -> of.get(0).xor(of.get(1));
            case SLICE ->
                Eval.slice(
                        of.get(0),
                        term.numbers.get(0).intValue(),
                        term.numbers.get(1).intValue());
            case CHOICE -> of.get(of.get(0).signum() != 0 ? 1 : 2);
            case AT_MOST -> Eval.bit(of.get(0).compareTo(of.get(1)) <= 0);
            case EQUAL -> Eval.bit(of.get(0).equals(of.get(1)));
        };
    }
}
