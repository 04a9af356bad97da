package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table that never outgrows its page. Where its columns have no room, the styles turn each row into a card. */
final class Table {
    private static final Pattern TAG = Pattern.compile("<[^>]*>");

    /** A cell of up to so many characters is not broken into lines, and a longer one has at least as many on each. */
    private static final int LINE_CHARS = 18;

    /** A longer word may be broken anywhere. */
    private static final int WORD_CHARS = 32;

    // In hundredths of the page's font size. Text is given the room that capitals take.
    private static final int CODE_CHAR = 54;
    private static final int TEXT_CHAR = 64;
    private static final int GUTTER = 110;

    private record Cell(String html, int length, int longestWord) {
        static Cell of(String html) {
            String text = TAG.matcher(html.replace("<p>", " ")).replaceAll("").strip();
            return new Cell(
                    html,
                    text.length(),
                    Stream.of(text.split("\\s", -1))
                            .mapToInt(String::length)
                            .max()
                            .orElse(0));
        }

        int leastWidth() {
            int chars = longestWord > WORD_CHARS ? LINE_CHARS : Math.max(longestWord, Math.min(length, LINE_CHARS));
            return chars * (html.startsWith("<code") ? CODE_CHAR : TEXT_CHAR) + GUTTER;
        }

        String element(String tag, String attributes) {
            String style = longestWord > WORD_CHARS ? "long long-word" : length > LINE_CHARS ? "long" : "";
            return "<" + tag + (style.isEmpty() ? "" : " class=\"" + style + '"') + attributes + ">" + html + "</" + tag
                    + ">";
        }
    }

    private Table() {}

    /** Leaves out the columns that are empty, and so all of a table with no rows. The cells are markup. */
    static String of(List<String> headings, List<List<String>> rows) {
        int[] columns = IntStream.range(0, headings.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        if (columns.length == 0) {
            return "";
        }
        int[] widths = new int[headings.size()];
        StringBuilder out = new StringBuilder("<table>\n<thead><tr>");
        for (int column : columns) {
            Cell heading = Cell.of(escape(headings.get(column)));
            widths[column] = heading.leastWidth();
            out.append(heading.element("th", ""));
        }
        out.append("</tr></thead>\n");
        for (List<String> row : rows) {
            out.append("<tr>");
            for (int column : columns) {
                Cell cell = Cell.of(row.get(column));
                widths[column] = Math.max(widths[column], cell.leastWidth());
                out.append(cell.element("td", " data-label=\"" + escape(headings.get(column)) + '"'));
            }
            out.append("</tr>\n");
        }
        // A container query can read no variable, but it can measure in ems: ten of them are what the columns need.
        int percent = IntStream.of(widths).sum() / 10;
        return "<div class=\"table\" style=\"font-size: " + percent + "%\">" + out + "</table></div>";
    }
}
