package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.decode.Entry.Verdict;
import org.ringsmith.dsl.decode.Report.Item;
import org.ringsmith.dsl.model.Field;

/** Writes a report, with the first real error on top. */
final class ReportText {
    private static final int MOST_ENTRIES_IN_FULL = 8;
    private static final int LONGEST_CAPTION = 160;
    private static final int MOST_REQUESTS_IN_FULL = 4;
    private static final int MOST_LINES_LISTED = 8;
    private static final String SHORTENED = "--all shows every entry in full.";

    private final Report report;
    private final List<Item> items;
    private final Map<Item, DumpedRequests.Candidates> joins;
    private final Set<String> notes;
    private final Set<DumpedRequests.Found> shown = Collections.newSetFromMap(new IdentityHashMap<>());
    private final StringBuilder out = new StringBuilder();

    private ReportText(Report report) {
        this.report = report;
        items = report.items();
        joins = report.joins();
        notes = new LinkedHashSet<>(report.notes());
    }

    static String of(Report report) {
        return new ReportText(report).text();
    }

    /** What matters most in it, in one line. */
    static String headline(Report report) {
        Optional<Item> error = firstError(report);
        return error.map(item -> headline(item, item.entry()))
                .or(() -> report.codes().stream()
                        .min(Comparator.comparing(ReportText::isFlush))
                        .map(ReportText::headline))
                .or(() -> report.items().stream()
                        .min(Comparator.comparing(item -> item.verdict == Verdict.UNWRITTEN))
                        .map(item -> headline(item, item.entry())))
                .orElseGet(() -> headline("Request", report.requests().all().getFirst()));
    }

    private static Optional<Item> firstError(Report report) {
        return report.items().stream()
                .filter(item -> item.verdict == Verdict.ERROR)
                .findFirst();
    }

    private String text() {
        Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
        items.forEach(item -> counts.merge(item.verdict, 1, Integer::sum));
        if (items.size() > 1) {
            out.append(summary(counts)).append("\n\n");
        }
        Item firstError = firstError(report).orElse(null);
        Predicate<CodeLines.Explained> leads = code -> firstError == null
                || (code.line().number() < firstError.excerpt.line()
                        && !isFlush(code)
                        && !code.status().isEmpty()
                        && !code.status().equals(firstError.status));
        writeCodes(leads);
        if (firstError != null) {
            writeInFull(
                    items.size() > 1 && report.codes().stream().noneMatch(leads) ? "First error: " : "", firstError);
        } else if ((counts.containsKey(Verdict.FLUSHED) || !report.codes().isEmpty())
                && report.codes().stream().allMatch(ReportText::isFlush)) {
            notes.add("A flush is no cause: an earlier error, or software, put the queue in its error state.");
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
            if (report.showsAll() || inFull) {
                writeInFull("", item);
            } else if (item.verdict != Verdict.UNWRITTEN) {
                writeOneLine(item);
            }
        }
        writeOtherRequests(firstError != null
                && items.stream().filter(item -> item.verdict == Verdict.ERROR).allMatch(joins::containsKey));
        writeCodes(leads.negate());
        if (!notes.isEmpty()) {
            separate();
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

    private void writeInFull(String title, Item item) {
        Entry entry = item.entry();
        write(
                title + headline(item, entry),
                "after",
                item.caption,
                item.doubt.isEmpty() ? EntryPrinter.details(entry) : EntryPrinter.fields(entry));
        DumpedRequests.Candidates candidates = joins.get(item);
        List<DumpedRequests.Joined> own = candidates == null ? List.of() : candidates.best();
        if (own.size() == 1) {
            shown.add(own.getFirst().request());
            write(
                    "Its request",
                    own.getFirst().request(),
                    own.getFirst().reason() + otherCode(entry, own.getFirst().request()));
        } else if (own.size() > 1) {
            notes.add("Ambiguous: the entry at %s may end the request at %s or the one at %s, and they differ."
                    .formatted(
                            item.place,
                            own.get(0).request().place(),
                            own.get(1).request().place()));
        }
    }

    /** A completion may repeat its request's code. */
    private static String otherCode(Entry entry, DumpedRequests.Found request) {
        for (Field field : entry.fields()) {
            if (field.type() == null || !field.isScalar() || !entry.isCertain(field) || entry.isIdle(field)) {
                continue;
            }
            List<BigInteger> codes = request.reading().codes(field.type());
            if (!codes.isEmpty() && !codes.contains(field.load(entry.bytes()))) {
                return ", but not its " + field.path() + " " + Values.of(field, entry.bytes())
                        + ", so the slot may have been overwritten";
            }
        }
        return "";
    }

    private void writeOneLine(Item item) {
        Entry entry = item.entry();
        String ends = item.doubt.isEmpty() ? EntryPrinter.ends(entry) : "";
        out.append(headline(item, entry))
                .append(ends.isEmpty() ? "" : "; ends " + ends)
                .append(ReservedBits.of(entry).isEmpty() ? "" : "; reserved bits set")
                .append('\n');
        notes.add(SHORTENED);
    }

    private static String headline(Item item, Entry entry) {
        String outcome = item.doubt.isEmpty() ? EntryPrinter.outcome(entry) : "doubtful: " + item.doubt;
        return item.target.layout().name() + " at " + item.place + (outcome.isEmpty() ? "" : ": " + outcome);
    }

    private void writeOtherRequests(boolean errorsAreJoined) {
        separate();
        Set<DumpedRequests.Found> named = joins.values().stream()
                .flatMap(candidates -> candidates.all().stream())
                .map(DumpedRequests.Joined::request)
                .collect(Collectors.toSet());
        List<DumpedRequests.Found> requests = report.requests().all();
        for (DumpedRequests.Found request : requests) {
            if (shown.contains(request)) {
                continue;
            }
            if (report.showsAll() || requests.size() <= MOST_REQUESTS_IN_FULL) {
                write(
                        "Request",
                        request,
                        errorsAreJoined && !named.contains(request)
                                ? "no error in this input names it; if one should, its slot may have been overwritten"
                                : "");
            } else {
                out.append(headline("Request", request)).append('\n');
                notes.add(SHORTENED);
            }
        }
    }

    private static String headline(String title, DumpedRequests.Found request) {
        return title + " at " + request.place() + ": "
                + (request.doubt().isEmpty() ? request.reading().summary() : "doubtful: " + request.doubt());
    }

    private void write(String title, DumpedRequests.Found request, String remark) {
        List<String> details = request.doubt().isEmpty()
                ? request.reading().details(request.offset())
                : request.reading().segments(request.offset());
        write(
                headline(title, request),
                "after",
                request.slot() == 0 ? request.excerpt().caption() : "",
                Stream.concat(Stream.of(remark), details.stream()).toList());
    }

    /** Lines that say the same are told once, and flushes come last. */
    private void writeCodes(Predicate<CodeLines.Explained> which) {
        Map<List<String>, List<CodeLines.Explained>> alike = new LinkedHashMap<>();
        report.codes().stream()
                .filter(which)
                .sorted(Comparator.comparing(ReportText::isFlush))
                .forEach(line -> alike.computeIfAbsent(List.of(line.meaning(), line.remark()), any -> new ArrayList<>())
                        .add(line));
        for (List<CodeLines.Explained> lines : alike.values()) {
            CodeLines.Explained first = lines.getFirst();
            String more = lines.size() == 1
                    ? ""
                    : "the same in " + Values.count(lines.size() - 1L, "more line", "more lines")
                            + lines.stream()
                                    .skip(1)
                                    .limit(MOST_LINES_LISTED)
                                    .map(each -> "" + each.line().number())
                                    .collect(Collectors.joining(
                                            ", ", ": ", lines.size() > MOST_LINES_LISTED + 1 ? ", ..." : ""));
            write(headline(first), "in", first.line().text(), List.of(first.remark(), more));
        }
    }

    private static String headline(CodeLines.Explained codes) {
        return "Codes at line " + codes.line().number() + ": " + codes.meaning();
    }

    private static boolean isFlush(CodeLines.Explained line) {
        return line.status().equals(Entry.FLUSH);
    }

    private void write(String headline, String relation, String message, List<String> lines) {
        separate();
        out.append(headline).append('\n');
        if (!message.isEmpty()) {
            out.append("  ")
                    .append(relation)
                    .append(" \"")
                    .append(printable(message))
                    .append("\"\n");
        }
        lines.stream()
                .filter(line -> !line.isEmpty())
                .forEach(line -> out.append("  ").append(line).append('\n'));
        out.append('\n');
    }

    private void separate() {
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
