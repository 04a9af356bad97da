package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.List;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Row;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.generator.diagram.Markup;

/** Draws the bytes of one request, as a page or as a part of one. */
public final class RequestPage {
    static final String STYLES = "request.css";

    private final StringBuilder out = new StringBuilder();
    private final UnaryOperator<String> layoutHtml;

    private RequestPage(UnaryOperator<String> layoutHtml) {
        this.layoutHtml = layoutHtml;
    }

    /** A page that needs no other file. */
    public static String of(Shown shown) {
        String title = RequestText.title(shown);
        return new Page()
                .add("<main>")
                .add("<h1 class=\"request-title\">" + escape(title) + "</h1>")
                .add(fragment(shown, Markup::escape))
                .add("</main>")
                .finish(title, STYLES);
    }

    /** For a page that has {@link #STYLES}. {@code layoutHtml} turns the name of a layout into markup, such as a link. */
    static String fragment(Shown shown, UnaryOperator<String> layoutHtml) {
        RequestPage page = new RequestPage(layoutHtml);
        page.out.append("<div class=\"request\">\n");
        page.addInputs(shown);
        Shown.Refusal refusal = shown.refusal();
        if (refusal != null) {
            Span at = refusal.source();
            page.out.append("<p class=\"refusal\">The request is %s. <code>%s</code></p>\n"
                    .formatted(escape(RequestText.refusal(refusal)), escape(at.file() + ":" + at.line())));
        }
        shown.stores().forEach(page::addStore);
        return page.out.append("</div>").toString();
    }

    /** Just the bytes, for a page that has {@link #STYLES}. */
    static String fragment(List<Shown.Store> stores) {
        RequestPage page = new RequestPage(Markup::escape);
        stores.forEach(page::addStore);
        return "<div class=\"request\">\n" + page.out + "</div>";
    }

    private void addInputs(Shown shown) {
        out.append("<dl>\n");
        for (Shown.Basis basis : Shown.Basis.values()) {
            List<String> inputs = RequestText.inputs(shown, basis);
            if (!inputs.isEmpty()) {
                out.append("<dt>").append(RequestText.word(basis)).append("</dt><dd>");
                inputs.forEach(
                        input -> out.append("<code>").append(escape(input)).append("</code> "));
                out.append("</dd>\n");
            }
        }
        out.append("</dl>\n");
    }

    private void addStore(Shown.Store store) {
        out.append("<table>\n<caption><b>%s</b>: %s</caption>\n"
                .formatted(escape(store.region()), RequestText.summary(store)));
        out.append(
                "<thead><tr><th>Offset</th><th>Bytes</th><th>Bits</th><th>Field</th><th>Value</th><th>Line</th></tr></thead>\n");
        for (Shown.Part part : store.parts()) {
            String heading = part.content() == Shown.Content.LAYOUT
                    ? layoutHtml.apply(part.name())
                    : escape(RequestText.heading(part));
            out.append(
                    "<tbody>\n<tr class=\"part\"><th colspan=\"6\" scope=\"rowgroup\">%s <small>%s</small></th></tr>\n"
                            .formatted(heading, escape(RequestText.place(part.source()))));
            Row.of(store, part).forEach(row -> addRow(row, part));
            out.append("</tbody>\n");
        }
        out.append("</table>\n");
    }

    private void addRow(Row row, Shown.Part part) {
        Shown.Value value = row.value();
        boolean startsWord = !row.bytes().isEmpty();
        out.append(startsWord ? "<tr class=\"word\">" : "<tr>");
        addCell("offset", startsWord ? FieldText.offset(row.offset()) : "");
        out.append("<td class=\"bytes\">")
                .append(startsWord ? "<span>" + row.bytes() + "</span>" : "")
                .append("</td>");
        addCell("bits", row.bits());
        addCell("name", row.name());
        addCell(
                value != null && value.number().signum() == 0 ? "value zero" : "value",
                value == null ? "" : value.text());
        addCell("line", value == null ? "" : RequestText.line(value, part));
        out.append("</tr>\n");
    }

    private void addCell(String style, String text) {
        out.append("<td class=\"")
                .append(style)
                .append("\">")
                .append(escape(text))
                .append("</td>");
    }
}
