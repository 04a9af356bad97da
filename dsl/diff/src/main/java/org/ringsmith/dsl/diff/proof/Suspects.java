package org.ringsmith.dsl.diff.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Codes;
import org.ringsmith.dsl.diff.question.Facts;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.trial.Symptom;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Variable;

/** Lists all the ways in which two versions' effects may differ. It mirrors {@link OutcomeDiff}, which has the last word. */
final class Suspects {
    private final Question question;
    private final Effects old;
    private final Effects now;
    private final Terms terms;
    private final Codes codes;
    private final Term bothAccept;
    private final List<Suspect> all = new ArrayList<>();

    private Suspects(Question question, Effects old, Effects now) {
        this.question = question;
        this.old = old;
        this.now = now;
        terms = old.formulas.terms;
        codes = new Codes(terms, question.device());
        // The old version had no name for a new code, and so could not say it.
        bothAccept = old.formulas
                .refused
                .or(now.formulas.refused)
                .or(now.formulas.readsNewCode)
                .not()
                .and(old.isPossible.or(now.isPossible));
    }

    static List<Suspect> of(Question question, Effects old, Effects now) {
        Suspects suspects = new Suspects(question, old, now);
        suspects.addRefusals();
        suspects.addWrites();
        suspects.addFacts();
        return suspects.all.stream()
                .filter(suspect -> !suspect.condition().isFalse())
                .toList();
    }

    private void addRefusals() {
        Term was = old.formulas.refused;
        Term is = now.formulas.refused;
        all.add(new Suspect(
                Symptom.REFUSES_MORE,
                "",
                was.not().and(is).and(old.isPossible).and(now.formulas.readsNewCode.not()),
                terms::yes));
        all.add(new Suspect(Symptom.ACCEPTS_MORE, "", is.not().and(was).and(now.isPossible), terms::yes));
    }

    private void addWrites() {
        Set<String> rings = new LinkedHashSet<>(old.rings.keySet());
        rings.addAll(now.rings.keySet());
        for (String ring : rings) {
            Output was = old.rings.getOrDefault(ring, new Output(terms));
            Output is = now.rings.getOrDefault(ring, new Output(terms));
            Term otherSpan = old.spans.getOrDefault(ring, terms.no()).isNot(now.spans.getOrDefault(ring, terms.no()));
            Term leavesOther = terms.of(
                            ring.equals(question.queue().before.ring().name()))
                    .and(old.leavesRest)
                    .and(now.leavesRest)
                    .and(was.size.isNot(is.size));
            addOutput(ring, was, is, otherSpan.or(leavesOther));
        }
        add(
                Symptom.WRITES_OTHERS,
                "the rest",
                now.leavesRest.and(old.leavesRest.not()).and(now.hasRest));
        add(
                Symptom.ZEROES_MORE,
                "the rest",
                old.leavesRest.and(now.leavesRest.not()).and(old.hasRest));
        addOutput("", old.stores, now.stores, old.stores.size.isNot(now.stores.size));
    }

    /** Other pieces are no difference if they come to the same bytes. */
    private void addOutput(String where, Output was, Output is, Term otherExtent) {
        Supplier<Term> otherBytes = () -> {
            Term offset = terms.variable("offset", Range.unsigned(40));
            Map<Object, Integer> sources = new HashMap<>();
            return otherExtent.or(was.byteAt(offset, sources).isNot(is.byteAt(offset, sources)));
        };
        new OutputDiff(question, terms, was, is)
                .forEachSuspect((subject, condition) ->
                        all.add(new Suspect(Symptom.written(subject), where, bothAccept.and(condition), otherBytes)));
    }

    private void addFacts() {
        Term sameEnd = differ(Facts.ENDS).not();
        Set<String> facts = new LinkedHashSet<>(old.facts.keySet());
        facts.addAll(now.facts.keySet());
        facts.forEach(fact ->
                add(Symptom.read(fact), "", differ(fact).and(fact.equals(Facts.ENDS) ? terms.yes() : sameEnd)));
        List<Pairing.Pair<Variable>> members = question.queue().results.pairs();
        Term anySetInBoth =
                terms.any(members.stream().map(member -> differ(member).and(isSetInBoth(member))));
        for (Pairing.Pair<Variable> member : members) {
            add(
                    Symptom.read(member.before().name()),
                    "result",
                    sameEnd.and(differ(member)).and(isSetInBoth(member).or(anySetInBoth.not())));
        }
    }

    private Term differ(String fact) {
        Effects.Value was = old.valueOf(old.facts, fact);
        Effects.Value is = now.valueOf(now.facts, fact);
        return was.isSet().xor(is.isSet()).or(was.number().isNot(is.number()));
    }

    private Term differ(Pairing.Pair<Variable> member) {
        Effects.Value was = old.valueOf(old.results, member.before().name());
        Term is = now.valueOf(now.results, member.after().name()).number();
        Term expected = was.isSet()
                .choose(
                        codes.translate(
                                was.number(),
                                member.before().type(),
                                member.after().type()),
                        terms.no());
        Term isRenumbered = question.view().isLiteral()
                ? terms.no()
                : was.asNewCode().isNot(was.number()).and(was.asNewCode().is(is));
        return expected.isNot(is).and(isRenumbered.not());
    }

    private Term isSetInBoth(Pairing.Pair<Variable> member) {
        return old.valueOf(old.results, member.before().name())
                .isSet()
                .and(now.valueOf(now.results, member.after().name()).isSet());
    }

    private void add(Symptom symptom, String where, Term condition) {
        all.add(new Suspect(symptom, where, bothAccept.and(condition), terms::yes));
    }
}
