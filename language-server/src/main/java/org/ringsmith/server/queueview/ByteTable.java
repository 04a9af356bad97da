package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.show.Row;
import org.ringsmith.dsl.show.Shown;

/** The rows of a table of bytes, each of which leads to its source. */
final class ByteTable {
    private static final int MOST_ROWS = 512;

    private ByteTable() {}

    /** {@code marked} says whether a row belongs to the cursor's line, and {@code valueHtml} fills its last cell. */
    static String rows(
            Shown.Store store,
            Shown.Part part,
            Places places,
            BiPredicate<Row, Span> marked,
            Function<Shown.Value, String> valueHtml) {
        List<Row> all = Row.of(store, part);
        List<Row> rows = all.subList(0, Math.min(all.size(), MOST_ROWS));
        StringBuilder out = new StringBuilder();
        for (int first = 0, end; first < rows.size(); first = end) {
            end = first + 1;
            while (end < rows.size() && rows.get(end).bytes().isEmpty()) {
                end++;
            }
            List<Row> word = rows.subList(first, end);
            List<Boolean> marks = word.stream()
                    .map(row -> marked.test(row, source(row, part)))
                    .toList();
            for (int i = 0; i < word.size(); i++) {
                Row row = word.get(i);
                Shown.Value value = row.value();
                out.append("<tr%s%s%s>"
                        .formatted(
                                i == 0 ? " class=\"word\"" : "",
                                places.link(source(row, part)),
                                Places.mark(marks.get(i))));
                if (i == 0) {
                    // No one field owns a shared word, so its bytes lead to the whole statement.
                    out.append("<td class=\"offset\" rowspan=\"%d\">%s</td>"
                            .formatted(word.size(), FieldText.offset(row.offset())));
                    out.append("<td class=\"hex\" rowspan=\"%d\"%s><span%s>%s</span></td>"
                            .formatted(
                                    word.size(),
                                    word.size() > 1 ? places.link(part.source()) : "",
                                    Places.mark(marks.contains(true)),
                                    row.bytes()));
                }
                out.append("<td class=\"bits\">%s</td><td class=\"name\">%s</td><td class=\"value\">%s</td></tr>"
                        .formatted(
                                escape(row.bits()), escape(row.name()), value == null ? "" : valueHtml.apply(value)));
            }
        }
        if (all.size() > rows.size()) {
            out.append("<tr><td colspan=\"5\">and %d more rows</td></tr>".formatted(all.size() - rows.size()));
        }
        return out.toString();
    }

    private static Span source(Row row, Shown.Part part) {
        Shown.Value value = row.value();
        return value == null ? part.source() : value.source();
    }
}
