package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.logicng.datastructures.Tristate;

/** Finds values for which conditions hold, or proves that there are none. */
public final class Solver {
    /** What came of a question. */
    public sealed interface Answer permits Solution, None {}

    public enum None implements Answer {
        PROVED,
        OUT_OF_STEPS
    }

    private final Budget wishes;
    private final Budget budget;

    public Solver(Budget budget) {
        this.budget = budget;
        wishes = budget.forWishes();
    }

    public Answer solve(List<Term> conditions) {
        return solve(conditions, budget);
    }

    /** Whether it is quick to see that the condition never holds. */
    public boolean soonRefutes(Term condition) {
        return solve(List.of(condition), wishes) == None.PROVED;
    }

    private Answer solve(List<Term> conditions, Budget payer) {
        if (conditions.stream().anyMatch(Term::isFalse)) {
            return None.PROVED;
        }
        Proofs.Shape shape = Proofs.shapeOf(conditions);
        if (payer.proofs.refute(shape)) {
            return None.PROVED;
        }
        Search search = new Search();
        return switch (search.meet(conditions, payer)) {
            case TRUE -> new Solution(conditions, search);
            case FALSE -> {
                payer.proofs.add(shape);
                yield None.PROVED;
            }
            case UNDEF -> None.OUT_OF_STEPS;
        };
    }

    /** Values that meet the conditions. They can be made plainer, one wish after another; what is granted stays. */
    public final class Solution implements Answer {
        private final List<Term> conditions;
        private final Search search;

        private Solution(List<Term> conditions, Search search) {
            this.conditions = new ArrayList<>(conditions);
            this.search = search;
        }

        public Model model() {
            return search.model();
        }

        /** Makes the condition hold too, and says whether it could. */
        public boolean prefer(Term condition) {
            conditions.add(condition);
            if (model().holds(condition) || search.meet(conditions, wishes) == Tristate.TRUE) {
                return true;
            }
            conditions.removeLast();
            return false;
        }

        /** Brings a term as near to 0 as it can. */
        public void shrink(Term term) {
            if (prefer(term.is(term.terms.of(BigInteger.ZERO.max(term.range.min()))))) {
                return;
            }
            Term size = prefer(term.terms.no().atMost(term)) ? term : term.times(-1);
            BigInteger least = BigInteger.ZERO;
            // Most values end up small, so the number of bits is halved first.
            while (model().value(size).bitLength() > least.bitLength() + 1) {
                int bits = (model().value(size).bitLength() + least.bitLength()) / 2;
                least = narrow(size, least, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
            }
            // Many of the rest can be no other than they are.
            least = narrow(size, least, model().value(size).subtract(BigInteger.ONE));
            while (least.compareTo(model().value(size)) < 0) {
                least = narrow(size, least, least.add(model().value(size)).shiftRight(1));
            }
            prefer(term.is(term.terms.of(model().value(term))));
        }

        /** Wishes for a value up to {@code most}, and gives the least that is then left. */
        private BigInteger narrow(Term size, BigInteger least, BigInteger most) {
            return most.compareTo(least) < 0 || prefer(size.atMost(size.terms.of(most)))
                    ? least
                    : most.add(BigInteger.ONE);
        }
    }
}
