package org.ringsmith.server.completion;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Text;

/** The items offered so far, the likeliest first. */
final class Proposals {
    private record Key(String label, boolean isSnippet) {}

    private final Text text;
    private final int cursor;
    private final Map<Key, CompletionItem> items = new LinkedHashMap<>();

    Proposals(Document document, int cursor) {
        this.text = document.text();
        this.cursor = cursor;
    }

    /** The item replaces the text from {@code start} to the cursor. The first of a label counts. */
    CompletionItem add(String label, CompletionItemKind kind, String detail, int start) {
        return items.computeIfAbsent(new Key(label, kind == CompletionItemKind.Snippet), key -> {
            CompletionItem item = new CompletionItem(label);
            item.setKind(kind);
            item.setDetail(detail.isEmpty() ? null : detail);
            item.setSortText(String.format(Locale.ROOT, "%05d", items.size()));
            replace(item, start, cursor, label);
            return item;
        });
    }

    void replace(CompletionItem item, int start, int end, String written) {
        item.setTextEdit(Either.forLeft(new TextEdit(text.range(start, end), written)));
    }

    void expand(CompletionItem item, int start, int end, String snippet) {
        item.setInsertTextFormat(InsertTextFormat.Snippet);
        replace(item, start, end, snippet);
    }

    boolean isLineBlankFrom(int offset) {
        return text.content()
                .substring(offset, Math.max(offset, text.lineEnd(text.line(offset))))
                .isBlank();
    }

    List<CompletionItem> items() {
        return List.copyOf(items.values());
    }
}
