package org.ringsmith.server.tool;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Uris;
import org.ringsmith.server.workspace.Workspace;

/** Loads what a tool works on, with unsaved edits, or says why it cannot. */
final class Inputs {
    private static final int SHOWN_ERRORS = 3;

    private Inputs() {}

    static Document document(Workspace workspace, @Nullable TextDocumentIdentifier identifier) throws InputException {
        if (identifier == null || identifier.getUri() == null) {
            throw new InputException("the request names no description");
        }
        return document(workspace, workspace.path(identifier.getUri()));
    }

    static Document document(Workspace workspace, Path path) throws InputException {
        return workspace.document(path).orElseThrow(() -> new InputException("cannot read " + path));
    }

    static Path outputFolder(@Nullable String uri) throws InputException {
        return Optional.ofNullable(uri)
                .flatMap(Uris::file)
                .orElseThrow(() -> new InputException("the output folder must be given as a file: URI"));
    }

    static Analysis valid(Workspace workspace, Document document) throws InputException {
        return valid(workspace.analysis(document.path()));
    }

    static Analysis valid(Analysis analysis) throws InputException {
        List<Finding> errors =
                analysis.findings().stream().filter(Finding::isError).toList();
        if (!errors.isEmpty()) {
            throw new InputException(errors.stream()
                    .limit(SHOWN_ERRORS)
                    .map(error -> RequestText.place(error.span()) + ": " + error.message())
                    .collect(Collectors.joining(
                            "\n",
                            "the description has " + (errors.size() == 1 ? "an error" : errors.size() + " errors")
                                    + ":\n",
                            "")));
        }
        return analysis;
    }
}
