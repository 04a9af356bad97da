package org.ringsmith.generator.c;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Breaks a long line of C after a comma or an operator, as far outside its parentheses as it can. */
final class LineBreaks {
    private static final String INDENT = "\t\t";
    private static final int INDENT_WIDTH = 16;
    private static final int SHORTEST = 24;

    /** A string or a comment, which is passed over; a parenthesis; or a place to break, from loose to tight. */
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|/\\*.*?\\*/|[()\\[\\]]|[,;] | (?:[:?|&+=<>]|<=|\\|\\||&&) ");

    private static final List<String> LOOSEST_FIRST =
            List.of(";", ",", ":", "||", "&&", "?", "<", "<=", ">", "|", "&", "+", "=");

    private record Place(int after, int cost) {}

    private LineBreaks() {}

    static List<String> of(String line, int room) {
        List<Place> places = line.length() <= room ? List.of() : places(line);
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int width = room; line.length() - start > width; width = Math.max(room - INDENT_WIDTH, 2 * SHORTEST)) {
            Place best = null;
            for (Place place : places) {
                int length = place.after() - start;
                if (length >= SHORTEST && (best == null || (length <= width + 1 && place.cost() <= best.cost()))) {
                    best = place;
                }
            }
            if (best == null) {
                break;
            }
            lines.add((start == 0 ? "" : INDENT) + line.substring(start, best.after() - 1));
            start = best.after();
        }
        lines.add((start == 0 ? "" : INDENT) + line.substring(start));
        return lines;
    }

    private static List<Place> places(String line) {
        List<Place> places = new ArrayList<>();
        int depth = 0;
        for (Matcher token = TOKEN.matcher(line); token.find(); ) {
            String text = token.group().strip();
            depth += text.equals("(") || text.equals("[") ? 1 : text.equals(")") || text.equals("]") ? -1 : 0;
            if (LOOSEST_FIRST.contains(text)) {
                places.add(new Place(
                        token.end(),
                        (text.equals("=") ? 2 : depth) * LOOSEST_FIRST.size() + LOOSEST_FIRST.indexOf(text)));
            }
        }
        return places;
    }
}
