package org.ringsmith.server.workspace;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;

/** A text whose offsets can be turned into the protocol's positions and back. Both count UTF-16 units. */
public final class Text {
    private final String content;
    private final int[] lineStarts;

    public Text(String content) {
        this.content = content;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int i = 0; i < content.length(); i++) {
            char c = content.charAt(i);
            if (c == '\n' || (c == '\r' && !content.startsWith("\n", i + 1))) {
                starts.add(i + 1);
            }
        }
        this.lineStarts = starts.build().toArray();
    }

    public String content() {
        return content;
    }

    /** A position past the end of its line or of the text stands for that end. */
    public int offset(Position position) {
        int line = position.getLine();
        if (line < 0 || line >= lineStarts.length) {
            return line < 0 ? 0 : content.length();
        }
        return lineStarts[line] + Math.clamp(position.getCharacter(), 0, lineEnd(line) - lineStarts[line]);
    }

    public Position position(int offset) {
        int inside = Math.clamp(offset, 0, content.length());
        int line = line(inside);
        return new Position(line, Math.min(inside, lineEnd(line)) - lineStarts[line]);
    }

    public Range range(int start, int end) {
        return new Range(position(start), position(end));
    }

    /** From 0. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }

    public int lineCount() {
        return lineStarts.length;
    }

    public int lineStart(int line) {
        return lineStarts[line];
    }

    /** Where the line's break starts. */
    public int lineEnd(int line) {
        if (line + 1 == lineStarts.length) {
            return content.length();
        }
        int next = lineStarts[line + 1];
        return content.startsWith("\r\n", next - 2) ? next - 2 : next - 1;
    }

    public Text apply(TextDocumentContentChangeEvent change) {
        Range range = change.getRange();
        if (range == null) {
            return new Text(change.getText());
        }
        int start = offset(range.getStart());
        int end = Math.max(start, offset(range.getEnd()));
        return new Text(content.substring(0, start) + change.getText() + content.substring(end));
    }
}
