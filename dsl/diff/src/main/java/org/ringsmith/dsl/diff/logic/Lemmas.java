package org.ringsmith.dsl.diff.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What is plain about products and quotients, but takes a solver very long to learn from their circuits. */
final class Lemmas {
    private Lemmas() {}

    static boolean concerns(Term term) {
        return term.op == Term.Op.PRODUCT || term.op == Term.Op.QUOTIENT || term.op == Term.Op.REMAINDER;
    }

    /** A condition that always holds, and relates the two if they differ in one operand. */
    static Term between(Term a, Term b) {
        Terms terms = a.terms;
        List<Term> ofA = new ArrayList<>(a.operands);
        List<Term> ofB = new ArrayList<>(b.operands);
        if (a.op != b.op
                || ofA.size() != ofB.size()
                || Stream.concat(ofA.stream(), ofB.stream())
                        .anyMatch(each -> each.range.min().signum() < 0)) {
            return terms.yes();
        }
        if (a.op == Term.Op.PRODUCT) {
            a.operands.stream().filter(ofB::remove).forEach(ofA::remove);
            return ofA.size() == 1 ? grows(ofA.getFirst(), ofB.getFirst(), a, b) : terms.yes();
        }
        Term sameDivisor = ofA.getLast().is(ofB.getLast());
        Term sameDividend = ofA.getFirst().is(ofB.getFirst());
        return a.op == Term.Op.REMAINDER
                ? sameDivisor.and(sameDividend).implies(a.is(b))
                : sameDivisor
                        .implies(grows(ofA.getFirst(), ofB.getFirst(), a, b))
                        .and(sameDividend.implies(grows(ofB.getLast(), ofA.getLast(), a, b)));
    }

    /** Whichever of {@code x} and {@code y} is greater has the result that is no less. */
    private static Term grows(Term x, Term y, Term ofX, Term ofY) {
        return x.atMost(y).implies(ofX.atMost(ofY)).and(y.atMost(x).implies(ofY.atMost(ofX)));
    }
}
