package org.ringsmith.dsl.syntax;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Span;

/** A file's text and its lines. A byte order mark counts in offsets, but not in columns. */
public final class SourceText {
    static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String file;
    private final String text;
    private final int[] lineStarts;

    public SourceText(String file, String text) {
        this.file = file;
        this.text = text;
        IntStream.Builder starts =
                IntStream.builder().add(!text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                starts.add(i + 1);
            }
        }
        this.lineStarts = starts.build().toArray();
    }

    public String file() {
        return file;
    }

    public String text() {
        return text;
    }

    public String text(Span span) {
        return text.substring(span.offset(), span.offset() + span.length());
    }

    public Span span(int offset, int length) {
        int line = lineAt(offset);
        return new Span(file, offset, length, line, Math.max(0, offset - lineStart(line)) + 1);
    }

    public int lineCount() {
        return lineStarts.length;
    }

    /** Lines count from 1. */
    public int lineAt(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : Math.max(1, -found - 1);
    }

    public int lineStart(int line) {
        return lineStarts[line - 1];
    }

    /** The offset of the line's terminator. */
    public int lineEnd(int line) {
        int end = line < lineStarts.length ? lineStarts[line] : text.length();
        while (end > lineStart(line) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }

    public String line(int line) {
        return text.substring(lineStart(line), lineEnd(line));
    }

    /** The blanks that start the line. */
    public String indent(int line) {
        int end = lineStart(line);
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return text.substring(lineStart(line), end);
    }

    public boolean startsLine(int offset) {
        int at = offset;
        while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
            at--;
        }
        return at <= lineStart(lineAt(offset));
    }

    /** The line terminator that the file uses, for text that is added to it. */
    public String newline() {
        return lineCount() > 1 ? text.substring(lineEnd(1), lineStart(2)) : "\n";
    }
}
