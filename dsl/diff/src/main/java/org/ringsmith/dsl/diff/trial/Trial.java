package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.show.Drawing;
import org.ringsmith.dsl.show.Shown;

/** Holds a solver's example against the evaluator, which knows nothing of the formulas. */
public final class Trial {
    /** An example with a longer list would take too long to run. */
    private static final BigInteger MOST_ITEMS = BigInteger.ONE.shiftLeft(20);

    private final Question question;
    private final Part part;
    private final Unknowns unknowns;
    private final Model model;
    private final Map<Term, Term> defaults;
    private final List<Unknowns.Unknown> named;

    /** {@code defaults} has those of the context's values. */
    public Trial(Question question, Unknowns unknowns, Model model, Map<Term, Term> defaults) {
        this.question = question;
        this.unknowns = unknowns;
        this.model = model;
        this.defaults = defaults;
        part = question.part();
        named = unknowns.all().stream().filter(each -> !each.name().isEmpty()).toList();
    }

    /** The difference that has this symptom, or else one that is as grave; empty if the example shows none. */
    public Optional<Witness> confirm(Symptom symptom) {
        TrialValues old = values(false);
        TrialValues now = values(true);
        if (named.stream()
                        .anyMatch(each -> each.name().endsWith(".count")
                                && model.value(each.term()).compareTo(MOST_ITEMS) > 0)
                || !meetsPremises(old)
                || !meetsPremises(now)
                || !postsEntry(old, now)) {
            return Optional.empty();
        }
        boolean posts = part.stage() == Part.Stage.ENTRY;
        Outcome was = new TrialRun(old).run(part.before(), posts);
        Outcome is = new TrialRun(now).run(part.after(), posts);
        return new OutcomeDiff(question, was, is)
                .find().stream()
                        .filter(each -> each.symptom().kind() == symptom.kind()
                                && each.symptom().breaks() == symptom.breaks())
                        .min(Comparator.comparing(each -> !each.symptom().equals(symptom)))
                        .map(each -> new Witness(each.symptom(), each.text(), example(each), each.source()));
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

    private Example example(Difference difference) {
        List<Example.Input> inputs = new ArrayList<>();
        for (Unknowns.Unknown each : named.stream()
                .sorted(Comparator.comparing(Unknowns.Unknown::role))
                .toList()) {
            BigInteger value = model.value(each.term());
            Range range = each.type().range();
            Term fallback = defaults.get(each.term());
            BigInteger plain = fallback != null
                    ? model.value(fallback)
                    : BigInteger.ZERO.max(range.min()).min(range.max());
            boolean isTelling = !value.equals(plain) || difference.inputs().contains(each.name());
            if (isPresent(each.name())) {
                inputs.add(new Example.Input(
                        each.name(), Wording.spell(each.type(), value), isTelling && !isOfOtherForm(each.name())));
            }
        }
        return new Example(part.request(), inputs, side(false, difference.was()), side(true, difference.is()));
    }

    /** False for an item past the end of its list, and for the sample of a tail that is empty. */
    private boolean isPresent(String input) {
        int open = input.indexOf('[');
        Optional<BigInteger> length = open < 0 ? Optional.empty() : valueOf(input.substring(0, open) + ".count");
        if (length.isEmpty()) {
            return true;
        }
        String place = input.substring(open + 1, input.indexOf(']'));
        if (!place.equals(Inputs.ANY_OTHER)) {
            return Character.isDigit(place.charAt(0)) && new BigInteger(place).compareTo(length.get()) < 0;
        }
        String ownPlace = Pattern.quote(input).replace(place + "]", "\\E\\d+\\Q]");
        long withOwnPlace = named.stream()
                .filter(each -> each.name().matches(ownPlace) && isPresent(each.name()))
                .count();
        return !input.contains(".bytes[") && withOwnPlace < length.get().longValue();
    }

    /** Whether it is the length of the list that a payload does not use. */
    private boolean isOfOtherForm(String input) {
        String payload = input.replaceFirst("\\.(bytes|sges)\\.count$", "");
        return valueOf(payload + ".inline")
                .filter(inline -> (inline.signum() != 0) != input.endsWith(".bytes.count"))
                .isPresent();
    }

    private Optional<BigInteger> valueOf(String input) {
        return named.stream()
                .filter(each -> each.name().equals(input))
                .findFirst()
                .map(each -> model.value(each.term()));
    }

    /** Draws the bytes as {@code show} does. */
    private Example.Side side(boolean isNew, String gives) {
        if (part.stage() == Part.Stage.COMPLETION || part.stage() == Part.Stage.CREATION) {
            return new Example.Side(gives.isEmpty() ? "accepted" : gives, List.of());
        }
        Drawing<TrialValues> drawing = new Drawing<>(values(isNew));
        Pairing.Pair<WorkQueue.Entry> posted = part.posted();
        try {
            if (part.stage() == Part.Stage.ENTRY) {
                drawing.post(part.script(isNew).entry());
                return new Example.Side(gives, drawing.stores());
            }
            if (posted != null) {
                drawing.post(posted.side(isNew).body());
            }
            drawing.execute(part.script(isNew).body());
            return new Example.Side(
                    gives,
                    drawing.stores().stream()
                            .filter(store -> store.memory() != Shown.Memory.RING)
                            .toList());
        } catch (Refused refused) {
            return new Example.Side("refused: " + refused.reason(), List.of());
        }
    }
}
