package org.ringsmith.dsl;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Severity;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.SourceText;

/** Prints findings with their source lines underlined. */
public final class FindingPrinter {
    private static final int MAX_LINE = 160;
    private static final String TAB = "    ";
    private static final String CUT = "...";

    private FindingPrinter() {}

    /** Several lines, each ending in a newline. The first is {@code file:line:column: severity[code]: message}. */
    public static String text(Finding finding, Analysis analysis) {
        StringBuilder out = new StringBuilder(printable(finding.toString())).append('\n');
        excerpt(out, finding.span(), '^', "", analysis);
        for (Finding.Related related : finding.related()) {
            Span span = related.span();
            if (!span.file().equals(finding.span().file())) {
                out.append(printable("  in %s:%s:%s".formatted(span.file(), span.line(), span.column())))
                        .append('\n');
            }
            excerpt(out, span, '-', " " + related.message(), analysis);
        }
        if (!finding.help().isEmpty()) {
            out.append("  help: ").append(printable(finding.help())).append('\n');
        } else if (!finding.fixes().isEmpty()) {
            String fixes = finding.fixes().stream()
                    .map(fix -> Character.toLowerCase(fix.title().charAt(0))
                            + fix.title().substring(1))
                    .collect(Collectors.joining(", or "));
            out.append("  help: ").append(printable(fixes)).append('\n');
        }
        return out.toString();
    }

    /** Such as {@code 2 errors, 1 warning}; empty for none. */
    public static String summary(List<Finding> findings) {
        StringJoiner counts = new StringJoiner(", ");
        for (Severity severity : Severity.values()) {
            long count = findings.stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            if (count > 0) {
                counts.add(count + " " + severity + (count == 1 ? "" : "s"));
            }
        }
        return counts.toString();
    }

    private static void excerpt(StringBuilder out, Span span, char mark, String label, Analysis analysis) {
        ParsedFile file = analysis.files().get(span.file());
        if (file == null || file.source().text().isEmpty()) {
            return;
        }
        SourceText source = file.source();
        int lineStart = source.lineStart(span.line());
        int lineEnd = source.lineEnd(span.line());
        int from = Math.clamp(span.offset(), lineStart, lineEnd);
        int first = from - lineStart > MAX_LINE / 2 && lineEnd - lineStart > MAX_LINE ? from - MAX_LINE / 2 : lineStart;
        int last = Math.min(lineEnd, first + MAX_LINE);
        int to = Math.clamp((long) span.offset() + span.length(), from, last);
        String before = (first > lineStart ? CUT : "") + printable(source.text().substring(first, from));
        String marked = printable(source.text().substring(from, to));
        String after = printable(source.text().substring(to, last)) + (last < lineEnd ? CUT : "");
        String number = " ".repeat(Math.max(1, 5 - String.valueOf(span.line()).length())) + span.line();
        out.append((number + " | " + before + marked + after).stripTrailing()).append('\n');
        out.append(" ".repeat(number.length())).append(" | ").append(" ".repeat(width(before)));
        out.append(String.valueOf(mark).repeat(Math.max(1, width(marked))))
                .append(printable(label))
                .append('\n');
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    /** A file's control characters must not reach the terminal. */
    private static String printable(String text) {
        return text.replace("\t", TAB).replaceAll("\\p{Cc}", "?");
    }
}
