package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.decode.DecodeException;
import org.ringsmith.dsl.decode.TrialEntry;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.show.Shown;

/** A completion entry whose fields the user sets, and what a poll makes of it. */
final class CompletionSection {
    // No field can have these names.
    private static final String HEX = ":hex";
    private static final String LAP = ":lap";

    private static final String ODD = "odd";

    private CompletionSection() {}

    static String of(Device device, CompletionQueue queue, Form form, Places places) {
        Layout layout = queue.entry();
        TrialEntry entry = fill(TrialEntry.sample(device, queue), layout, form);
        List<String> fieldsSet = form.chosen().keySet().stream()
                .filter(name -> !name.startsWith(":"))
                .toList();
        String lap = form.select(LAP, "0, 2, 4 and so on", List.of(Map.entry(ODD, "1, 3, 5 and so on")));
        return "<header>%s%s</header><div class=\"dump\">%s<small>%s</small></div>%s<table><tbody>%s</tbody></table>"
                .formatted(
                        entry.dependsOnLap() ? Form.labelled("lap", lap) : "",
                        form.resetButton(),
                        form.lines(HEX, "Paste the hex of a " + layout.name() + ", or set its fields below", fieldsSet),
                        escape(entry.assumption()),
                        outcome(entry.poll(!form.get(LAP).equals(ODD))),
                        table(entry, layout, form, places));
    }

    /** The fields that the user has set go on top of the dump. */
    private static TrialEntry fill(TrialEntry sample, Layout layout, Form form) {
        TrialEntry entry = sample;
        try {
            entry = form.get(HEX).isEmpty() ? entry : entry.withDump(form.get(HEX));
        } catch (DecodeException e) {
            form.reject(HEX, String.valueOf(e.getMessage()));
        }
        for (Field field : layout.fields()) {
            if (field.isScalar() && !form.get(field.path()).isEmpty()) {
                try {
                    entry = entry.with(field, form.get(field.path()));
                } catch (DecodeException e) {
                    form.reject(field.path(), String.valueOf(e.getMessage()));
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
            case TAKEN -> outcome.ends().isEmpty() ? "A poll takes the entry" : "The entry ends " + outcome.ends();
        };
        return "<div class=\"outcome%s\" role=\"status\"><p>%s.</p>%s%s</div>"
                .formatted(outcome.state() == TrialEntry.State.TAKEN ? "" : " refusal", escape(words), members, copies);
    }

    private static String table(TrialEntry entry, Layout layout, Form form, Places places) {
        List<Field> applying = entry.fields();
        // A field that is set stays in sight even if its alternative does not apply, since it still changes the bytes.
        List<Shown.Value> values = layout.fields().stream()
                .filter(field ->
                        applying.contains(field) || !form.get(field.path()).isEmpty())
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
                value -> control(value, form));
    }

    private static String control(Shown.Value value, Form form) {
        Field field = value.field();
        List<String> codes = Stream.ofNullable(field.type())
                .flatMap(type -> type.members().stream())
                .map(Enumeration.Member::name)
                .toList();
        return field.isScalar() ? form.text(field.path(), value.text(), codes) : escape(value.text());
    }
}
