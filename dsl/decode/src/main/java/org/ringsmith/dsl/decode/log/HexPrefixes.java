package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a prefix of bare digits, such as a rank or a container's id, from the row behind it. One line cannot show that, but several do. */
final class HexPrefixes {
    private static final int ROW = 16;

    private HexPrefixes() {}

    static List<List<Row>> setApart(List<Line> lines, List<List<Row>> rows) {
        int[] suspects = IntStream.range(0, rows.size())
                .filter(i ->
                        rows.get(i).size() == 1 && hasExtraGroup(rows.get(i).getFirst()))
                .toArray();
        if (suspects.length < 2) {
            return rows;
        }
        Set<String> beforeMessages = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).isEmpty())
                .mapToObj(i -> lines.get(i).text().split("\\s+", 3))
                .filter(words -> words.length > 1 && RowParser.isHex(words[0]) && !RowParser.isHex(words[1]))
                .map(words -> words[0])
                .collect(Collectors.toSet());
        List<List<Row>> mended = new ArrayList<>(rows);
        for (int i : suspects) {
            List<String> groups = rows.get(i).getFirst().groups();
            String[] parts = lines.get(i).text().split("\\s+", 2);
            if (parts[0].equals(groups.getFirst())
                    && (parts[0].length() != groups.get(1).length() || beforeMessages.contains(parts[0]))) {
                mended.set(i, RowParser.rows(new Line(lines.get(i).number(), parts[0] + " | " + parts[1])));
            }
        }
        return mended;
    }

    private static boolean hasExtraGroup(Row row) {
        List<String> rest = row.groups().subList(1, row.groups().size());
        return !row.prefixed()
                && !row.hasOffset()
                && rest.size() > 1
                && Row.byteSize(rest) == ROW
                && rest.stream()
                        .allMatch(group -> group.length() == rest.getFirst().length());
    }
}
