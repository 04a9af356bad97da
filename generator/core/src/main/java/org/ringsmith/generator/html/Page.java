package org.ringsmith.generator.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ringsmith.generator.diagram.Markup.escape;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A page being written. Parameters named {@code html} or {@code rows} are markup; all others are text. */
final class Page {
    private static final Pattern CODE_SPAN = Pattern.compile("`([^`\n]+)`");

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

    /** A doc comment, whose blank lines part paragraphs. */
    Page doc(String text) {
        for (String paragraph : text.split("\n\\s*\n", -1)) {
            if (!paragraph.isBlank()) {
                add("p", prose(paragraph));
            }
        }
        return this;
    }

    /** Leaves out the columns that are empty, and so a table with no rows. */
    Page table(List<String> headings, List<List<String>> rows) {
        int[] columns = IntStream.range(0, headings.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        if (columns.length == 0) {
            return this;
        }
        add("<table>");
        addRow("th", headings.stream().map(heading -> escape(heading)).toList(), columns);
        rows.forEach(row -> addRow("td", row, columns));
        return add("</table>");
    }

    private void addRow(String tag, List<String> cells, int[] columns) {
        body.append("<tr>");
        for (int column : columns) {
            body.append('<' + tag + '>').append(cells.get(column)).append("</" + tag + '>');
        }
        add("</tr>");
    }

    static String code(String text) {
        return text.isEmpty() ? "" : "<code>" + escape(text) + "</code>";
    }

    /** Text in which backquotes mark code. */
    static String prose(String text) {
        return CODE_SPAN.matcher(escape(text)).replaceAll("<code>$1</code>");
    }

    static String link(String name) {
        return "<a href=\"#" + escape(name) + "\">" + escape(name) + "</a>";
    }

    String finish(String title) {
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
                """.formatted(escape(title), styles(), body);
    }

    private static String styles() {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
