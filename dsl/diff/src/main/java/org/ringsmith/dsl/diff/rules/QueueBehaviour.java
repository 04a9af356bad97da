package org.ringsmith.dsl.diff.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.proof.Prover;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Parts;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.View;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.diff.report.QueueVerdict;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.diff.trial.Symptom;
import org.ringsmith.dsl.diff.trial.Witness;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/**
 * What queues write, read and refuse, and a verdict on each. How the text is arranged plays no part. It comes after the
 * rules for declarations, and reports only what their changes do not explain.
 */
final class QueueBehaviour {
    private final DeviceMatch match;
    private final Changes changes;
    private final Supplier<Budget> budgets;
    private final View byMeaning;
    private final List<Change> declared;
    private final Set<Place> reported = new HashSet<>();

    private record Place(ChangeKind kind, String path, boolean breaks) {}

    /** The first difference that was seen at a place, and the kinds of request that have one there. */
    private record Found(Witness first, Set<String> requests) {}

    QueueBehaviour(DeviceMatch match, Changes changes, Supplier<Budget> budgets) {
        this.match = match;
        this.changes = changes;
        this.budgets = budgets;
        declared = List.copyOf(changes.list());
        byMeaning = new View(
                false,
                Stream.concat(
                                match.before.maps().stream().map(Mapping::name),
                                match.before.errors().stream().map(ErrorTable::name))
                        .filter(changes::breaksWire)
                        .collect(Collectors.toSet()));
    }

    List<QueueVerdict> judge() {
        String device = match.after.name();
        List<QueueVerdict> verdicts = new ArrayList<>();
        match.queues.pairs().forEach(pair -> verdicts.add(new Comparison(match.queue(pair)).judge()));
        match.queues.removed().forEach(old -> verdicts.add(QueueVerdict.byDeclaration(device, old.name(), "is gone")));
        match.queues.added().forEach(now -> verdicts.add(QueueVerdict.byDeclaration(device, now.name(), "is new")));
        return verdicts;
    }

    private final class Comparison {
        private final QueueMatch queue;
        private final Budget budget = budgets.get();
        private final Map<Place, Found> found = new LinkedHashMap<>();
        private final List<String> undecided = new ArrayList<>();

        /** The changes to declarations that the queue uses. */
        private final List<Change> related;

        private String reason = "";
        private @Nullable Example example;

        Comparison(QueueMatch queue) {
            this.queue = queue;
            related = declared.stream()
                    .filter(change -> isOwn(change) || change.affects().contains(queue.before.name()))
                    .toList();
        }

        QueueVerdict judge() {
            if (!Alike.equal(queue.before, queue.after) || !match.queues.added().isEmpty()) {
                compareMeanings();
                new QueueSettings(
                                match,
                                queue,
                                changes,
                                found.keySet().stream().map(Place::path).toList(),
                                !related.isEmpty())
                        .compare()
                        .forEach(why -> differs(why, null));
                found.forEach(this::report);
                if (example == null && undecided.isEmpty()) {
                    compareLiterally();
                }
                related.stream()
                        .filter(change -> isOwn(change) && change.wire() == Verdict.BREAKING)
                        .forEach(change -> differs(change.path() + " " + change.message(), null));
            }
            return new QueueVerdict(
                    match.after.name(),
                    queue.before.name(),
                    reason,
                    example,
                    undecided.stream().distinct().toList());
        }

        private void compareMeanings() {
            List<Part> parts = Parts.of(match, queue, byMeaning);
            if (hasNoCommonContext(parts)) {
                reportNoCommonContext();
                return;
            }
            for (Part part : parts) {
                Question question = new Question(match, queue, part, byMeaning);
                List<Witness> witnesses = answer(question, symptom -> !found.containsKey(placeOf(part, symptom)));
                if (part.stage() == Part.Stage.CREATION
                        && witnesses.stream()
                                .anyMatch(each -> !each.symptom().subject().isEmpty())) {
                    // Which contexts give a ring valid sizes follows from its change.
                    witnesses = witnesses.stream()
                            .filter(each -> !each.symptom().subject().isEmpty())
                            .toList();
                }
                if (!witnesses.isEmpty() && !related.isEmpty() && isLiterallySame(part)) {
                    // The part has made up for a changed declaration, as by reading the field that now lies where the
                    // old one lay.
                    continue;
                }
                for (Witness witness : witnesses) {
                    Found known = found.computeIfAbsent(
                            placeOf(part, witness.symptom()), any -> new Found(witness, new LinkedHashSet<>()));
                    if (part.stage() == Part.Stage.ENTRY) {
                        known.requests().add(part.request());
                    }
                }
            }
        }

        /** The last part of the creation has the rules of those before it. */
        private boolean hasNoCommonContext(List<Part> parts) {
            return parts.reversed().stream()
                    .filter(part -> part.stage() == Part.Stage.CREATION)
                    .limit(1)
                    .anyMatch(part -> Prover.excludesBoth(new Question(match, queue, part, byMeaning), budget));
        }

        private boolean isLiterallySame(Part part) {
            return Prover.firstDifference(new Question(match, queue, part, View.LITERAL), budget)
                    .isWhole();
        }

        private List<Witness> answer(Question question, Predicate<Symptom> wantsExample) {
            Prover.Answer answer = Prover.answer(question, budget, wantsExample);
            if (!answer.isWhole()) {
                undecided.add(nameOf(question.part()));
            }
            return answer.witnesses();
        }

        private Place placeOf(Part part, Symptom symptom) {
            String subject = symptom.subject().isEmpty() ? "" : "." + symptom.subject();
            Optional<ChangeKind> ofSize = part.kindOf(symptom.subject());
            if (ofSize.isPresent()) {
                return new Place(ofSize.get(), queue.before.name() + subject, true);
            }
            return new Place(
                    part.stage() == Part.Stage.DEFAULT ? ChangeKind.CONTEXT_CHANGED : symptom.kind(),
                    part.path() + subject,
                    symptom.breaks());
        }

        private void reportNoCommonContext() {
            String message = "has changed, and there is no context from which both versions can be created";
            if (!changes.breaksWire(queue.before.context().name())) {
                changes.add(
                        ChangeKind.QUEUE_RESTRICTED, queue.before.name(), false, true, queue.after.origin(), message);
            }
            differs(queue.before.name() + " " + message, null);
        }

        /** A field that has moved is reported as that, but the queue that writes it is not the same. This takes nothing on trust. */
        private void compareLiterally() {
            for (Part part : Parts.of(match, queue, View.LITERAL)) {
                Prover.Answer answer = Prover.firstDifference(new Question(match, queue, part, View.LITERAL), budget);
                if (!answer.witnesses().isEmpty()) {
                    Witness witness = answer.witnesses().getFirst();
                    Place place = placeOf(part, witness.symptom());
                    if (related.isEmpty()) {
                        report(place, new Found(witness, Set.of()));
                    }
                    differs(place.path() + " " + witness.text(), witness.example());
                    return;
                }
                if (!answer.isWhole()) {
                    undecided.add(nameOf(part));
                }
            }
        }

        private boolean isOwn(Change change) {
            return List.of(queue.before.name(), queue.before.context().name()).contains(change.declaration());
        }

        /** The first reason stays, unless a later one has an example and it has none. */
        private void differs(String why, @Nullable Example shown) {
            if (reason.isEmpty() || (example == null && shown != null)) {
                reason = why;
                example = shown;
            }
        }

        private void report(Place place, Found what) {
            Witness first = what.first();
            Set<String> requests = what.requests();
            int kinds = queue.entries.pairs().size();
            String message = first.text()
                    + (requests.isEmpty() || kinds == 1
                            ? ""
                            : "; in " + (requests.size() == kinds ? "every kind of request" : Change.listed(requests)));
            differs(place.path() + " " + message, first.example());
            // Queues that share a context would each report its rules.
            if (reported.add(place)) {
                boolean isContext = !(place.path() + ".").startsWith(queue.before.name() + ".");
                Origin origin = isContext ? queue.after.context().origin() : queue.after.origin();
                changes.add(
                        place.kind(),
                        place.path(),
                        !place.breaks(),
                        true,
                        first.source().equals(Span.NONE) ? origin.name() : first.source(),
                        message,
                        first.example());
            }
        }
    }

    private static String nameOf(Part part) {
        return part.path() + (part.stage() == Part.Stage.ENTRY ? " for " + part.request() : "");
    }
}
