package org.ringsmith.server.feature;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Goes from a use to its declarations, from a redeclaration to what it replaces, and from an import to its file. */
public final class Definitions {
    private Definitions() {}

    public static List<Location> at(Workspace workspace, Document document, Position position) {
        Analysis analysis = workspace.analysis(document.path());
        Names names = new Names(analysis);
        Span cursor = document.at(position);
        List<Span> targets = names.at(cursor)
                .map(name -> targets(analysis, names, name))
                .orElseGet(
                        () -> importedFile(analysis, document, cursor).stream().toList());
        return targets.stream()
                .flatMap(target -> workspace.location(target).stream())
                .toList();
    }

    private static Optional<Span> importedFile(Analysis analysis, Document document, Span cursor) {
        return document.parsed().tree().getImports().stream()
                .filter(declaration -> Syntax.contains(Syntax.span(declaration), cursor))
                .flatMap(declaration -> fileNamed(analysis, document.path(), declaration.getPath()).stream())
                .findFirst()
                .map(file -> file.source().span(0, 0));
    }

    /** The one beside the importing file, or else the one that was found on the import path. */
    private static Optional<ParsedFile> fileNamed(Analysis analysis, Path from, String name) {
        try {
            return Optional.ofNullable(analysis.files()
                            .get(from.resolveSibling(name).normalize().toString()))
                    .or(() -> analysis.dependencies().stream()
                            .filter(path -> path.endsWith(name) && !path.equals(from))
                            .flatMap(path -> Stream.ofNullable(analysis.files().get(path.toString())))
                            .findFirst());
        } catch (InvalidPathException notAFile) {
            return Optional.empty();
        }
    }

    private static List<Span> targets(Analysis analysis, Names names, Span name) {
        List<Span> targets = Stream.concat(
                        names.targets(name).stream(),
                        analysis.symbols().overrides().stream()
                                .filter(link -> link.from().equals(name))
                                .map(Link::to))
                .distinct()
                .toList();
        return targets.isEmpty() ? List.of(name) : targets;
    }
}
