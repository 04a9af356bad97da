package org.ringsmith.dsl.format;

import java.util.List;
import java.util.stream.Collectors;

/** Joins aligned code, indents and comments into text. */
final class Printer {
    /** Where a comment after code starts, from 0, unless the code reaches that far. */
    private static final int COMMENT_COLUMN = 49;

    private static final int SPACE_BEFORE_COMMENT = 2;

    private Printer() {}

    /** Lines end in {@code \n}. */
    static String print(List<Line> lines) {
        List<String> code = Columns.align(lines);
        StringBuilder out = new StringBuilder();
        int commentColumn = COMMENT_COLUMN;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            out.append(line.followsBlank() ? "\n" : "")
                    .repeat(' ', line.indent())
                    .append(code.get(i));
            Token comment = line.comment();
            if (comment != null && line.code().isEmpty()) {
                out.append(reindent(comment.text(), line.indent()));
            } else if (comment != null) {
                if (!continuesComments(lines, i)) {
                    commentColumn = commentColumn(lines, code, i);
                }
                out.repeat(' ', commentColumn - endColumn(line, code.get(i)))
                        .append(comment.text().stripTrailing());
            }
            out.append('\n');
        }
        return out.toString().replace("\r\n", "\n").replace('\r', '\n');
    }

    private static boolean continuesComments(List<Line> lines, int index) {
        return index > 0
                && index < lines.size()
                && !lines.get(index).followsBlank()
                && hasTrailingComment(lines.get(index))
                && hasTrailingComment(lines.get(index - 1));
    }

    private static boolean hasTrailingComment(Line line) {
        return line.comment() != null && !line.code().isEmpty();
    }

    /** The comments of consecutive lines start in one column. */
    private static int commentColumn(List<Line> lines, List<String> code, int first) {
        int column = COMMENT_COLUMN;
        int index = first;
        do {
            column = Math.max(column, endColumn(lines.get(index), code.get(index)) + SPACE_BEFORE_COMMENT);
            index++;
        } while (continuesComments(lines, index));
        return column;
    }

    private static int endColumn(Line line, String code) {
        return line.indent() + code.lines().mapToInt(Columns::width).max().orElse(0);
    }

    /** The inside of a block comment is the author's, unless each line starts with a star. */
    private static String reindent(String comment, int indent) {
        if (comment.lines().skip(1).allMatch(line -> line.stripLeading().startsWith("*"))) {
            return comment.lines().map(String::strip).collect(Collectors.joining("\n" + " ".repeat(indent + 1)));
        }
        return comment;
    }
}
