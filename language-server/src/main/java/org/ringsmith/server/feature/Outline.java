package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DocumentSymbol;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** A file's declarations as a tree. */
public final class Outline {
    private Outline() {}

    public static List<DocumentSymbol> of(Workspace workspace, Document document) {
        Analysis analysis = workspace.analysis(document.path());
        Map<Span, String> details = details(analysis);
        List<DocumentSymbol> roots = new ArrayList<>();
        Map<Span, DocumentSymbol> entries = new HashMap<>();
        for (Symbol symbol : analysis.symbols().declarations()) {
            Origin origin = symbol.origin();
            if (document.holds(origin.name()) && !Kinds.isLocal(symbol)) {
                DocumentSymbol entry = new DocumentSymbol(
                        symbol.name(),
                        Kinds.outline(symbol),
                        document.range(origin.whole()),
                        document.range(origin.name()));
                entry.setDetail(details.get(origin.name()));
                entry.setChildren(new ArrayList<>());
                DocumentSymbol parent = symbol.parent() == null
                        ? null
                        : entries.get(symbol.parent().origin().name());
                (parent == null ? roots : parent.getChildren()).add(entry);
                entries.put(origin.name(), entry);
            }
        }
        return roots;
    }

    private static Map<Span, String> details(Analysis analysis) {
        Map<Span, String> details = new HashMap<>();
        Models models = new Models(analysis, Span.NONE);
        models.layouts().forEach(layout -> {
            if (details.putIfAbsent(layout.origin().name(), FieldText.bytes(layout.byteSize())) == null) {
                Models.fieldsIn(layout, layout.origin().whole())
                        .forEach(field -> details.putIfAbsent(field.origin().name(), FieldText.place(field)));
                Models.members(layout)
                        .forEach(member -> details.putIfAbsent(
                                member.origin().name(),
                                FieldText.bytes(member.byteSize()) + " at " + FieldText.offset(member.byteOffset())));
            }
        });
        models.enumerations()
                .flatMap(codes -> codes.members().stream())
                .forEach(member -> details.putIfAbsent(member.origin().name(), FieldText.number(member.value())));
        return details;
    }
}
