package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts together the rows that a mailer has broken over several lines. */
final class WrappedRows {
    private static final int ROW = 16;
    private static final int MOST_PARTS = 16;
    private static final int LONGEST_PART = 200;

    /** Mailers break no line that is shorter. */
    private static final int NARROWEST_PAGE = 64;

    private static final Pattern BARE = Pattern.compile("(?:(?:0x)?(?:\\p{XDigit}{2})++\\s*+)++");
    private static final Pattern OFFSET = Pattern.compile("\\p{XDigit}{4}:$");

    private static final Pattern NEXT_MESSAGE = Pattern.compile(
            " (?=\\[[^\\[\\]]{0,20}\\d[.:]\\d[^\\[\\]]{0,20}])(?<=(?:\\b\\p{XDigit}{8} |^)\\p{XDigit}{8} |(?:^| )\\p{XDigit}{2} \\p{XDigit}{2} )");

    private final List<Line> lines;

    private WrappedRows(List<Line> lines) {
        this.lines = lines;
    }

    static List<Line> joined(List<Line> given) {
        List<Line> lines = given.stream().flatMap(WrappedRows::unfilled).toList();
        WrappedRows wrapped = new WrappedRows(lines);
        List<Line> joined = new ArrayList<>();
        for (int i = 0; i < lines.size(); ) {
            int end = wrapped.endOfRow(i);
            String text = lines.subList(i, end).stream().map(Line::text).collect(Collectors.joining(" "));
            joined.add(new Line(lines.get(i).number(), text));
            i = end;
        }
        return joined;
    }

    /** A mailer that fills its lines also pulls the start of the next message up behind a row. */
    private static Stream<Line> unfilled(Line line) {
        return line.text().contains(" [")
                ? NEXT_MESSAGE.splitAsStream(line.text()).map(text -> new Line(line.number(), text))
                : Stream.of(line);
    }

    private int endOfRow(int first) {
        if (isBare(first) || !isBare(first + 1) || text(first).length() > LONGEST_PART) {
            return first + 1;
        }
        int end = first + 1;
        int rest = 0;
        while (end < first + MOST_PARTS && isBare(end)) {
            rest += String.join("", words(end++)).replace("0x", "").length() / 2;
        }
        String word = words(first + 1).getFirst();
        int start = bytesAtEnd(first, word);
        boolean joins;
        if (start == 0) {
            boolean waits = OFFSET.matcher(text(first)).find()
                    || (text(first).startsWith("[") && Label.words(text(first)).isEmpty());
            joins = rest == ROW && (waits || (end == first + 2 && isLonePrefix(first)));
        } else if (start % ROW != 0) {
            joins = (start + rest) % ROW == 0;
        } else {
            // The first row stands on its caption's line.
            joins = start == ROW && rest % (2 * ROW) == ROW && bytesAtEnd(first - 1, word) == 0 && !hasOffset(first);
        }
        return joins ? end : first + 1;
    }

    /** A prefix that left no room for its row, as the next or the last one did. */
    private boolean isLonePrefix(int index) {
        return text(index).length() + 1 + text(index + 1).length() > NARROWEST_PAGE
                && IntStream.of(index - 2, index + 2)
                        .anyMatch(other ->
                                isBare(other + 1) && Label.wording(text(other)).equals(Label.wording(text(index))));
    }

    private boolean hasOffset(int index) {
        return RowParser.rows(lines.get(index)).stream().anyMatch(Row::hasOffset);
    }

    /** How many bytes end the line, in groups like this one. */
    private int bytesAtEnd(int index, String like) {
        int width = like.replace("0x", "").length();
        int bytes = 0;
        for (String word : words(index).reversed()) {
            String digits =
                    word.substring(Math.max(0, word.length() - like.length())).replace("0x", "");
            boolean glued = word.length() > like.length();
            if (digits.length() != width || !RowParser.isHex(digits) || (glued && !isAfterPrefix(word, like))) {
                break;
            }
            bytes += width / 2;
            if (glued) {
                break;
            }
        }
        return bytes;
    }

    /** Two digits after a colon are more often a time's seconds. */
    private static boolean isAfterPrefix(String word, String like) {
        return like.length() > 2 && !Character.isLetterOrDigit(word.charAt(word.length() - like.length() - 1));
    }

    private boolean isBare(int index) {
        return text(index).length() <= LONGEST_PART && BARE.matcher(text(index)).matches();
    }

    private List<String> words(int index) {
        return List.of(text(index).split("\\s+", -1));
    }

    private String text(int index) {
        return index < 0 || index >= lines.size() ? "" : lines.get(index).text();
    }
}
