package org.ringsmith.dsl.diff.proof;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Solver;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.diff.trial.Symptom;
import org.ringsmith.dsl.diff.trial.Trial;
import org.ringsmith.dsl.diff.trial.Witness;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Shown;

/** A question as formulas, with a given number of each list's items unrolled. */
final class Attempt {
    /** What came of a suspect. */
    sealed interface Result permits Confirmed, Open {}

    record Confirmed(Witness witness) implements Result {}

    enum Open implements Result {
        CLEARED,
        /** The solver's example fits no real list. */
        UNCONFIRMED,
        OUT_OF_STEPS
    }

    private final Question question;
    private final Unknowns unknowns = new Unknowns();
    private final Solver solver;
    private final Tails tails;
    private final Effects old;
    private final Effects now;
    private final Map<Term, Term> defaults = new LinkedHashMap<>();
    private final Term isPossible;

    Attempt(Question question, int unrolled, Budget budget) {
        this.question = question;
        solver = new Solver(budget);
        // Its circuit stays small, and free of all that is assumed.
        tails = new Tails(unknowns, new Solver(budget), unrolled);
        old = effects(false);
        now = effects(true);
        old.assumePremises();
        now.assumePremises();
        Pairing.Pair<WorkQueue.Entry> posted = question.part().posted();
        if (posted != null) {
            assumePosted(posted.before());
        }
        old.run(question.part().before());
        now.run(question.part().after());
        isPossible = old.isPossible.and(now.isPossible);
        tails.relateSumsToFilters();
        noteDefaults();
    }

    private Effects effects(boolean isNew) {
        return new Effects(new Inputs(question, unknowns, isNew), tails);
    }

    /** Both versions publish the old entry, since a change to that is reported by itself. */
    private void assumePosted(WorkQueue.Entry entry) {
        Effects posting = effects(false);
        posting.post(entry.body());
        unknowns.assume(posting.formulas.refused.not().and(posting.isPossible));
        old.formulas.sizes.putAll(posting.formulas.sizes);
        question.queue()
                .rings
                .pairs()
                .forEach(ring -> now.formulas.sizes.put(ring.after().name(), posting.formulas.size(ring.before())));
    }

    private void noteDefaults() {
        Formulas formulas = effects(false).formulas;
        for (Context.Value value : question.queue().before.context().values()) {
            if (value.fallback() != null) {
                defaults.put(
                        formulas.value(new Expr.Named(
                                Expr.Source.CONTEXT, value.name(), value.type().range())),
                        formulas.value(value.fallback()));
            }
        }
    }

    List<Suspect> suspects() {
        return Suspects.of(question, old, now);
    }

    /** Whether unrolling more items could help. */
    boolean hasTails() {
        return tails.isUsed();
    }

    /** Whether it is proved that no input passes both versions. */
    boolean excludesBoth() {
        return solve(old.formulas.refused.or(now.formulas.refused).not().and(isPossible)) == Solver.None.PROVED;
    }

    /** An example is made small only if it is {@code shown}. */
    Result examine(Suspect suspect, boolean shown) {
        Result result = examine(suspect.symptom(), suspect.condition(), shown);
        // A few more items are cheaper than comparing bytes.
        if (result != Open.UNCONFIRMED || (tails.unrolled == 1 && hasTails())) {
            return result;
        }
        Term sharper = suspect.sharper().get();
        return sharper.isTrue()
                ? result
                : examine(suspect.symptom(), suspect.condition().and(sharper), shown);
    }

    private Result examine(Symptom symptom, Term condition, boolean shown) {
        return switch (solve(condition)) {
            case Solver.None none -> none == Solver.None.PROVED ? Open.CLEARED : Open.OUT_OF_STEPS;
            case Solver.Solution solution -> {
                solution.prefer(isPossible);
                makeListsReal(solution);
                Optional<Witness> first = confirm(symptom, solution.model());
                if (shown && first.isPresent()) {
                    makeSmall(solution);
                }
                yield first.map(found ->
                                shown ? confirm(symptom, solution.model()).orElse(found) : found)
                        .<Result>map(Confirmed::new)
                        .orElse(Open.UNCONFIRMED);
            }
        };
    }

    private Solver.Answer solve(Term condition) {
        List<Term> conditions = new ArrayList<>(unknowns.assumptions());
        conditions.add(condition);
        return solver.solve(conditions);
    }

    private void makeListsReal(Solver.Solution solution) {
        boolean allAreEmpty = true;
        for (Term isEmpty : tails.emptiness()) {
            allAreEmpty &= solution.prefer(isEmpty);
        }
        if (!allAreEmpty) {
            tails.sameness().forEach(solution::prefer);
            unknowns.lengths().values().forEach(solution::shrink);
        }
    }

    /** A context's defaults make the plainest example. Then come short lists, and small numbers. */
    private void makeSmall(Solver.Solution solution) {
        defaults.forEach((value, fallback) -> solution.prefer(value.is(fallback)));
        unknowns.lengths().values().forEach(solution::shrink);
        unknowns.all().stream()
                .sorted(Comparator.comparing(
                                (Unknowns.Unknown each) -> each.name().isEmpty())
                        .thenComparing(each -> each.role() != Shown.Role.CONTEXT))
                .forEach(each -> solution.shrink(each.term()));
    }

    private Optional<Witness> confirm(Symptom symptom, Model model) {
        return new Trial(question, unknowns, model, defaults).confirm(symptom);
    }
}
