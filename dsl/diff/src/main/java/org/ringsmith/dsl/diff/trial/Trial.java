package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;

/** Holds a solver's example against the evaluator, which knows nothing of the formulas. */
public final class Trial {
    /** An example with a longer list would take too long to run. */
    private static final BigInteger MOST_ITEMS = BigInteger.ONE.shiftLeft(20);

    private final Question question;
    private final Part part;
    private final Unknowns unknowns;
    private final Model model;
    private final Examples examples;

    /** {@code defaults} has those of the context's values. */
    public Trial(Question question, Unknowns unknowns, Model model, Map<Term, Term> defaults) {
        this.question = question;
        this.unknowns = unknowns;
        this.model = model;
        part = question.part();
        examples = new Examples(question, unknowns, model, defaults);
    }

    /** Empty if the example does not show this symptom. */
    public Optional<Witness> confirm(Symptom symptom) {
        TrialValues old = values(false);
        TrialValues now = values(true);
        if (unknowns.lengths().values().stream()
                        .anyMatch(length -> model.value(length).compareTo(MOST_ITEMS) > 0)
                || !meetsPremises(old)
                || !meetsPremises(now)
                || !postsEntry(old, now)) {
            return Optional.empty();
        }
        boolean posts = part.stage() == Part.Stage.ENTRY;
        Outcome was = new TrialRun(old).run(part.before(), posts);
        Outcome is = new TrialRun(now).run(part.after(), posts);
        Set<Expr> reads = new HashSet<>(old.entryReads);
        reads.addAll(now.entryReads);
        return new OutcomeDiff(question, was, is)
                .find().stream()
                        .filter(each -> each.symptom().equals(symptom))
                        .findFirst()
                        .map(each -> new Witness(each.symptom(), each.text(), examples.of(each, reads), each.source()));
    }

    private TrialValues values(boolean isNew) {
        return new TrialValues(new Inputs(question, unknowns, isNew), model);
    }

    private boolean meetsPremises(TrialValues values) {
        try {
            return question.premises(values.inputs.isNew).stream().allMatch(values::holds);
        } catch (Refused refused) {
            return false;
        }
    }

    private boolean postsEntry(TrialValues old, TrialValues now) {
        Pairing.Pair<WorkQueue.Entry> posted = part.posted();
        if (posted == null) {
            return true;
        }
        Outcome outcome =
                new TrialRun(values(false)).run(Script.of(posted.before().body()), true);
        for (String ring : outcome.spans.keySet()) {
            Stream.of(old, now).forEach(values -> values.postedSizes.put(ring, BigInteger.valueOf(outcome.size(ring))));
        }
        return outcome.refusal == null;
    }
}
