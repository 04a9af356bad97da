package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.diff.report.QueueVerdict;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.show.Shown;

/** A diff as one HTML page, with each changed layout drawn before and after. It needs no other file and runs no script. */
public final class DiffPage {
    /** The changes of one declaration, with the breaks first. */
    private record Section(String heading, List<Change> changes) {
        String id() {
            return escape(heading.replaceAll("[ ,]+", "-"));
        }
    }

    private static final Comparator<Change> GRAVEST_FIRST = Comparator.comparing((Change change) -> !change.fails())
            .thenComparing(change -> change.wire() != Verdict.BREAKING);

    private final Report report;
    private final List<Section> sections;
    private final Page page = new Page();

    private DiffPage(Report report) {
        this.report = report;
        sections = report.sections().entrySet().stream()
                .map(DiffPage::sorted)
                .sorted(Comparator.comparing(section -> section.changes().getFirst(), GRAVEST_FIRST))
                .toList();
    }

    private static Section sorted(Map.Entry<String, List<Change>> section) {
        return new Section(
                section.getKey(),
                section.getValue().stream().sorted(GRAVEST_FIRST).toList());
    }

    public static String of(Report report) {
        return new DiffPage(report).write();
    }

    private String write() {
        String title = report.before() + " → " + report.after();
        page.add("<main class=\"report\">").add("h1", escape(title));
        page.add("<p class=\"" + (report.breaksWire() || report.isUndecided() ? "breaking" : "compatible") + "\">"
                + escape(report.summary()) + "</p>");
        breaks("Wire breaks", "breaks", Change::fails);
        breaks("Accepted wire breaks", "accepted", change -> change.wire() == Verdict.BREAKING && !change.fails());
        if (!sections.isEmpty()) {
            page.add("h2", "All changes");
            page.note("Wire: whether all that the old version could say has the same bytes and meaning in the new."
                    + " Source: whether code that uses the generated Java still compiles.");
            page.add("<p class=\"legend\">Fields: <mark class=\"breaks\">breaks the wire format</mark>"
                    + " <mark class=\"changed\">changed</mark> <mark class=\"renamed\">renamed</mark>"
                    + " <mark class=\"added\">added</mark> <mark class=\"removed\">removed</mark></p>");
        }
        sections.forEach(this::section);
        queues();
        return page.add("</main>").finish(title, RequestPage.STYLES);
    }

    private void breaks(String heading, String style, Predicate<Change> listed) {
        if (report.changes().stream().noneMatch(listed)) {
            return;
        }
        page.add("h2", heading).add("<ol class=\"" + style + "\">");
        for (Section section : sections) {
            for (Change change : section.changes().stream().filter(listed).toList()) {
                String devices =
                        section.heading().substring(change.declaration().length());
                page.add(
                        "li",
                        "<a href=\"#" + section.id() + "\">" + code(change.path()) + "</a>" + escape(devices) + " "
                                + escape(change.sentence())
                                + (change.accepted().isEmpty() ? "" : "<br>Accepted: " + escape(change.accepted())));
            }
        }
        page.add("</ol>");
    }

    private void queues() {
        if (report.queues().isEmpty()) {
            return;
        }
        page.add("h2", "Queues");
        page.table(
                List.of("Queue", "Verdict", "Why"),
                report.queues().stream().map(this::row).toList());
        report.queues().stream()
                .filter(queue -> !report.showsExampleOf(queue))
                .forEach(queue -> example(report.nameOf(queue), queue.example()));
    }

    private List<String> row(QueueVerdict queue) {
        String style = queue.undecided().isEmpty() ? queue.differs() ? "source-breaking" : "compatible" : "breaking";
        return List.of(
                code(report.nameOf(queue)),
                "<span class=\"" + style + "\">" + queue.id() + "</span>",
                escape(queue.explanation()));
    }

    private void example(String of, @Nullable Example example) {
        if (example == null) {
            return;
        }
        page.add(
                "h4",
                "Example for " + code(of) + (example.sentence().isEmpty() ? "" : ": " + escape(example.sentence())));
        if (!example.reads().isEmpty()) {
            page.add(RequestPage.fragment(example.reads()));
        }
        page.add("<div class=\"pair\">");
        for (boolean isNew : List.of(false, true)) {
            List<Shown.Store> drawn = example.drawn(isNew);
            page.add("<figure>")
                    .add("figcaption", isNew ? "After" : "Before")
                    .add(
                            drawn.isEmpty()
                                    ? "<p>" + escape(example.summary(isNew)) + "</p>"
                                    : RequestPage.fragment(drawn))
                    .add("</figure>");
        }
        page.add("</div>");
    }

    private void section(Section section) {
        Change first = section.changes().getFirst();
        page.add("<h3 id=\"" + section.id() + "\">" + escape(section.heading()) + "</h3>");
        List<String> affects = section.changes().stream()
                .flatMap(change -> change.affects().stream())
                .distinct()
                .toList();
        if (!affects.isEmpty()) {
            page.note("Affects " + escape(String.join(", ", affects)) + ".");
        }
        page.table(
                List.of("What", "Change", "Wire", "Source", "Accepted"),
                section.changes().stream().map(DiffPage::row).toList());
        section.changes().forEach(change -> example(change.path(), change.example()));
        String device = first.devices().isEmpty() ? "" : first.devices().getFirst();
        report.layouts().stream()
                .filter(pair -> pair.device().equals(device) && pair.name().equals(first.declaration()))
                .findFirst()
                .ifPresent(pair -> diagrams(pair, new FieldMarks(pair, section.changes())));
    }

    private static List<String> row(Change change) {
        return List.of(
                code(change.path()),
                escape(change.message()) + " <span class=\"kind\">"
                        + change.kind().id() + "</span>",
                verdict(change.wire(), "breaking"),
                verdict(change.source(), "source-breaking"),
                escape(change.accepted()));
    }

    private static String verdict(Verdict verdict, String styleOfBreak) {
        return "<span class=\"" + (verdict == Verdict.BREAKING ? styleOfBreak : verdict.id()) + "\">" + verdict.id()
                + "</span>";
    }

    private void diagrams(Report.LayoutPair pair, FieldMarks marks) {
        page.add("<div class=\"pair\">");
        diagram("Before", pair.before(), null, marks::before);
        diagram("After", pair.after(), pair.before(), marks::after);
        page.add("</div>");
    }

    private void diagram(String title, @Nullable Layout layout, @Nullable Layout older, Function<Field, String> marks) {
        if (layout != null) {
            page.add("<figure>")
                    .add("figcaption", title)
                    .diagram(layout, older, marks)
                    .add("</figure>");
        }
    }
}
