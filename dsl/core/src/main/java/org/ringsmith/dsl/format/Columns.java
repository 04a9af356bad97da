package org.ringsmith.dsl.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Aligns the rows of each table in a paragraph: the lines of one indent between blank lines or nested blocks. */
final class Columns {
    private static final int LINE_WIDTH = 120;
    /** A wider cell would push its neighbours' next cells out of sight, so its row is left out. */
    private static final int WIDEST_CELL = 64;

    private final List<Line> lines;
    private final List<Row> rows;
    private final List<String> texts;

    private Columns(List<Line> lines) {
        this.lines = lines;
        this.rows = lines.stream().map(Row::of).toList();
        this.texts = new ArrayList<>(
                rows.stream().map(row -> String.join("", row.cells())).toList());
    }

    /** The code of each line, without its indent. */
    static List<String> align(List<Line> lines) {
        Columns columns = new Columns(lines);
        int start = 0;
        for (int i = 1; i <= lines.size(); i++) {
            if (i == lines.size()
                    || lines.get(i).followsBlank()
                    || lines.get(i).indent() != lines.get(start).indent()) {
                columns.alignParagraph(start, i);
                start = i;
            }
        }
        return columns.texts;
    }

    static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    private void alignParagraph(int from, int to) {
        Map<String, List<Integer>> tables = new HashMap<>();
        for (int i = from; i < to; i++) {
            Row row = rows.get(i);
            boolean hasWideCell =
                    row.cells().subList(0, row.cells().size() - 1).stream().anyMatch(cell -> width(cell) > WIDEST_CELL);
            if (!row.table().isEmpty() && !hasWideCell) {
                tables.computeIfAbsent(row.table(), table -> new ArrayList<>()).add(i);
            }
        }
        tables.values().forEach(this::alignTable);
    }

    /** If the table would be too wide, rows that end in a block and rows that do not are aligned apart. */
    private void alignTable(List<Integer> table) {
        List<Integer> widths = widths(table);
        if (table.stream().allMatch(index -> fits(index, padded(index, widths)))) {
            pad(table, widths);
            return;
        }
        for (List<Integer> part : table.stream()
                .collect(Collectors.partitioningBy(index -> rows.get(index).endsInBlock()))
                .values()) {
            pad(part, widths(part));
        }
    }

    private void pad(List<Integer> table, List<Integer> widths) {
        for (int index : table) {
            String text = padded(index, widths);
            if (fits(index, text)) {
                texts.set(index, text);
            }
        }
    }

    /** Padding must not be what makes a line too long. */
    private boolean fits(int index, String text) {
        int room = LINE_WIDTH - lines.get(index).indent();
        return width(text) <= room || width(texts.get(index)) > room;
    }

    private List<Integer> widths(List<Integer> table) {
        List<Integer> widths = new ArrayList<>();
        for (int index : table) {
            List<String> cells = rows.get(index).cells();
            for (int column = 0; column < cells.size() - 1; column++) {
                if (column == widths.size()) {
                    widths.add(0);
                }
                widths.set(column, Math.max(widths.get(column), width(cells.get(column))));
            }
        }
        return widths;
    }

    private String padded(int index, List<Integer> widths) {
        List<String> cells = rows.get(index).cells();
        StringBuilder text = new StringBuilder();
        for (int column = 0; column < cells.size() - 1; column++) {
            text.append(cells.get(column)).repeat(' ', widths.get(column) - width(cells.get(column)));
        }
        return text.append(cells.getLast()).toString();
    }
}
