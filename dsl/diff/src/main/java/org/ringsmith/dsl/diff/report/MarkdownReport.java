package org.ringsmith.dsl.diff.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A report for a pull request, which fits one comment. Breaks come first. */
final class MarkdownReport {
    /** An underscore within a word is no markup. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[\\]<>|&~$@#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])");

    /** GitHub's limit for a comment, in characters. Counting bytes keeps within it however they are counted. */
    private static final int LIMIT = 65_536;

    private static final int ROOM_FOR_OMISSIONS = 400;
    private static final int LONGEST_TEXT = 2_000;

    /** What a reviewer must see first comes first. */
    private enum Weight {
        FAILS("unaccepted breaks of the wire format"),
        ACCEPTED("accepted breaks of the wire format"),
        SOURCE("breaks of source code alone"),
        COMPATIBLE("compatible changes");

        final String plural;

        Weight(String plural) {
            this.plural = plural;
        }

        static Weight of(Change change) {
            if (change.wire() == Verdict.BREAKING) {
                return change.fails() ? FAILS : ACCEPTED;
            }
            return change.source() == Verdict.BREAKING ? SOURCE : COMPATIBLE;
        }
    }

    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> omitted = new LinkedHashMap<>();
    private int bytes;

    private MarkdownReport() {}

    static String of(Report report) {
        return new MarkdownReport().write(report);
    }

    private String write(Report report) {
        append(
                report.breaksWire()
                        ? "### The wire format breaks"
                        : report.isUndecided()
                                ? "### Undecided: the wire format may break"
                                : "### No unaccepted break of the wire format");
        append("\n\n" + escape(report.before()) + " → " + escape(report.after()) + ". " + report.summary() + "\n");
        addQueues(report, "undecided queues", queue -> !queue.undecided().isEmpty());
        if (!report.changes().isEmpty()) {
            addChanges(report);
        }
        addQueues(report, "verdicts on queues", queue -> queue.undecided().isEmpty());
        report.changes().forEach(change -> addExample(change.path(), change.example()));
        report.queues().stream()
                .filter(queue -> !report.showsExampleOf(queue))
                .forEach(queue -> addExample(report.nameOf(queue), queue.example()));
        if (!omitted.isEmpty()) {
            append("\n**Left out, to fit a comment:**\n\n");
            omitted.forEach((what, count) -> append("- " + what + ": " + count + "\n"));
            append("\nThe text, JSON and HTML reports are whole.\n");
        }
        return out.toString();
    }

    private void addQueues(Report report, String sort, Predicate<QueueVerdict> listed) {
        String head = "\n| Queue | Verdict | Why |\n| --- | --- | --- |\n";
        for (QueueVerdict queue : report.queues().stream().filter(listed).toList()) {
            String why = report.showsExampleOf(queue) && queue.undecided().isEmpty()
                    ? "see its changes"
                    : queue.explanation();
            appendIfRoom(
                    head + "| " + escape(report.nameOf(queue)) + " | " + queue.id() + " | " + escape(why) + " |\n",
                    sort);
            head = "";
        }
    }

    /** Indented lines are code, whatever they hold. */
    private void addExample(String of, @Nullable Example example) {
        if (example != null) {
            String inputs = example.sentence().isEmpty() ? "" : ": " + escape(example.sentence());
            appendIfRoom(
                    "\nExample for " + escape(of) + inputs + "\n\n"
                            + example.text().indent(4),
                    "examples");
        }
    }

    private void addChanges(Report report) {
        append("\n| What | Kind | Change | Wire | Source |\n| --- | --- | --- | --- | --- |\n");
        Map<String, List<Change>> sections = report.sections();
        for (Weight weight : Weight.values()) {
            sections.forEach((heading, changes) -> changes.stream()
                    .filter(change -> Weight.of(change) == weight)
                    .forEach(change -> appendIfRoom(
                            row(change, heading.substring(change.declaration().length())), weight.plural)));
        }
        String gap = "\n";
        for (Map.Entry<String, List<Change>> section : sections.entrySet()) {
            List<String> affects = section.getValue().getFirst().affects();
            if (!affects.isEmpty()) {
                appendIfRoom(
                        gap + "- " + escape(section.getKey() + " affects " + String.join(", ", affects)) + ".\n",
                        "lists of what a declaration affects");
                gap = "";
            }
        }
    }

    private void append(String text) {
        out.append(text);
        bytes += text.getBytes(UTF_8).length;
    }

    /** Nothing follows a line that was left out, so a lesser change never takes the place of a break. */
    private void appendIfRoom(String line, String sort) {
        if (omitted.isEmpty() && bytes + line.getBytes(UTF_8).length <= LIMIT - ROOM_FOR_OMISSIONS) {
            append(line);
        } else {
            omitted.merge(sort, 1, Integer::sum);
        }
    }

    private static String shortened(String text) {
        int excess = text.codePointCount(0, text.length()) - LONGEST_TEXT;
        return excess <= 0
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "… (" + excess
                        + " characters left out)";
    }

    private static String row(Change change, String devices) {
        String wire = change.fails() ? "**breaking**" : change.wire().id();
        String accepted = change.accepted().isEmpty() ? "" : " (accepted: " + escape(change.accepted()) + ")";
        return "| `" + shortened(change.path()).replace("|", "\\|") + "`" + escape(devices) + " | "
                + change.kind().id() + " | " + escape(change.sentence()) + " | " + wire + accepted + " | "
                + change.source().id() + " |\n";
    }

    private static String escape(String text) {
        return MARKUP.matcher(shortened(text).replaceAll("\\R", " ")).replaceAll("\\\\$0");
    }
}
