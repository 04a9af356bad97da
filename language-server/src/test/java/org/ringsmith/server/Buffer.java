package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;

/** A document that is open in an {@link Editor}. A {@code ¦} in its text marks the cursor. */
final class Buffer {
    private static final String CURSOR = "¦";
    private static final AtomicInteger VERSIONS = new AtomicInteger();

    final String uri;
    private final Editor editor;
    private String text = "";
    private Position cursor = new Position(0, 0);
    private int version;

    Buffer(Editor editor, String uri, String marked) {
        this.editor = editor;
        this.uri = uri;
        take(marked);
        editor.documents().didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "wqe", version, text)));
    }

    private void take(String marked) {
        text = marked.replace(CURSOR, "");
        cursor = position(Math.max(0, marked.indexOf(CURSOR)));
        version = VERSIONS.incrementAndGet();
    }

    /** Sends the whole text. */
    Buffer set(String marked) {
        take(marked);
        return send(new TextDocumentContentChangeEvent(text));
    }

    /** Sends only the edit. */
    Buffer replace(String old, String replacement) {
        Range range = range(old);
        take(apply(text, List.of(new TextEdit(range, replacement))));
        return send(new TextDocumentContentChangeEvent(range, replacement));
    }

    private Buffer send(TextDocumentContentChangeEvent change) {
        editor.documents()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri, version), List.of(change)));
        return this;
    }

    void close() {
        editor.documents().didClose(new DidCloseTextDocumentParams(id()));
    }

    /** Those of the present text. */
    List<Diagnostic> diagnostics() {
        return editor.diagnostics(uri, latest -> Objects.equals(latest.getVersion(), version));
    }

    TextDocumentIdentifier id() {
        return new TextDocumentIdentifier(uri);
    }

    String text() {
        return text;
    }

    Position cursor() {
        return cursor;
    }

    Range whole() {
        return new Range(position(0), position(text.length()));
    }

    /** Of the first occurrence. */
    Range range(String part) {
        assertThat(text).contains(part);
        return new Range(position(text.indexOf(part)), position(text.indexOf(part) + part.length()));
    }

    String text(Range range) {
        return text.substring(offset(text, range.getStart()), offset(text, range.getEnd()));
    }

    Position position(int offset) {
        String before = text.substring(0, offset);
        return new Position((int) before.chars().filter(c -> c == '\n').count(), offset - before.lastIndexOf('\n') - 1);
    }

    static int offset(String text, Position position) {
        int start = 0;
        for (int line = 0; line < position.getLine(); line++) {
            start = text.indexOf('\n', start) + 1;
        }
        return start + position.getCharacter();
    }

    static String apply(String text, List<? extends TextEdit> edits) {
        StringBuilder result = new StringBuilder(text);
        edits.stream()
                .sorted(Comparator.comparingInt(
                        edit -> -offset(text, edit.getRange().getStart())))
                .forEach(edit -> result.replace(
                        offset(text, edit.getRange().getStart()),
                        offset(text, edit.getRange().getEnd()),
                        edit.getNewText()));
        return result.toString();
    }
}
