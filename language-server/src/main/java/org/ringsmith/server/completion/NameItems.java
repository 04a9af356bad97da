package org.ringsmith.server.completion;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.server.feature.Models;

/** Gives each name in scope its icon, a word on what it is, and its doc comment. */
final class NameItems {
    private NameItems() {}

    static void offer(Analysis analysis, Offer offer, Proposals proposals) {
        if (offer.candidates().isEmpty()) {
            return;
        }
        Map<Span, Symbol.Kind> kinds = new HashMap<>();
        analysis.symbols()
                .declarations()
                .forEach(symbol -> kinds.put(symbol.origin().name(), symbol.kind()));
        Map<Span, Field> fields = new HashMap<>();
        new Models(analysis, offer.word())
                .layouts()
                .flatMap(layout -> layout.fields().stream())
                .forEach(field -> fields.putIfAbsent(field.origin().name(), field));
        for (Candidate candidate : offer.candidates()) {
            Symbol.Kind kind = kinds.get(candidate.origin().name());
            Field field = fields.get(candidate.origin().name());
            String detail = field != null
                    ? FieldText.place(field)
                    : kind == null ? "" : kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            CompletionItemKind icon = candidate.isFunction()
                    ? CompletionItemKind.Function
                    : kind == null ? CompletionItemKind.Value : icon(kind);
            CompletionItem item =
                    proposals.add(candidate.name(), icon, detail, offer.word().offset());
            if (!candidate.origin().doc().isEmpty()) {
                item.setDocumentation(candidate.origin().doc());
            }
        }
    }

    private static CompletionItemKind icon(Symbol.Kind kind) {
        return switch (kind) {
            case DEVICE -> CompletionItemKind.Module;
            case CONSTANT -> CompletionItemKind.Constant;
            case ENUM, FLAGS, ERRORS -> CompletionItemKind.Enum;
            case ENUM_MEMBER, REQUEST_KIND -> CompletionItemKind.EnumMember;
            case MAP, ACTION -> CompletionItemKind.Function;
            case LAYOUT, RESULT, CONTEXT -> CompletionItemKind.Struct;
            case WORD, FIELD, UNION, GROUP, SPLIT, RESULT_FIELD -> CompletionItemKind.Field;
            case PARAMETER -> CompletionItemKind.Property;
            case REQUESTS -> CompletionItemKind.Interface;
            case QUEUE -> CompletionItemKind.Class;
            case RING, REGION, VARIABLE -> CompletionItemKind.Variable;
        };
    }
}
