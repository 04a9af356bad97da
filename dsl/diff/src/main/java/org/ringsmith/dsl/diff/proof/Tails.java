package org.ringsmith.dsl.diff.proof;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.diff.logic.Solver;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.model.Range;

/**
 * Stands for the items of a list beyond the first few, however many there are. Of such a tail only this is known: how
 * many of its items meet each condition that either version asks about, and one sample, which may be any of them. Every
 * real list fits this picture, so a proof about it holds for lists of all lengths. A counterexample may fit no real list.
 */
final class Tails {
    /**
     * Items in their order: a list's whole tail, or those of a window that meet a condition.
     *
     * @param filter what each of them is known to meet, as a condition on the sample
     * @param hasSample whether the sample is among them
     * @param samplePlace where, if it is
     */
    record Sequence(String list, int number, Term filter, Term hasSample, Term samplePlace) {}

    /** Adjacent items of a sequence. */
    record Window(Sequence sequence, Term from, Term count) {
        Term hasSample() {
            Term place = sequence.samplePlace();
            return sequence.hasSample().and(from.atMost(place)).and(place.below(from.plus(count)));
        }
    }

    private record Filter(Term condition, Window passed) {}

    private record Total(String list, Term value, Term sum) {}

    private static final Range PLACE = Range.unsigned(31);

    /** How many items of a list come before its tail. */
    final int unrolled;

    private final Unknowns unknowns;
    private final Terms terms;
    private final Solver solver;
    private final Map<String, Window> wholes = new LinkedHashMap<>();
    private final Map<List<Object>, List<Filter>> filters = new HashMap<>();
    private final Map<List<Object>, Term> numbers = new HashMap<>();
    private final List<Total> totals = new ArrayList<>();
    private final List<Window> filtered = new ArrayList<>();
    private final List<Term> sameness = new ArrayList<>();
    private int sequences;

    Tails(Unknowns unknowns, Solver solver, int unrolled) {
        this.unknowns = unknowns;
        this.solver = solver;
        this.unrolled = unrolled;
        terms = unknowns.terms;
    }

    boolean isUsed() {
        return !wholes.isEmpty();
    }

    /** The conditions under which each list has no tail, and so is real. */
    List<Term> emptiness() {
        return wholes.values().stream().map(tail -> tail.count().is(0)).toList();
    }

    /** The conditions under which each tail repeats its sample, and so is real. */
    List<Term> sameness() {
        return sameness;
    }

    Window whole(String list, Term count) {
        return wholes.computeIfAbsent(
                list,
                any -> new Window(
                        new Sequence(list, sequences++, terms.yes(), terms.yes(), terms.fresh(PLACE)),
                        terms.no(),
                        count));
    }

    /** The items that meet a condition on the sample. {@code depth} tells the samples of nested filters apart. */
    Window where(Window source, int depth, Term condition) {
        Term given = depth == 0 ? source.sequence().filter() : terms.yes();
        if (source.count().isFalse() || solver.soonRefutes(given.and(condition.not()))) {
            return source;
        }
        if (solver.soonRefutes(given.and(condition))) {
            return new Window(source.sequence(), source.from(), terms.no());
        }
        List<Filter> known = filters.computeIfAbsent(List.of(source, depth), any -> new ArrayList<>());
        for (Filter other : known) {
            if (solver.soonRefutes(condition.xor(other.condition()))) {
                return other.passed();
            }
        }
        Term count = terms.fresh(PLACE);
        Term hasSample = depth == 0 ? source.hasSample().and(condition) : terms.no();
        Sequence passed = new Sequence(
                source.sequence().list(),
                sequences++,
                depth == 0 ? given.and(condition) : source.sequence().filter(),
                hasSample,
                terms.fresh(PLACE));
        unknowns.assume(hasSample.implies(passed.samplePlace().below(count)));
        unknowns.assume(count.atMost(source.count()));
        for (Filter other : known) {
            if (solver.soonRefutes(condition.and(other.condition().not()))) {
                unknowns.assume(count.atMost(other.passed().count()));
            } else if (solver.soonRefutes(other.condition().and(condition.not()))) {
                unknowns.assume(other.passed().count().atMost(count));
            }
            Term both = count.plus(other.passed().count());
            if (solver.soonRefutes(condition.and(other.condition()))) {
                unknowns.assume(both.atMost(source.count()));
            }
            if (solver.soonRefutes(condition.or(other.condition()).not())) {
                unknowns.assume(source.count().atMost(both));
            }
        }
        sameness.add(count.is(condition.choose(source.count(), terms.no())));
        Window window = new Window(passed, terms.no(), count);
        known.add(new Filter(condition, window));
        filtered.add(window);
        return window;
    }

    /** The sum over a whole tail of what the sample has for a value, which lies from 0 to {@code most}. */
    Term sum(Window window, Term value, long most) {
        return numbers.computeIfAbsent(List.of(window, value), any -> {
            Term sum = terms.fresh(new Range(BigInteger.ZERO, PLACE.max().multiply(BigInteger.valueOf(most))));
            unknowns.assume(sum.atMost(window.count().times(most + 1)));
            unknowns.assume(window.hasSample().implies(value.atMost(sum)));
            totals.add(new Total(window.sequence().list(), value, sum));
            // A product of two unknowns would be slow to solve.
            sameness.add(value.atMost(terms.yes()).and(sum.is(value.isNotZero().choose(window.count(), terms.no()))));
            return sum;
        });
    }

    /** Once all is asked: if any item passes a filter that only large values pass, their sum is large too. */
    void relateSumsToFilters() {
        for (Total total : totals) {
            for (Window window : filtered.stream()
                    .filter(each -> each.sequence().list().equals(total.list()))
                    .toList()) {
                Term least = terms.no();
                for (int bit = 0;
                        bit < Integer.SIZE
                                && solver.soonRefutes(window.sequence()
                                        .filter()
                                        .and(total.value().below(terms.of(1L << bit))));
                        bit++) {
                    least = terms.of(1L << bit);
                }
                unknowns.assume(window.count().isNotZero().implies(least.atMost(total.sum())));
            }
        }
    }

    /** What the item at one place has for a value, of which the sample's is given. */
    Term at(Sequence sequence, Term place, Term ofSample, Range range) {
        return numbers.computeIfAbsent(List.of(sequence, place, ofSample), any -> {
            Term value = terms.fresh(range);
            sameness.add(value.is(ofSample));
            return value;
        });
    }
}
