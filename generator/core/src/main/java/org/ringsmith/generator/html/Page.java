package org.ringsmith.generator.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ringsmith.generator.diagram.Markup.escape;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Diagram;

/** A page being written. Parameters named {@code html} or {@code rows} are markup; all others are text. */
final class Page {
    /** A printer would cut a higher picture anywhere, even through its text. */
    private static final int SHEET_HEIGHT = 800;

    private final StringBuilder body = new StringBuilder();

    Page add(String html) {
        body.append(html).append('\n');
        return this;
    }

    Page add(String tag, String html) {
        return add("<" + tag + ">" + html + "</" + tag + ">");
    }

    Page note(String html) {
        return add("<p class=\"note\">" + html + "</p>");
    }

    /** A doc comment. */
    Page doc(String text) {
        return addAny(Prose.blocks(text));
    }

    /** Leaves out the columns that are empty, and so a table with no rows. */
    Page table(List<String> headings, List<List<String>> rows) {
        return addAny(Table.of(headings, rows));
    }

    private Page addAny(String html) {
        return html.isEmpty() ? this : add(html);
    }

    /** Draws it in both widths. The styles show the one that fits, so that its text need not shrink. */
    Page diagram(Layout layout, @Nullable Layout older, Function<Field, String> marks) {
        for (Diagram.Width width : Diagram.Width.values()) {
            add("<div class=\"diagram " + width.name().toLowerCase(Locale.ROOT) + "\">");
            Diagram.of(layout, older, width).slices(SHEET_HEIGHT).forEach(slice -> add(slice.svg(marks)));
            add("</div>");
        }
        return this;
    }

    static String code(String text) {
        return text.isEmpty() ? "" : "<code>" + escape(text) + "</code>";
    }

    static String link(String name) {
        return "<a href=\"#" + escape(name) + "\">" + escape(name) + "</a>";
    }

    /** {@code moreSheets} name the style sheets that this sort of page needs besides the common one. */
    String finish(String title, String... moreSheets) {
        StringBuilder styles = new StringBuilder(sheet("page.css"));
        Stream.of(moreSheets).forEach(name -> styles.append(sheet(name)));
        return """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta name="generator" content="Ringsmith">
                <title>%s</title>
                <style>
                %s</style>
                </head>
                <body>
                %s</body>
                </html>
                """.formatted(escape(title), styles, body);
    }

    private static String sheet(String name) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
