package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.ringsmith.dsl.format.Formatter;
import org.ringsmith.dsl.format.Tokens;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Text;

/** The formatter's result as edits of white space alone, so that cursors, marks and folds stay where they are. */
public final class Formatting {
    private Formatting() {}

    /** None if the text has syntax errors. */
    public static List<TextEdit> of(Document document) {
        return Formatter.format(document.parsed())
                .map(formatted -> edits(document.text(), formatted))
                .orElse(List.of());
    }

    /** The edits that end on the selected lines. */
    public static List<TextEdit> of(Document document, Range selection) {
        Position end = selection.getEnd();
        int firstLine = selection.getStart().getLine();
        int lastLine = end.getCharacter() == 0 ? Math.max(firstLine, end.getLine() - 1) : end.getLine();
        return of(document).stream()
                .filter(edit -> {
                    int line = edit.getRange().getEnd().getLine();
                    return firstLine <= line && line <= lastLine;
                })
                .toList();
    }

    private static List<TextEdit> edits(Text text, String after) {
        String before = text.content();
        List<TextEdit> edits = new ArrayList<>();
        int from = 0;
        int to = 0;
        while (from <= before.length()) {
            int fromEnd = skipSpace(before, from);
            int toEnd = skipSpace(after, to);
            if (fromEnd - from != toEnd - to || !before.regionMatches(from, after, to, toEnd - to)) {
                edits.add(new TextEdit(text.range(from, fromEnd), after.substring(to, toEnd)));
            }
            from = fromEnd + 1;
            to = toEnd + 1;
        }
        return edits;
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && Tokens.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
