package org.ringsmith.server.feature;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Finds the uses of a name, in every file and generation. */
public final class References {
    private References() {}

    public static List<Location> at(
            Workspace workspace, Document document, Position position, boolean withDeclarations) {
        Optional<Span> name = new Names(workspace.analysis(document.path())).at(document.at(position));
        if (name.isEmpty()) {
            return List.of();
        }
        Occurrences occurrences = Occurrences.inWorkspace(workspace, document);
        return occurrences.of(name.get()).stream()
                .filter(span ->
                        withDeclarations || occurrences.declaration(span).isEmpty())
                .flatMap(span -> workspace.location(span).stream())
                .toList();
    }

    /** Those in the document itself, which needs no other file's analysis. */
    public static List<DocumentHighlight> highlights(Workspace workspace, Document document, Position position) {
        Analysis analysis = workspace.analysis(document.path());
        Optional<Span> name = new Names(analysis).at(document.at(position));
        if (name.isEmpty()) {
            return List.of();
        }
        Occurrences occurrences = new Occurrences(List.of(analysis));
        return occurrences.of(name.get()).stream()
                .filter(document::holds)
                .map(span -> new DocumentHighlight(
                        document.range(span),
                        occurrences.declaration(span).isPresent()
                                ? DocumentHighlightKind.Write
                                : DocumentHighlightKind.Read))
                .toList();
    }
}
