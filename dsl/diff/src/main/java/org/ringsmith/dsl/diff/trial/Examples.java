package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.show.Drawing;
import org.ringsmith.dsl.show.Shown;

/** Presents a solver's values as an example: the inputs that matter, and the bytes as {@code show} draws them. */
final class Examples {
    private static final Pattern ITEM = Pattern.compile("(.+)\\[(.+)](.*)");

    private final Question question;
    private final Part part;
    private final Unknowns unknowns;
    private final Model model;
    private final Map<Term, Term> defaults;
    private final List<Unknowns.Unknown> named;

    Examples(Question question, Unknowns unknowns, Model model, Map<Term, Term> defaults) {
        this.question = question;
        this.unknowns = unknowns;
        this.model = model;
        this.defaults = defaults;
        part = question.part();
        named = unknowns.all().stream().filter(each -> !each.name().isEmpty()).toList();
    }

    Example of(Difference difference) {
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
        Matcher item = ITEM.matcher(input);
        Term length = item.matches() ? unknowns.lengths().get(item.group(1)) : null;
        if (length == null) {
            return true;
        }
        String place = item.group(2);
        int index = Character.isDigit(place.charAt(0)) ? Integer.parseInt(place) : 0;
        while (place.equals(Inputs.ANY_OTHER)
                && valueOf(item.group(1) + "[" + index + "]" + item.group(3)).isPresent()) {
            index++;
        }
        boolean isUsed = Character.isDigit(place.charAt(0))
                || (place.equals(Inputs.ANY_OTHER) && !item.group(1).endsWith(".bytes"));
        return isUsed && index < model.value(length).intValue();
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

    private Example.Side side(boolean isNew, String gives) {
        if (!part.script(isNew).rules().isEmpty()
                || part.stage() == Part.Stage.COMPLETION
                || part.stage() == Part.Stage.CREATION) {
            return new Example.Side(gives.isEmpty() ? "accepted" : gives, List.of());
        }
        TrialValues values = new TrialValues(new Inputs(question, unknowns, isNew), model);
        values.usesOwnTables = true;
        Drawing<TrialValues> drawing = new Drawing<>(values);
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
                            .filter(store -> store.memory() != Shown.Memory.RING
                                    && store.memory() != Shown.Memory.COMBINING_RING)
                            .toList());
        } catch (Refused refused) {
            return new Example.Side("refused: " + refused.reason(), List.of());
        }
    }
}
