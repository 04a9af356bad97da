package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.decode.DecodeException;
import org.ringsmith.dsl.decode.TrialEntry;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.show.Numbers;
import org.ringsmith.dsl.show.Shown;

/** A completion entry whose fields the user sets, and what a poll makes of it. */
final class CompletionSection {
    // No field can have these names.
    private static final String HEX = ":hex";
    private static final String LAP = ":lap";

    private static final String SECOND = "second:";
    private static final String ODD = "odd";

    private CompletionSection() {}

    static String of(Device device, CompletionQueue queue, Form form, Places places) {
        Layout layout = queue.entry();
        TrialEntry entry = fill(TrialEntry.sample(device, queue), queue, form);
        List<String> fieldsSet = form.chosen().keySet().stream()
                .filter(name -> !name.startsWith(":"))
                .toList();
        long number = lapOf(form, entry.countsLaps());
        String lap = entry.countsLaps()
                ? form.text(LAP, "0", List.of())
                : form.select(LAP, "0, 2, 4 and so on", List.of(Map.entry(ODD, "1, 3, 5 and so on")));
        return "<header>%s%s</header><div class=\"dump\">%s<small>%s</small></div>%s<table><tbody>%s</tbody></table>"
                .formatted(
                        entry.dependsOnLap() ? Form.labelled("lap", lap) : "",
                        form.resetButton(),
                        form.lines(HEX, "Paste the hex of a " + layout.name() + ", or set its fields below", fieldsSet),
                        escape(entry.assumption()),
                        outcome(entry.poll(number)),
                        tables(entry.slots(), form, places));
    }

    private static long lapOf(Form form, boolean isCounted) {
        String text = form.get(LAP);
        if (text.isEmpty() || text.equals(ODD) || !isCounted) {
            return text.equals(ODD) ? 1 : 0;
        }
        Optional<BigInteger> number =
                Numbers.number(text).filter(lap -> lap.signum() >= 0 && lap.bitLength() < Long.SIZE);
        if (number.isEmpty()) {
            form.reject(LAP, "a lap is a number from 0, not '" + text + "'");
        }
        return number.orElse(BigInteger.ZERO).longValue();
    }

    /** The fields that the user has set go on top of the dump. */
    private static TrialEntry fill(TrialEntry sample, CompletionQueue queue, Form form) {
        TrialEntry entry = sample;
        try {
            entry = form.get(HEX).isEmpty() ? entry : entry.withDump(form.get(HEX));
        } catch (DecodeException e) {
            form.reject(HEX, String.valueOf(e.getMessage()));
        }
        entry = fill(entry, queue.entry(), "", form);
        CompletionQueue.Extension extension = queue.extension();
        return extension == null ? entry : fill(entry, extension.layout(), SECOND, form);
    }

    private static TrialEntry fill(TrialEntry before, Layout layout, String prefix, Form form) {
        TrialEntry entry = before;
        for (Field field : layout.fields()) {
            String text = form.get(prefix + field.path());
            if (field.isScalar() && !text.isEmpty()) {
                try {
                    entry = prefix.isEmpty() ? entry.with(field, text) : entry.withSecond(field, text);
                } catch (DecodeException e) {
                    form.reject(prefix + field.path(), String.valueOf(e.getMessage()));
                }
            }
        }
        return entry;
    }

    private static String outcome(TrialEntry.Outcome outcome) {
        String members = outcome.members().entrySet().stream()
                .map(member ->
                        "<code>%s = <b>%s</b></code> ".formatted(escape(member.getKey()), escape(member.getValue())))
                .collect(Collectors.joining());
        String copies = outcome.copies().stream()
                .map(copy -> "<p>A poll " + escape(copy) + ".</p>")
                .collect(Collectors.joining());
        String words = switch (outcome.state()) {
            case NOT_NEW -> "The entry is not new: " + outcome.reason();
            case MALFORMED -> "The entry is malformed: " + outcome.reason();
            case SKIPPED ->
                "A poll skips the entry" + (outcome.ends().isEmpty() ? "" : ", which ends " + outcome.ends());
            case TAKEN ->
                (outcome.ends().isEmpty() ? "A poll takes the entry" : "The entry ends " + outcome.ends())
                        + (outcome.reason().isEmpty() ? "" : ". A poll " + outcome.reason());
        };
        boolean isConsumed = outcome.state() == TrialEntry.State.TAKEN || outcome.state() == TrialEntry.State.SKIPPED;
        return "<div class=\"outcome%s\" role=\"status\"><p>%s.</p>%s%s</div>"
                .formatted(isConsumed ? "" : " refusal", escape(words), members, copies);
    }

    private static String tables(List<TrialEntry.Slot> slots, Form form, Places places) {
        String first = table(slots.getFirst(), "", form, places);
        return slots.size() == 1
                ? first
                : first
                        + "<tr class=\"part\"><th colspan=\"5\">%s, in the second slot</th></tr>"
                                .formatted(escape(slots.getLast().layout().name()))
                        + table(slots.getLast(), SECOND, form, places);
    }

    private static String table(TrialEntry.Slot entry, String prefix, Form form, Places places) {
        Layout layout = entry.layout();
        List<Field> applying = entry.fields();
        // A field that is set stays in sight even if its alternative does not apply, since it still changes the bytes.
        List<Shown.Value> values = layout.fields().stream()
                .filter(field -> applying.contains(field)
                        || !form.get(prefix + field.path()).isEmpty())
                .sorted(Comparator.comparingInt(Field::wordOffset))
                .map(field -> new Shown.Value(
                        field,
                        field.wordOffset(),
                        field.wordSize() * Math.max(field.count(), 1),
                        BigInteger.ZERO,
                        entry.text(field),
                        field.origin().name()))
                .toList();
        Shown.Part part = new Shown.Part(
                Shown.Content.LAYOUT,
                layout.name(),
                0,
                layout.byteSize(),
                values,
                layout.origin().name());
        Shown.Store store =
                new Shown.Store("", Shown.Memory.RING, 0, HexFormat.of().formatHex(entry.bytes()), null, List.of(part));
        return ByteTable.rows(
                store,
                part,
                places,
                (row, source) ->
                        row.value() != null && places.lineNames(row.value().field()),
                value -> control(value, prefix, form));
    }

    private static String control(Shown.Value value, String prefix, Form form) {
        Field field = value.field();
        List<String> codes = Stream.ofNullable(field.type())
                .flatMap(type -> type.members().stream())
                .map(Enumeration.Member::name)
                .toList();
        return field.isScalar() ? form.text(prefix + field.path(), value.text(), codes) : escape(value.text());
    }
}
