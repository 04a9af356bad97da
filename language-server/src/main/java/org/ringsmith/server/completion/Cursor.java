package org.ringsmith.server.completion;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/**
 * Where the user is typing. The statement there is seldom whole, so it is read from its tokens, and all else from an
 * analysis of the text without it.
 */
final class Cursor {
    private final Document document;
    private final int offset;
    private final int wordStart;
    private final List<Token> lead;
    private final Analysis analysis;
    private final ParsedFile file;

    Cursor(Workspace workspace, Document document, int offset) {
        this.document = document;
        this.offset = offset;
        this.wordStart = document.tokenAt(offset - 1)
                .filter(token -> token.end() >= offset && (token.isWord() || token.kind() == Token.Kind.NUMBER))
                .map(Token::offset)
                .orElse(offset);
        this.lead = findLead();
        this.analysis = document.parsed().findings().isEmpty()
                ? workspace.analysis(document.path())
                : workspace.analysisWith(Map.of(document.path(), withoutStatement()), document.path());
        this.file = analysis.files().getOrDefault(document.parsed().source().file(), document.parsed());
    }

    /** The tokens of the line before the word being typed, back to the start of their statement. */
    private List<Token> findLead() {
        int lineStart = document.text().lineStart(document.text().line(offset));
        List<Token> line = document.tokens().stream()
                .filter(token -> token.offset() >= lineStart && token.end() <= wordStart && !token.isComment())
                .toList();
        boolean inOneLineBlock = line.stream().anyMatch(token -> token.is("{"));
        int start = line.size();
        int next = wordStart;
        while (start > 0) {
            Token token = line.get(start - 1);
            boolean endsMember = inOneLineBlock
                    && next - token.end() > 1
                    && (token.kind() == Token.Kind.NAME || token.kind() == Token.Kind.NUMBER || token.is(")"))
                    && (start == line.size()
                            || line.get(start).isWord()
                            || line.get(start).is("["));
            if (token.is("{") || token.is("}") || endsMember) {
                break;
            }
            next = token.offset();
            start--;
        }
        return line.subList(start, line.size());
    }

    /** Blanks keep the offsets. A statement that goes on to open a block is left, and open blocks are closed. */
    private String withoutStatement() {
        int lineEnd = document.text().lineEnd(document.text().line(offset));
        Optional<Token> stop = document.tokens().stream()
                .filter(token -> token.offset() >= offset && token.offset() < lineEnd)
                .filter(token -> token.is("{") || token.is("}") || token.isComment())
                .findFirst();
        StringBuilder text = new StringBuilder(document.text().content());
        if (stop.filter(token -> token.is("{")).isEmpty()) {
            int start = lead.isEmpty() ? wordStart : lead.getFirst().offset();
            int end = stop.map(Token::offset).orElse(lineEnd);
            text.replace(start, end, " ".repeat(end - start));
        }
        int unclosed = document.tokens().stream()
                .mapToInt(token -> token.is("{") ? 1 : token.is("}") ? -1 : 0)
                .sum();
        return text.append('\n').repeat('}', Math.max(0, unclosed)).toString();
    }

    Document document() {
        return document;
    }

    Analysis analysis() {
        return analysis;
    }

    int offset() {
        return offset;
    }

    Span span() {
        return file.source().span(offset, 0);
    }

    int wordStart() {
        return wordStart;
    }

    List<Token> lead() {
        return lead;
    }

    /** The text of the lead's token that lies {@code back} places before the cursor, from 1; empty if there is none. */
    String before(int back) {
        return back <= lead.size() ? lead.get(lead.size() - back).text() : "";
    }

    String firstWord() {
        return before(Math.max(1, lead.size()));
    }

    /** The index in the lead of the last such sign, or -1. */
    int lastIndexOf(String sign) {
        return lead.stream().map(Token::text).toList().lastIndexOf(sign);
    }

    /** The dotted name in the lead that ends just before the token at {@code end}. */
    List<String> pathBefore(int end) {
        List<String> path = new ArrayList<>();
        for (int i = end - 1; i >= 0 && lead.get(i).isWord(); i -= 2) {
            path.addFirst(lead.get(i).text());
            if (i == 0 || !lead.get(i - 1).is(".")) {
                break;
            }
        }
        return path;
    }

    /** The node whose braces are the nearest around the cursor, or the file. */
    EObject block() {
        Deque<ILeafNode> open = new ArrayDeque<>();
        for (ILeafNode leaf : file.parseResult().getRootNode().getLeafNodes()) {
            if (leaf.getTotalOffset() >= offset) {
                break;
            } else if (leaf.getText().equals("{")) {
                open.push(leaf);
            } else if (leaf.getText().equals("}")) {
                open.pop();
            }
        }
        return open.isEmpty() ? file.tree() : NodeModelUtils.findActualSemanticObjectFor(open.element());
    }
}
