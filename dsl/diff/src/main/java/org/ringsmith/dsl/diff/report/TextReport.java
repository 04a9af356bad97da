package org.ringsmith.dsl.diff.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A report for a terminal: each change's kind and path are as a list of accepted breaks wants them. */
final class TextReport {
    private TextReport() {}

    static String of(Report report) {
        StringBuilder out = new StringBuilder();
        addBreaks("Wire breaks", report, Change::fails, out);
        addBreaks("Accepted wire breaks", report, change -> change.wire() == Verdict.BREAKING && !change.fails(), out);
        report.sections().forEach((heading, changes) -> {
            List<String> affects = changes.getFirst().affects();
            out.append(heading)
                    .append(affects.isEmpty() ? "" : " (affects " + Change.listed(affects) + ")")
                    .append('\n');
            for (Change change : changes) {
                out.append("  " + change.kind().id() + " " + change.path() + "  [" + verdict(change) + "]\n");
                out.append("    " + change.message() + "\n");
                addExample(change.example(), 4, out);
                if (!change.accepted().isEmpty()) {
                    out.append("    accepted: " + change.accepted() + "\n");
                }
            }
            out.append('\n');
        });
        addQueues(report, out);
        return out.append(report.summary()).append('\n').toString();
    }

    private static void addBreaks(String title, Report report, Predicate<Change> listed, StringBuilder out) {
        Set<String> lines = new LinkedHashSet<>();
        report.sections()
                .forEach((heading, changes) -> changes.stream()
                        .filter(listed)
                        .forEach(change -> lines.add("  " + change.kind().id() + " " + change.path()
                                + heading.substring(change.declaration().length()) + "\n")));
        if (!lines.isEmpty()) {
            out.append(title).append('\n').append(String.join("", lines)).append('\n');
        }
    }

    private static void addQueues(Report report, StringBuilder out) {
        if (report.queues().isEmpty()) {
            return;
        }
        out.append("Queues\n");
        for (QueueVerdict queue : report.queues()) {
            out.append("  %-9s %s\n".formatted(queue.id(), report.nameOf(queue)));
            if (queue.differs() && !report.showsExampleOf(queue)) {
                out.append("    " + queue.reason() + "\n");
                addExample(queue.example(), 4, out);
            }
            queue.undecided().forEach(place -> out.append("    the budget ran out at " + place + "\n"));
        }
        out.append('\n');
    }

    private static void addExample(@Nullable Example example, int indent, StringBuilder out) {
        if (example != null) {
            String inputs = example.sentence();
            out.append(("example: " + (inputs.isEmpty() ? "any inputs" : inputs)).indent(indent))
                    .append(example.text().indent(indent + 2));
        }
    }

    private static String verdict(Change change) {
        String wire =
                change.wire() == Verdict.BREAKING ? "BREAKING" : change.wire().id();
        return "wire " + wire + ", source " + change.source().id();
    }
}
