package org.ringsmith.dsl.diff;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A report for a pull request, with what breaks the wire first. */
final class MarkdownReport {
    /** An underscore within a word is no markup. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[\\]<>|&~$@#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])");

    private MarkdownReport() {}

    static String of(Report report) {
        StringBuilder out = new StringBuilder();
        out.append(report.breaksWire() ? "### The wire format breaks" : "### No unaccepted break of the wire format");
        out.append("\n\n" + escape(report.before()) + " → " + escape(report.after()) + ". " + report.summary() + "\n");
        if (report.changes().isEmpty()) {
            return out.toString();
        }
        out.append("\n| What | Kind | Change | Wire | Source |\n| --- | --- | --- | --- | --- |\n");
        Map<String, List<Change>> sections = report.sections();
        for (boolean failing : new boolean[] {true, false}) {
            sections.forEach((heading, changes) -> changes.stream()
                    .filter(change -> change.fails() == failing)
                    .forEach(change -> out.append(
                            row(change, heading.substring(change.declaration().length())))));
        }
        String affected = sections.entrySet().stream()
                .filter(section -> !section.getValue().getFirst().affects().isEmpty())
                .map(section -> "- "
                        + escape(section.getKey() + " affects "
                                + String.join(
                                        ", ", section.getValue().getFirst().affects()))
                        + ".\n")
                .collect(Collectors.joining());
        return out.append(affected.isEmpty() ? "" : "\n" + affected).toString();
    }

    private static String row(Change change, String devices) {
        String wire = change.fails() ? "**breaking**" : change.wire().id();
        String accepted = change.accepted().isEmpty() ? "" : " (accepted: " + escape(change.accepted()) + ")";
        return "| `" + change.path().replace("|", "\\|") + "`" + escape(devices) + " | "
                + change.kind().id() + " | " + escape(change.message()) + " | " + wire + accepted + " | "
                + change.source().id() + " |\n";
    }

    private static String escape(String text) {
        return MARKUP.matcher(text.replaceAll("\\R", " ")).replaceAll("\\\\$0");
    }
}
