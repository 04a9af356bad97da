package org.ringsmith.dsl.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Decides which tokens share a line. The author's choice stands, except that the braces of a block of several lines go
 * to the end of its first line and the start of its last, and that each outermost declaration starts a line.
 */
final class LineBreaks {
    private static final int BLOCK_INDENT = 2;
    private static final int CONTINUATION_INDENT = 4;

    private final List<Token> tokens;
    /** How many line ends the author put before each token. */
    private final int[] breaksBefore;
    /** The braces of blocks that span several lines. */
    private final BitSet tallBraces = new BitSet();

    private LineBreaks(String text, List<Token> tokens) {
        this.tokens = tokens;
        this.breaksBefore = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        int lastBreak = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            breaksBefore[i] = i == 0 ? 0 : lineEnds(text, tokens.get(i - 1).end(), token.offset());
            if (breaksBefore[i] > 0 || lineEnds(text, token.offset(), token.end()) > 0) {
                lastBreak = i;
            }
            if (token.is("{")) {
                open.push(i);
            } else if (token.is("}")) {
                int opening = open.pop();
                if (lastBreak > opening) {
                    tallBraces.set(opening);
                    tallBraces.set(i);
                }
            }
        }
    }

    static List<Line> split(String text, List<Token> tokens) {
        return new LineBreaks(text, tokens).lines();
    }

    private static int lineEnds(String text, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '\r' || (c == '\n' && (i == from || text.charAt(i - 1) != '\r'))) {
                count++;
            }
        }
        return count;
    }

    private List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        int depth = 0;
        int end = 0;
        while (end < tokens.size()) {
            int start = end;
            boolean closes = tokens.get(start).is("}");
            int indent = BLOCK_INDENT * (closes ? depth - 1 : depth) + (continues(start) ? CONTINUATION_INDENT : 0);
            int lastCode = -1;
            do {
                Token token = tokens.get(end);
                depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
                lastCode = token.isComment() ? lastCode : end;
                end++;
            } while (end < tokens.size() && !startsLine(end, lastCode, depth));
            Token comment = tokens.get(end - 1).isComment() ? tokens.get(end - 1) : null;
            List<Token> code = tokens.subList(start, comment == null ? end : end - 1);
            lines.add(new Line(indent, breaksBefore[start] > 1 && !closes, code, comment));
        }
        return lines;
    }

    private boolean startsLine(int index, int lastCode, int depth) {
        Token token = tokens.get(index);
        if (breaksBefore[index] > 0) {
            boolean joinsPrevious = token.is("{") || (isElseBranch(token) && tallBraces.get(index - 1));
            return !joinsPrevious || tokens.get(index - 1).isComment();
        }
        if (token.isComment()) {
            return false;
        }
        if (token.is("}") && tallBraces.get(index)) {
            return true;
        }
        if (lastCode < 0) {
            return false;
        }
        boolean followsTallBrace = tallBraces.get(lastCode);
        return (followsTallBrace && tokens.get(lastCode).is("{"))
                || (token.item() != null && (followsTallBrace || depth == 0));
    }

    /** Whether the line carries on a declaration or statement. A comment goes with the code after it. */
    private boolean continues(int start) {
        int index = start;
        while (index < tokens.size() && tokens.get(index).isComment()) {
            index++;
        }
        if (index == tokens.size()) {
            return false;
        }
        Token first = tokens.get(index);
        return first.item() == null && !first.is("}") && !first.is("{") && !first.is("package") && !isElseBranch(first);
    }

    private static boolean isElseBranch(Token token) {
        return token.is("else") && token.item() == null;
    }
}
