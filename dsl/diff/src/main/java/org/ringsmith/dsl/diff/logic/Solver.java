package org.ringsmith.dsl.diff.logic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Finds values for which conditions hold, or proves that there are none. */
public final class Solver {
    private static final int MOST_GATES = 1_000_000;
    private static final int GATES_PER_STEP = 20_000;

    /** What came of a question. */
    public sealed interface Answer permits Solution, None {}

    public enum None implements Answer {
        PROVED,
        OUT_OF_STEPS
    }

    private final Circuit circuit = new Circuit();
    private final Budget wishes = Budget.forWishes();
    private final Budget budget;

    public Solver(Budget budget) {
        this.budget = budget;
    }

    public Answer solve(List<Term> conditions) {
        return solve(conditions, budget);
    }

    /** Whether it is quick to see that the condition never holds. */
    public boolean soonRefutes(Term condition) {
        return wish(List.of(condition)) == None.PROVED;
    }

    private Answer wish(List<Term> conditions) {
        return solve(conditions, wishes);
    }

    private Answer solve(List<Term> conditions, Budget payer) {
        if (conditions.stream().anyMatch(Term::isFalse)) {
            return None.PROVED;
        }
        List<Integer> wires = new ArrayList<>();
        for (Term condition : conditions) {
            OptionalInt wire = circuit.wire(condition, MOST_GATES);
            if (wire.isEmpty()) {
                return None.OUT_OF_STEPS;
            }
            wires.add(wire.getAsInt());
        }
        int weight = 1 + circuit.gates.size() / GATES_PER_STEP;
        payer.beginQuestion();
        return switch (circuit.gates.solve(wires, () -> payer.spend(weight))) {
            case TRUE -> new Solution(conditions, circuit.model());
            case FALSE -> None.PROVED;
            case UNDEF -> None.OUT_OF_STEPS;
        };
    }

    /** Values that meet the conditions. They can be made plainer, one wish after another; what is granted stays. */
    public final class Solution implements Answer {
        private final List<Term> conditions;
        private Model model;

        private Solution(List<Term> conditions, Model model) {
            this.conditions = new ArrayList<>(conditions);
            this.model = model;
        }

        public Model model() {
            return model;
        }

        /** Makes the condition hold too, and says whether it could. */
        public boolean prefer(Term condition) {
            conditions.add(condition);
            if (model.holds(condition)) {
                return true;
            }
            if (wish(conditions) instanceof Solution other) {
                model = other.model;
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
            for (BigInteger most = model.value(size); least.compareTo(most) < 0; ) {
                // Most values end up small, so the number of bits is halved first.
                BigInteger middle = most.bitLength() > least.bitLength() + 1
                        ? BigInteger.ONE
                                .shiftLeft((most.bitLength() + least.bitLength()) / 2)
                                .subtract(BigInteger.ONE)
                        : least.add(most).shiftRight(1);
                if (prefer(size.atMost(term.terms.of(middle)))) {
                    most = model.value(size);
                } else {
                    least = middle.add(BigInteger.ONE);
                }
            }
            prefer(term.is(term.terms.of(model.value(term))));
        }
    }
}
