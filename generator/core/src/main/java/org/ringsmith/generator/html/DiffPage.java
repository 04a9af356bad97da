package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Diagram;

/** A diff as one HTML page, with each changed layout drawn before and after. It needs no other file and runs no script. */
public final class DiffPage {
    private final Report report;
    private final Page page = new Page();

    private DiffPage(Report report) {
        this.report = report;
    }

    public static String of(Report report) {
        return new DiffPage(report).write();
    }

    private String write() {
        String title = report.before() + " → " + report.after();
        page.add("<main class=\"wide\">").add("h1", escape(title));
        page.add("<p class=\"" + (report.breaksWire() ? "breaking" : "compatible") + "\">" + escape(report.summary())
                + "</p>");
        if (!report.changes().isEmpty()) {
            page.note("Wire: whether all that the old version could say has the same bytes and meaning in the new."
                    + " Source: whether code that uses the generated Java still compiles.");
            page.note("Fields: <mark class=\"added\">added</mark> <mark class=\"removed\">removed</mark>"
                    + " <mark class=\"changed\">changed</mark>");
        }
        report.sections().entrySet().stream()
                .sorted(Comparator.comparing(
                        section -> section.getValue().stream().noneMatch(Change::fails)))
                .forEach(section -> section(section.getKey(), section.getValue()));
        return page.add("</main>").finish(title);
    }

    private void section(String heading, List<Change> changes) {
        Change first = changes.getFirst();
        page.add("h2", escape(heading));
        if (!first.affects().isEmpty()) {
            page.note("Affects " + escape(String.join(", ", first.affects())) + ".");
        }
        page.table(
                List.of("Wire", "Source", "Kind", "What", "Change", "Accepted"),
                changes.stream().map(DiffPage::row).toList());
        String device = first.devices().isEmpty() ? "" : first.devices().getFirst();
        report.layouts().stream()
                .filter(pair -> pair.device().equals(device) && pair.name().equals(first.declaration()))
                .findFirst()
                .ifPresent(this::diagrams);
    }

    private static List<String> row(Change change) {
        return List.of(
                verdict(change.wire()),
                verdict(change.source()),
                "<span class=\"kind\">" + change.kind().id() + "</span>",
                code(change.path()),
                escape(change.message()),
                escape(change.accepted()));
    }

    private static String verdict(Verdict verdict) {
        return "<span class=\"" + verdict.id() + "\">" + verdict.id() + "</span>";
    }

    private void diagrams(Report.LayoutPair pair) {
        Map<String, String> oldMarks = new HashMap<>();
        Map<String, String> newMarks = new HashMap<>();
        pair.fields().get().forEach((old, now) -> {
            String mark = describe(old).equals(describe(now)) ? "" : "changed";
            oldMarks.put(old.path(), mark);
            newMarks.put(now.path(), mark);
        });
        page.add("<div class=\"pair\">");
        diagram("Before", pair.before(), field -> oldMarks.getOrDefault(field.path(), "removed"));
        diagram("After", pair.after(), field -> newMarks.getOrDefault(field.path(), "added"));
        page.add("</div>");
    }

    private static List<Object> describe(Field field) {
        return List.of(
                field.path(),
                FieldText.place(field),
                FieldText.meaning(field),
                field.choices().stream()
                        .flatMap(choice -> choice.tagValues().stream())
                        .collect(Collectors.toSet()));
    }

    private void diagram(String title, @Nullable Layout layout, Function<Field, String> marks) {
        if (layout != null) {
            page.add("<div>")
                    .add("h4", title)
                    .add(Diagram.of(layout).svg(marks))
                    .add("</div>");
        }
    }
}
