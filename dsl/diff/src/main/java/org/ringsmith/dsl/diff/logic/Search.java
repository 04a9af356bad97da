package org.ringsmith.dsl.diff.logic;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.logicng.datastructures.Tristate;

/**
 * Looks for values that meet conditions. The SAT solver is told only those parts of them that an earlier try has broken:
 * most proofs need few, and each step costs as much as the circuit is large.
 */
final class Search {
    private static final int MOST_GATES = 1_000_000;
    private static final int GATES_PER_STEP = 20_000;

    private final Circuit circuit = new Circuit();
    private final Set<Term> told = new LinkedHashSet<>();
    private Model model = new Model(Map.of());

    /** The last values that met all conditions. */
    Model model() {
        return model;
    }

    /** Whether all the conditions can hold; {@code UNDEF} if the steps or the gates run out. */
    Tristate meet(List<Term> conditions, Budget payer) {
        Set<Term> parts = Term.conjuncts(conditions);
        told.retainAll(parts);
        payer.beginQuestion();
        Model tried = model;
        for (List<Term> broken = tried.broken(parts); !broken.isEmpty(); broken = tried.broken(parts)) {
            told.addAll(broken);
            Tristate answer = solveTold(payer);
            if (answer != Tristate.TRUE) {
                return answer;
            }
            tried = circuit.model();
        }
        model = tried;
        return Tristate.TRUE;
    }

    private Tristate solveTold(Budget payer) {
        if (told.stream().anyMatch(Term::isFalse)) {
            return Tristate.FALSE;
        }
        List<Integer> wires = new ArrayList<>();
        for (Term condition : told) {
            OptionalInt wire = circuit.wire(condition, MOST_GATES);
            if (wire.isEmpty()) {
                return Tristate.UNDEF;
            }
            wires.add(wire.getAsInt());
        }
        int weight = 1 + circuit.gates.size() / GATES_PER_STEP;
        return circuit.gates.solve(wires, () -> payer.spend(weight));
    }
}
