package org.ringsmith.server;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.server.feature.Diagnostics;
import org.ringsmith.server.workspace.Workspace;

/** Keeps the client's diagnostics up to date, analysing one file a step. */
final class DiagnosticsPublisher {
    private final Workspace workspace;
    private final LanguageClient client;
    private final Runnable onIndirectChange;
    /** The analysis of each root whose findings were last sent. */
    private final Map<Path, Analysis> reported = new HashMap<>();

    private final Map<Path, PublishDiagnosticsParams> sent = new HashMap<>();
    /** Roots whose analysis threw. They are tried again when they are edited. */
    private final Set<Path> failed = new HashSet<>();

    private @Nullable Path edited;

    /** The callback runs when an open file is analysed again though it was not the one edited. */
    DiagnosticsPublisher(Workspace workspace, LanguageClient client, Runnable onIndirectChange) {
        this.workspace = workspace;
        this.client = client;
        this.onIndirectChange = onIndirectChange;
    }

    void putFirst(Path path) {
        edited = path;
        failed.remove(path);
        sent.remove(path);
    }

    /** Returns whether there was something to do. */
    boolean step() {
        Set<Path> roots = workspace.roots();
        Optional<Path> next = Stream.concat(Stream.ofNullable(edited).filter(roots::contains), roots.stream())
                .filter(root -> !failed.contains(root) && !isReported(root))
                .findFirst();
        if (next.isPresent()) {
            report(next.get(), roots);
            return true;
        }
        if (reported.keySet().retainAll(roots)) {
            List.copyOf(sent.keySet()).forEach(file -> publish(file, roots));
        }
        return false;
    }

    private boolean isReported(Path root) {
        return workspace.finishedAnalysis(root).filter(analysis -> analysis.equals(reported.get(root))).isPresent();
    }

    private void report(Path root, Set<Path> roots) {
        failed.add(root);
        Analysis analysis = workspace.analysis(root);
        failed.remove(root);
        Analysis before = reported.put(root, analysis);

        Set<Path> files = new LinkedHashSet<>(List.of(root));
        Stream.concat(Stream.ofNullable(before), Stream.of(analysis))
                .flatMap(each -> each.findings().stream())
                .forEach(finding -> workspace.pathOf(finding.span().file()).ifPresent(files::add));
        files.stream()
                .filter(file -> !roots.contains(file) || isReported(file))
                .forEach(file -> publish(file, roots));
        if (before != null && !root.equals(edited) && workspace.version(root).isPresent()) {
            onIndirectChange.run();
        }
    }

    private void publish(Path file, Set<Path> roots) {
        List<Diagnostic> diagnostics = Diagnostics.findingsIn(workspace, file, roots).stream()
                .map(finding -> Diagnostics.of(workspace, file, finding))
                .toList();
        Optional<Integer> version = workspace.version(file);
        var params = new PublishDiagnosticsParams(workspace.uri(file), diagnostics, version.orElse(null));
        PublishDiagnosticsParams last = sent.put(file, params);
        // A closed file that never had a finding needs no word.
        boolean isNews = last == null ? version.isPresent() || !diagnostics.isEmpty() : !last.equals(params);
        if (isNews) {
            client.publishDiagnostics(params);
        }
    }
}
