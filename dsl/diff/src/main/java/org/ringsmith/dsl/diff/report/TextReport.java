package org.ringsmith.dsl.diff.report;

import java.util.List;

/** A report for a terminal: each change's kind and path are as a list of accepted breaks wants them. */
final class TextReport {
    private TextReport() {}

    static String of(Report report) {
        StringBuilder out = new StringBuilder();
        report.sections().forEach((heading, changes) -> {
            List<String> affects = changes.getFirst().affects();
            out.append(heading)
                    .append(affects.isEmpty() ? "" : " (affects " + Change.listed(affects) + ")")
                    .append('\n');
            for (Change change : changes) {
                out.append("  " + change.kind().id() + " " + change.path() + "  [" + verdict(change) + "]\n");
                out.append("    " + change.message() + "\n");
                if (!change.accepted().isEmpty()) {
                    out.append("    accepted: " + change.accepted() + "\n");
                }
            }
            out.append('\n');
        });
        return out.append(report.summary()).append('\n').toString();
    }

    private static String verdict(Change change) {
        String wire =
                change.wire() == Verdict.BREAKING ? "BREAKING" : change.wire().id();
        return "wire " + wire + ", source " + change.source().id();
    }
}
