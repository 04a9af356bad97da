package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.Entry.Verdict;

/** Collects entries in the order in which they happened, and writes them with the first real error on top. */
final class Report {
    private static final int MOST_ENTRIES_IN_FULL = 8;
    private static final int LONGEST_CAPTION = 160;

    private static final int MOST_REQUESTS_IN_FULL = 4;
    private static final int MOST_ERRORS_JOINED = 64;
    private static final String SHORTENED = "--all shows every entry in full.";

    private final boolean all;
    private final List<Item> items = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final DumpedRequests requests = new DumpedRequests(this::note);
    private final List<CodeLines.Explained> codes = new ArrayList<>();
    private final Set<DumpedRequests.Found> joined = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> statuses = new HashSet<>();
    private String lastFailedQueue = "";
    private int joinsTried;

    /** Holds bytes rather than an {@link Entry}, which is many times their size. */
    private static final class Item {
        final Target target;
        final String place;
        final int line;
        final String caption;
        final byte[] bytes;
        final byte @Nullable [] second;
        final Verdict verdict;
        final String doubt;

        Item(String place, int line, String caption, Entry entry, String doubt) {
            this.target = entry.target();
            this.place = place;
            this.line = line;
            this.caption = caption;
            this.bytes = entry.bytes();
            this.second = entry.second();
            this.verdict = doubt.isEmpty() ? entry.verdict() : Verdict.DOUBTFUL;
            this.doubt = doubt;
        }

        Entry entry() {
            return new Entry(target, bytes, second);
        }
    }

    Report(boolean all) {
        this.all = all;
    }

    /** {@code doubt} says why the entry gets no verdict, or is empty. */
    void add(String place, int line, String caption, Entry entry, String doubt) {
        Item item = new Item(place, line, caption, entry, doubt);
        items.add(item);
        if (item.verdict == Verdict.ERROR || item.verdict == Verdict.FLUSHED) {
            Poll.Ended ended = entry.poll().ended();
            lastFailedQueue = ended == null || item.verdict == Verdict.FLUSHED
                    ? lastFailedQueue
                    : ended.statement().queue();
            entry.status().ifPresent(statuses::add);
        }
    }

    /** A line that only repeats what a dump says is left out. */
    void add(CodeLines.Explained line) {
        if (all || !statuses.contains(line.status())) {
            codes.add(line);
        }
    }

    void note(String note) {
        if (!note.isEmpty()) {
            notes.add(note);
        }
    }

    DumpedRequests requests() {
        return requests;
    }

    String lastFailedQueue() {
        return lastFailedQueue;
    }

    boolean isEmpty() {
        return items.isEmpty() && requests.all().isEmpty() && codes.isEmpty();
    }

    /** How well the first few things of each sort suit the device. */
    Suitability suitability() {
        return Suitability.of(
                items.stream().limit(Suitability.MOST_JUDGED).map(Item::entry).toList(), requests.all(), codes);
    }

    /** The first thing that the report says of one entry, request or line. */
    String headline() {
        return text().lines()
                .filter(line -> line.matches("\\S.* at (line|byte) \\d.*"))
                .findFirst()
                .orElse("");
    }

    String text() {
        Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
        items.forEach(item -> counts.merge(item.verdict, 1, Integer::sum));
        StringBuilder out = new StringBuilder();
        joined.clear();
        joinsTried = 0;
        if (items.size() > 1) {
            out.append(summary(counts)).append("\n\n");
        }
        Item firstError = items.stream()
                .filter(item -> item.verdict == Verdict.ERROR)
                .findFirst()
                .orElse(null);
        if (firstError != null) {
            writeInFull(out, items.size() > 1 ? "First error: " : "", firstError);
        } else {
            writeCodes(out);
            boolean flushes =
                    counts.containsKey(Verdict.FLUSHED) || codes.stream().anyMatch(Report::isFlush);
            if (flushes && codes.stream().allMatch(Report::isFlush)) {
                note("A flush is no cause: an earlier error, or software, put the queue in its error state.");
            }
        }
        boolean few = items.size() - counts.getOrDefault(Verdict.UNWRITTEN, 0) <= MOST_ENTRIES_IN_FULL;
        for (Item item : items) {
            if (item.equals(firstError)) {
                continue;
            }
            boolean inFull = switch (item.verdict) {
                case ERROR, OTHER -> true;
                case FLUSHED -> few && firstError == null;
                case SUCCESS, SKIPPED, MALFORMED, DOUBTFUL -> few;
                case UNWRITTEN -> items.size() == 1;
            };
            if (all || inFull) {
                writeInFull(out, "", item);
            } else if (item.verdict != Verdict.UNWRITTEN) {
                writeOneLine(out, item);
            }
        }
        writeOtherRequests(out, firstError != null);
        if (firstError != null) {
            writeCodes(out);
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
                    case DOUBTFUL -> count.getValue() + " doubtful";
                    case SUCCESS -> count.getValue() + " successful";
                    case SKIPPED -> count.getValue() + " skipped";
                    case UNWRITTEN, OTHER -> count.getValue() + " not written";
                })
                .collect(Collectors.joining(", "));
        return items.size() + " entries" + (kinds.isEmpty() ? "" : ": " + kinds);
    }

    private void writeInFull(StringBuilder out, String title, Item item) {
        Entry entry = item.entry();
        write(
                out,
                title + headline(item, entry),
                "after",
                item.caption,
                item.doubt.isEmpty() ? EntryPrinter.details(entry) : EntryPrinter.fields(entry));
        boolean mayFail =
                item.verdict == Verdict.ERROR || item.verdict == Verdict.FLUSHED || item.verdict == Verdict.OTHER;
        if (mayFail && !requests.all().isEmpty() && joinsTried++ < MOST_ERRORS_JOINED) {
            int nextLine = items.stream()
                    .mapToInt(other -> other.line)
                    .filter(line -> line > item.line)
                    .min()
                    .orElse(Integer.MAX_VALUE);
            requests.of(entry, item.line, nextLine).ifPresent(request -> {
                joined.add(request.request());
                write(out, "Its request", request.request(), List.of(request.reason()));
            });
        }
    }

    private void writeOneLine(StringBuilder out, Item item) {
        Entry entry = item.entry();
        String ends = item.doubt.isEmpty() ? EntryPrinter.ends(entry) : "";
        out.append(headline(item, entry))
                .append(ends.isEmpty() ? "" : "; ends " + ends)
                .append(ReservedBits.of(entry).isEmpty() ? "" : "; reserved bits set")
                .append('\n');
        note(SHORTENED);
    }

    private static String headline(Item item, Entry entry) {
        String outcome = item.doubt.isEmpty() ? EntryPrinter.outcome(entry) : "doubtful: " + item.doubt;
        return item.target.layout().name() + " at " + item.place + (outcome.isEmpty() ? "" : ": " + outcome);
    }

    private void writeOtherRequests(StringBuilder out, boolean anyError) {
        separate(out);
        for (DumpedRequests.Found request : requests.all()) {
            if (joined.contains(request)) {
                continue;
            }
            if (all || requests.all().size() <= MOST_REQUESTS_IN_FULL) {
                write(
                        out,
                        "Request",
                        request,
                        anyError
                                ? List.of(
                                        "no error in this input names it; if one should, its slot may have been overwritten")
                                : List.of());
            } else {
                out.append(headline("Request", request)).append('\n');
                note(SHORTENED);
            }
        }
    }

    private static String headline(String title, DumpedRequests.Found request) {
        return title + " at " + request.place() + ": " + request.reading().summary();
    }

    private static void write(StringBuilder out, String title, DumpedRequests.Found request, List<String> first) {
        List<String> lines = Stream.concat(first.stream(), request.reading().details(request.offset()).stream())
                .toList();
        write(
                out,
                headline(title, request),
                "after",
                request.slot() == 0 ? request.excerpt().caption() : "",
                lines);
    }

    /** Lines that say the same are told once, and flushes come last. */
    private void writeCodes(StringBuilder out) {
        Map<List<String>, List<CodeLines.Explained>> alike = new LinkedHashMap<>();
        codes.stream()
                .sorted(Comparator.comparing(Report::isFlush))
                .forEach(line -> alike.computeIfAbsent(List.of(line.meaning(), line.remark()), any -> new ArrayList<>())
                        .add(line));
        for (List<CodeLines.Explained> lines : alike.values()) {
            CodeLines.Explained first = lines.getFirst();
            String more = lines.size() == 1
                    ? ""
                    : "the same in " + Values.count(lines.size() - 1L, "more line", "more lines");
            write(
                    out,
                    "Codes at line " + first.line().number() + ": " + first.meaning(),
                    "in",
                    first.line().text(),
                    Stream.of(first.remark(), more)
                            .filter(line -> !line.isEmpty())
                            .toList());
        }
    }

    private static boolean isFlush(CodeLines.Explained line) {
        return line.status().equals(Entry.FLUSH);
    }

    private static void write(StringBuilder out, String headline, String relation, String message, List<String> lines) {
        separate(out);
        out.append(headline).append('\n');
        if (!message.isEmpty()) {
            out.append("  ")
                    .append(relation)
                    .append(" \"")
                    .append(printable(message))
                    .append("\"\n");
        }
        lines.forEach(line -> out.append("  ").append(line).append('\n'));
        out.append('\n');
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
