package org.ringsmith.dsl.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;

/** A request as text for a terminal, and the phrases that other forms share with it. */
public final class RequestText {
    private static final int WIDTH = 100;
    private static final int LONGEST_VALUE = 64;
    private static final String INDENT = " ".repeat("default".length() + 1);

    private RequestText() {}

    public static String of(Shown shown) {
        StringBuilder out = new StringBuilder(title(shown)).append('\n');
        for (Shown.Basis basis : Shown.Basis.values()) {
            out.append(listed(word(basis), inputs(shown, basis)));
        }
        Shown.Refusal refusal = shown.refusal();
        if (refusal != null) {
            Span at = refusal.source();
            out.append("\n%s:%d:%d: %s\n".formatted(at.file(), at.line(), at.column(), refusal(refusal)));
        }
        return out + of(shown.stores());
    }

    /** A table for each, after an empty line. */
    public static String of(List<Shown.Store> stores) {
        StringBuilder out = new StringBuilder();
        List<List<String>> lines = new ArrayList<>();
        for (Shown.Store store : stores) {
            lines.add(List.of(""));
            lines.add(List.of(store.region() + ": " + summary(store)));
            for (Shown.Part part : store.parts()) {
                lines.add(List.of("  " + heading(part) + "  (" + place(part.source()) + ")"));
                Row.of(store, part).forEach(row -> lines.add(cells(row, part)));
            }
        }
        addAligned(lines, out);
        return out.toString();
    }

    public static String title(Shown shown) {
        return shown.kind() + " on " + shown.queue() + " of " + shown.device();
    }

    /** Each as {@code name=value}. A long run of bytes is cut short, since the stores show it. */
    public static List<String> inputs(Shown shown, Shown.Basis basis) {
        return shown.inputs().stream()
                .filter(input -> input.basis() == basis)
                .map(input -> input.name() + "="
                        + (input.type().endsWith("[]") && input.value().length() > LONGEST_VALUE
                                ? input.value().substring(0, LONGEST_VALUE) + "..."
                                : input.value()))
                .toList();
    }

    public static String refusal(Shown.Refusal refusal) {
        return "refused with Post." + (refusal.unsupported() ? "UNSUPPORTED" : "INVALID") + ": " + refusal.message();
    }

    /** As in {@code ring, 64 bytes at 0x40, slots 2 to 3 of lap 0}. */
    public static String summary(Shown.Store store) {
        String text = word(store.memory()).replace('_', ' ') + ", " + FieldText.bytes(store.size()) + " at "
                + FieldText.offset(store.offset());
        Shown.Slots slots = store.slots();
        if (slots == null) {
            return text;
        }
        long last = slots.first() + slots.count() - 1;
        return text
                + (slots.count() == 1 ? ", slot " : ", slots " + slots.first() + " to ")
                + last
                + (store.memory() == Shown.Memory.POOL ? "" : " of lap " + slots.lap());
    }

    public static String heading(Shown.Part part) {
        return switch (part.content()) {
            case LAYOUT, INLINE, COMPLETION -> part.name();
            case FILLER -> part.name() + ", as a filler";
            case PADDING -> "the rest of the slot";
            case ALIGNMENT -> "zeros up to the alignment";
            case WHOLE_ENTRY -> "a copy of the whole entry";
            case ENTRY -> "a copy of the start of the entry";
        };
    }

    /** As in {@code acme.wqe:12}, without the file's folders. */
    public static String place(Span span) {
        return span.file().replaceFirst("(?s).*[/\\\\]", "") + ":" + span.line();
    }

    /** The line that gives a field its value, with the file only if it is not that of the part. */
    public static String line(Shown.Value value, Shown.Part part) {
        Span source = value.source();
        return source.file().equals(part.source().file()) ? ":" + source.line() : place(source);
    }

    /** A constant of one of {@link Shown}'s enums, as every form spells it. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The inputs after a short heading, in as many lines as they need; empty if there are none. */
    public static String listed(String heading, List<String> inputs) {
        StringBuilder out = new StringBuilder();
        StringBuilder line = new StringBuilder(heading).append(INDENT, heading.length(), INDENT.length());
        for (String input : inputs) {
            if (line.length() > INDENT.length() && line.length() + 1 + input.length() > WIDTH) {
                out.append(line).append('\n');
                line = new StringBuilder(INDENT);
            }
            line.append(' ').append(input);
        }
        return inputs.isEmpty() ? "" : out.append(line).append('\n').toString();
    }

    private static List<String> cells(Row row, Shown.Part part) {
        Shown.Value value = row.value();
        return List.of(
                row.bytes().isEmpty() ? "" : "    " + FieldText.offset(row.offset()),
                row.bytes(),
                row.bits(),
                row.name(),
                value == null ? "" : value.text(),
                value == null ? "" : line(value, part));
    }

    /** A line of one cell is a heading, and takes no part in the columns. */
    private static void addAligned(List<List<String>> lines, StringBuilder out) {
        int[] widths = new int[lines.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> cells : lines) {
            for (int i = 0; i < cells.size() - 1; i++) {
                widths[i] = Math.max(widths[i], cells.get(i).length());
            }
        }
        for (List<String> cells : lines) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < cells.size(); i++) {
                line.append(cells.get(i))
                        .repeat(' ', Math.max(widths[i] - cells.get(i).length(), 0) + 2);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }
}
