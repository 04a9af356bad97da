package org.ringsmith.dsl.diff.proof;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.trial.Symptom;
import org.ringsmith.dsl.diff.trial.Witness;

/** Decides a question. */
public final class Prover {
    /** How many items of each list are unrolled, in turn, while examples turn out false. */
    private static final List<Integer> ROUNDS = List.of(1, 4, 16, 64, 256);

    /**
     * What differs.
     *
     * @param isWhole whether it is proved that nothing else does
     */
    public record Answer(List<Witness> witnesses, boolean isWhole) {}

    private Prover() {}

    /** {@code wantsExample} says which witnesses will be shown. */
    public static Answer answer(Question question, Budget budget, Predicate<Symptom> wantsExample) {
        return answer(question, budget, wantsExample, Integer.MAX_VALUE);
    }

    public static Answer firstDifference(Question question, Budget budget) {
        return answer(question, budget, symptom -> true, 1);
    }

    private static Answer answer(Question question, Budget budget, Predicate<Symptom> wantsExample, int most) {
        Map<Symptom, Witness> found = new LinkedHashMap<>();
        Set<List<Object>> settled = new HashSet<>();
        boolean isWhole = true;
        for (int unrolled : ROUNDS) {
            Attempt attempt = new Attempt(question, unrolled, budget);
            Set<String> unconfirmed = new HashSet<>();
            for (Suspect suspect : attempt.suspects()) {
                List<Object> name = List.of(suspect.symptom(), suspect.where());
                if (settled.contains(name) || found.containsKey(suspect.symptom())) {
                    continue;
                }
                Attempt.Result result = attempt.examine(suspect, wantsExample.test(suspect.symptom()));
                if (result instanceof Attempt.Confirmed(Witness witness)) {
                    found.putIfAbsent(witness.symptom(), witness);
                }
                if (found.size() == most) {
                    return new Answer(List.copyOf(found.values()), false);
                }
                if (result == Attempt.Open.UNCONFIRMED) {
                    unconfirmed.add(suspect.symptom().equals(Symptom.WRITES_OTHERS) ? suspect.where() : "another");
                }
                isWhole &= result != Attempt.Open.OUT_OF_STEPS;
                // Fields are cleared only for equal lists of writes, so they come up again while those are in doubt.
                boolean isInDoubt = result == Attempt.Open.CLEARED && unconfirmed.contains(suspect.where());
                if (result != Attempt.Open.UNCONFIRMED && !isInDoubt) {
                    settled.add(name);
                }
            }
            if (unconfirmed.isEmpty() || !attempt.hasTails()) {
                return new Answer(List.copyOf(found.values()), isWhole && unconfirmed.isEmpty());
            }
        }
        return new Answer(List.copyOf(found.values()), false);
    }

    /** Whether it is proved that one version or the other refuses every input. */
    public static boolean excludesBoth(Question question, Budget budget) {
        return new Attempt(question, ROUNDS.getFirst(), budget).excludesBoth();
    }
}
