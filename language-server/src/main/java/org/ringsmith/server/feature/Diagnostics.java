package org.ringsmith.server.feature;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Findings as the protocol's diagnostics. */
public final class Diagnostics {
    private Diagnostics() {}

    /**
     * What the up-to-date analyses find in a file. Another file's may find more than its own, as when a later
     * generation no longer fits what it inherits.
     */
    public static Set<Finding> findingsIn(Workspace workspace, Path file, Collection<Path> roots) {
        Set<Finding> findings = new LinkedHashSet<>();
        for (Path root : roots) {
            workspace.finishedAnalysis(root).stream()
                    .flatMap(analysis -> analysis.findings().stream())
                    .filter(finding ->
                            workspace.pathOf(finding.span().file()).orElse(root).equals(file))
                    .forEach(findings::add);
        }
        return findings;
    }

    /** A finding in the library or a jar is shown at the top of the file that brought it about. */
    public static Diagnostic of(Workspace workspace, Path file, Finding finding) {
        List<Finding.Related> related = new ArrayList<>(finding.related());
        Optional<Document> document = workspace
                .document(finding.span())
                .filter(holder -> holder.path().equals(file));
        if (document.isEmpty()) {
            related.addFirst(new Finding.Related(finding.span(), "found here"));
        }
        Diagnostic diagnostic = new Diagnostic(
                document.map(holder -> holder.range(finding.span()))
                        .orElseGet(() -> new Range(new Position(0, 0), new Position(0, 0))),
                finding.help().isEmpty() ? finding.message() : finding.message() + "\n" + finding.help(),
                finding.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                "ringsmith",
                finding.code().id());
        diagnostic.setRelatedInformation(related.stream()
                .flatMap(other -> workspace.location(other.span()).stream()
                        .map(location -> new DiagnosticRelatedInformation(location, other.message())))
                .toList());
        return diagnostic;
    }
}
