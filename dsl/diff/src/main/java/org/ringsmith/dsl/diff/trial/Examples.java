package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.DeviceMemory;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Unknowns;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.show.Drawing;
import org.ringsmith.dsl.show.Shown;

/** Presents a solver's values as an example: the inputs that matter, and the bytes as {@code show} draws them. */
final class Examples {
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

    /** {@code reads} are those of a completion's entry and extension, by either version. */
    Example of(Difference difference, Set<Expr> reads) {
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
            if (unknowns.isPresent(each, model)) {
                inputs.add(new Example.Input(
                        each.name(),
                        Wording.spell(each.type(), value),
                        isTelling && !unknowns.isOfOtherForm(each, model)));
            }
        }
        return new Example(
                part.request(),
                inputs,
                Stream.of(false, true)
                        .flatMap(isExtension -> slot(isExtension, reads))
                        .toList(),
                side(false, difference.was()),
                side(true, difference.is()));
    }

    /** As the old version lays it out; nothing unless it is read. */
    private Stream<Shown.Store> slot(boolean isExtension, Set<Expr> reads) {
        List<Field> read = reads.stream()
                .flatMap(each -> switch (each) {
                    case Expr.Read(Field field) when !isExtension -> Stream.of(field);
                    case Expr.ReadExtension(Field field) when isExtension -> Stream.of(field);
                    default -> Stream.<Field>empty();
                })
                .toList();
        if (read.isEmpty()) {
            return Stream.empty();
        }
        DeviceMemory memory = new Inputs(question, unknowns, false).slot(isExtension);
        Map<Field, BigInteger> values = new LinkedHashMap<>();
        memory.before().fields().stream()
                .filter(field -> read.stream().anyMatch(each -> Alike.equal(each, field)))
                .forEach(field ->
                        values.put(field, model.value(memory.read(field, false).value())));
        byte[] bytes = new byte[memory.before().byteSize()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = model.value(memory.byteAt(at)).byteValue();
        }
        return Stream.of(Drawing.ofCompletion(isExtension ? "extension" : "entry", memory.before(), bytes, values));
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
