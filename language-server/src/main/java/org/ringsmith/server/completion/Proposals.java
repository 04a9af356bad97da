package org.ringsmith.server.completion;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.syntax.Syntax;

/** The items offered so far, the likeliest first. */
final class Proposals {
    private final Cursor cursor;
    private final Map<String, CompletionItem> items = new LinkedHashMap<>();

    Proposals(Cursor cursor) {
        this.cursor = cursor;
    }

    /** The item replaces the word being typed. The first of a label counts. */
    CompletionItem add(String label, CompletionItemKind kind, String detail) {
        return items.computeIfAbsent(label, key -> {
            CompletionItem item = new CompletionItem(label);
            item.setKind(kind);
            item.setDetail(detail.isEmpty() ? null : detail);
            item.setSortText(String.format(Locale.ROOT, "%05d", items.size()));
            replace(item, cursor.wordStart(), cursor.offset(), label);
            return item;
        });
    }

    void replace(CompletionItem item, int start, int end, String text) {
        item.setTextEdit(Either.forLeft(new TextEdit(cursor.document().text().range(start, end), text)));
    }

    void keywords(String... words) {
        words(CompletionItemKind.Keyword, "", words);
    }

    void words(CompletionItemKind kind, String detail, String... words) {
        for (String word : words) {
            add(word, kind, detail);
        }
    }

    /** Offers declarations by their names, with their doc comments. */
    void nodes(List<? extends EObject> nodes, CompletionItemKind kind, String detail) {
        for (EObject node : nodes) {
            String name = Visible.name(node);
            if (!name.isEmpty()) {
                document(add(name, kind, detail), Syntax.origin(node));
            }
        }
    }

    void field(String name, Field field) {
        document(add(name, CompletionItemKind.Field, FieldText.place(field)), field.origin());
    }

    private static void document(CompletionItem item, Origin origin) {
        if (!origin.doc().isEmpty()) {
            item.setDocumentation(origin.doc());
        }
    }

    List<CompletionItem> items() {
        return List.copyOf(items.values());
    }
}
