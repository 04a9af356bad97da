package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.Entry.Verdict;

/** Collects entries in the order in which they happened, and writes them with the first real error on top. */
final class Report {
    private static final int MOST_ENTRIES_IN_FULL = 8;
    private static final int LONGEST_CAPTION = 160;

    private final Target target;
    private final boolean all;
    private final List<Item> items = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** Holds bytes rather than an {@link Entry}, which is many times their size. */
    private static final class Item {
        final String place;
        final String caption;
        final byte[] bytes;
        final byte @Nullable [] second;
        final Verdict verdict;

        Item(String place, String caption, Entry entry) {
            this.place = place;
            this.caption = caption;
            this.bytes = entry.bytes();
            this.second = entry.second();
            this.verdict = entry.verdict();
        }
    }

    Report(Target target, boolean all) {
        this.target = target;
        this.all = all;
    }

    void add(String place, String caption, Entry entry) {
        items.add(new Item(place, caption, entry));
    }

    void note(String note) {
        notes.add(note);
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    String text() {
        Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
        items.forEach(item -> counts.merge(item.verdict, 1, Integer::sum));
        StringBuilder out = new StringBuilder();
        if (items.size() > 1) {
            out.append(summary(counts)).append("\n\n");
        }
        Item firstError = items.stream()
                .filter(item -> item.verdict == Verdict.ERROR)
                .findFirst()
                .orElse(null);
        if (firstError != null) {
            writeInFull(out, items.size() > 1 ? "First error: " : "", firstError);
        } else if (counts.containsKey(Verdict.FLUSHED)) {
            note("A flush is no cause: an earlier error, or software, put the queue in its error state.");
        }
        boolean few = items.size() - counts.getOrDefault(Verdict.UNWRITTEN, 0) <= MOST_ENTRIES_IN_FULL;
        for (Item item : items) {
            if (item.equals(firstError)) {
                continue;
            }
            boolean inFull = switch (item.verdict) {
                case ERROR, OTHER -> true;
                case FLUSHED -> few && firstError == null;
                case SUCCESS, SKIPPED, MALFORMED -> few;
                case UNWRITTEN -> items.size() == 1;
            };
            if (all || inFull) {
                writeInFull(out, "", item);
            } else if (item.verdict != Verdict.UNWRITTEN) {
                writeOneLine(out, item);
            }
        }
        if (!notes.isEmpty()) {
            separate(out);
            notes.forEach(note -> out.append(note).append('\n'));
        }
        return out.toString().stripTrailing() + "\n";
    }

    private String summary(Map<Verdict, Integer> counts) {
        String kinds = counts.entrySet().stream()
                .filter(count -> count.getKey() != Verdict.OTHER)
                .map(count -> switch (count.getKey()) {
                    case ERROR -> Values.count(count.getValue(), "error", "errors");
                    case FLUSHED -> count.getValue() + " flushed";
                    case MALFORMED -> count.getValue() + " malformed";
                    case SUCCESS -> count.getValue() + " successful";
                    case SKIPPED -> count.getValue() + " skipped";
                    case UNWRITTEN, OTHER -> count.getValue() + " not written";
                })
                .collect(Collectors.joining(", "));
        return items.size() + " entries" + (kinds.isEmpty() ? "" : ": " + kinds);
    }

    private void writeInFull(StringBuilder out, String title, Item item) {
        Entry entry = new Entry(target, item.bytes, item.second);
        separate(out);
        out.append(title).append(headline(item, entry)).append('\n');
        if (!item.caption.isEmpty()) {
            out.append("  after \"").append(printable(item.caption)).append("\"\n");
        }
        EntryPrinter.details(entry)
                .forEach(line -> out.append("  ").append(line).append('\n'));
        out.append('\n');
    }

    private void writeOneLine(StringBuilder out, Item item) {
        Entry entry = new Entry(target, item.bytes, item.second);
        String ends = EntryPrinter.ends(entry);
        out.append(headline(item, entry))
                .append(ends.isEmpty() ? "" : "; ends " + ends)
                .append(ReservedBits.of(entry).isEmpty() ? "" : "; reserved bits set")
                .append('\n');
        note("--all shows every entry in full.");
    }

    private String headline(Item item, Entry entry) {
        String outcome = EntryPrinter.outcome(entry);
        return target.layout().name() + " at " + item.place + (outcome.isEmpty() ? "" : ": " + outcome);
    }

    private static void separate(StringBuilder out) {
        if (out.length() > 1 && out.charAt(out.length() - 2) != '\n') {
            out.append('\n');
        }
    }

    /** A log's control characters must not reach the terminal. */
    private static String printable(String caption) {
        String text = caption.replaceAll("[\\s\\p{Cc}]+", " ");
        return text.length() <= LONGEST_CAPTION ? text : "..." + text.substring(text.length() - LONGEST_CAPTION);
    }
}
