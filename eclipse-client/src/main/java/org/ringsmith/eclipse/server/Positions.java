package org.ringsmith.eclipse.server;

import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Converts between offsets and the protocol's positions. What lies outside the text is moved to its nearest end. */
public final class Positions {
    private Positions() {}

    public static Position position(IDocument document, int offset) {
        try {
            int line = document.getLineOfOffset(offset);
            return new Position(line, offset - document.getLineOffset(line));
        } catch (BadLocationException shortenedMeanwhile) {
            return new Position(document.getNumberOfLines() - 1, 0);
        }
    }

    public static int offset(IDocument document, Position position) {
        if (position.getLine() >= document.getNumberOfLines()) {
            return document.getLength();
        }
        try {
            IRegion line = document.getLineInformation(position.getLine());
            return line.getOffset() + Math.min(position.getCharacter(), line.getLength());
        } catch (BadLocationException shortenedMeanwhile) {
            return document.getLength();
        }
    }

    public static IRegion region(IDocument document, Range range) {
        int start = offset(document, range.getStart());
        return new Region(start, Math.max(0, offset(document, range.getEnd()) - start));
    }

    /** The name or number around an offset; empty if there is none. */
    public static IRegion word(IDocument document, int offset) {
        String text = document.get();
        int start = Math.min(offset, text.length());
        int end = start;
        while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
            start--;
        }
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            end++;
        }
        return new Region(start, end - start);
    }

    public static String text(IDocument document, IRegion region) {
        try {
            return document.get(region.getOffset(), region.getLength());
        } catch (BadLocationException shortenedMeanwhile) {
            return "";
        }
    }
}
