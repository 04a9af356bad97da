package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A row in its place in the log. */
final class Sighting {
    /** How many lines of other writers may lie between a row and what belongs to it. */
    static final int REACH = 1000;

    private static final int FEWEST_LONE_WORDS = 8;

    /** Of its line among the log's lines. */
    final int index;

    Row row;

    /** The last few messages of its stream since that stream's last row. */
    List<String> before = List.of();

    /** Whether a {@code *} follows, for rows that are the same. */
    boolean repeated;

    /** What hexdump and od print after their last row, or empty. */
    String endOffset = "";

    /** Whether a number before it was taken to count lines, although it may name a process. */
    boolean counted;

    Writer writer = Writer.UNKNOWN;

    /** Of the last line that belongs to it. */
    int lastIndex;

    private Sighting(int index, Row row) {
        this.index = index;
        this.row = row;
        lastIndex = index;
    }

    /** The rows that are more than a number at the end of a message. */
    static List<Sighting> all(List<Line> lines, List<List<Row>> rows, int entrySize) {
        Set<List<String>> labels = new HashSet<>();
        rows.stream()
                .flatMap(List::stream)
                .filter(row -> row.standsAlone(entrySize))
                .map(Row::label)
                .distinct()
                .forEach(label -> labels.add(Label.wording(label)));
        BitSet near = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).stream().anyMatch(row -> row.standsAlone(entrySize) || row.wordSize() >= 4)) {
                near.set(Math.max(0, i - REACH), i + REACH);
            }
        }
        List<Sighting> all = new ArrayList<>();
        for (int i = near.nextSetBit(0); i >= 0 && i < lines.size(); i = near.nextSetBit(i + 1)) {
            if (!all.isEmpty() && all.getLast().takes(i, lines.get(i).text())) {
                continue;
            }
            for (Row row : rows.get(i)) {
                if (row.standsAlone(entrySize)
                        || labels.contains(Label.wording(row.label()))
                        || (row.wordSize() >= 4 && startsColumn(rows, i))) {
                    if (!row.standsAlone(entrySize)) {
                        labels.add(Label.wording(row.label()));
                    }
                    all.add(new Sighting(i, row));
                }
            }
        }
        return all;
    }

    /** Whether the line only says how this row goes on. */
    private boolean takes(int lineIndex, String text) {
        if (!row.hasOffset() || lineIndex != lastIndex + 1 || !endOffset.isEmpty()) {
            return false;
        }
        int start = row.prefixed() ? text.lastIndexOf(' ') + 1 : 0;
        String last = text.substring(start);
        boolean isEnd = RowParser.isHex(last) && last.length() == row.offset().length() && last.length() > 2;
        if (!(last.equals("*") || isEnd)
                || !Label.wording(text.substring(0, start)).equals(Label.wording(row.label()))) {
            return false;
        }
        repeated |= !isEnd;
        endOffset = isEnd ? last : "";
        lastIndex = lineIndex;
        return true;
    }

    /** Some kernels give each word of a dump a line and a time of its own. */
    private static boolean startsColumn(List<List<Row>> rows, int from) {
        List<String> wording = Label.wording(rows.get(from).getFirst().label());
        return rows.subList(from, Math.min(rows.size(), from + 2 * FEWEST_LONE_WORDS)).stream()
                        .flatMap(List::stream)
                        .takeWhile(row -> row.wordSize() >= 4
                                && Label.wording(row.label()).equals(wording))
                        .limit(FEWEST_LONE_WORDS)
                        .count()
                >= FEWEST_LONE_WORDS;
    }
}
