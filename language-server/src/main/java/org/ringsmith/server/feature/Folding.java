package org.ringsmith.server.feature;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.server.workspace.Document;

/** Folds blocks, leaving their closing braces in sight, and runs of comment lines. */
public final class Folding {
    private Folding() {}

    public static List<FoldingRange> of(Document document) {
        List<FoldingRange> ranges = new ArrayList<>(blocks(document));
        ranges.addAll(comments(document));
        ranges.removeIf(range -> range.getEndLine() <= range.getStartLine());
        ranges.sort(Comparator.comparingInt(FoldingRange::getStartLine));
        return ranges;
    }

    private static List<FoldingRange> blocks(Document document) {
        List<FoldingRange> ranges = new ArrayList<>();
        Deque<Integer> openLines = new ArrayDeque<>();
        for (Token token : document.tokens()) {
            if (token.is("{")) {
                openLines.push(document.text().line(token.offset()));
            } else if (token.is("}") && !openLines.isEmpty()) {
                ranges.add(new FoldingRange(openLines.pop(), document.text().line(token.offset()) - 1));
            }
        }
        return ranges;
    }

    private static List<FoldingRange> comments(Document document) {
        List<FoldingRange> ranges = new ArrayList<>();
        for (Token token : document.tokens()) {
            if (token.isComment() && document.parsed().source().startsLine(token.offset())) {
                int line = document.text().line(token.offset());
                if (ranges.isEmpty() || ranges.getLast().getEndLine() != line - 1) {
                    ranges.add(new FoldingRange(line, line));
                    ranges.getLast().setKind(FoldingRangeKind.Comment);
                }
                ranges.getLast().setEndLine(document.text().line(token.end()));
            }
        }
        return ranges;
    }
}
