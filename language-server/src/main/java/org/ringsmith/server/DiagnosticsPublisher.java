package org.ringsmith.server;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    private final Dialect dialect;
    private final Runnable onIndirectChange;
    /** The up-to-date analyses whose findings have been sent, by their roots. */
    private final Map<Path, Analysis> reported = new HashMap<>();

    private final Map<Path, PublishDiagnosticsParams> sent = new HashMap<>();
    /** Roots whose analysis threw. They are tried again when they are edited. */
    private final Set<Path> failed = new HashSet<>();

    /** An edit is answered even if it changes no finding. */
    private final Set<Path> unanswered = new HashSet<>();

    private @Nullable Path edited;
    private boolean hasOutdatedFindings;

    /** The callback runs when an open file may have changed its meaning without being edited. */
    DiagnosticsPublisher(Workspace workspace, LanguageClient client, Dialect dialect, Runnable onIndirectChange) {
        this.workspace = workspace;
        this.client = client;
        this.dialect = dialect;
        this.onIndirectChange = onIndirectChange;
    }

    void putFirst(Path path) {
        edited = path;
        failed.remove(path);
        unanswered.add(path);
    }

    /** Eclipse drops the marks of a file that goes away, so one that is back at once needs its findings again. */
    void repeat(Path path) {
        PublishDiagnosticsParams last = sent.get(path);
        if (last != null && !last.getDiagnostics().isEmpty()) {
            unanswered.add(path);
            hasOutdatedFindings = true;
        }
    }

    /** Returns whether there was something to do. */
    boolean step() {
        Set<Path> roots = workspace.roots();
        roots.removeAll(failed);
        hasOutdatedFindings |= reported.entrySet()
                .removeIf(entry -> !roots.contains(entry.getKey())
                        || !workspace.finishedAnalysis(entry.getKey()).equals(Optional.of(entry.getValue())));
        Optional<Path> next = Optional.ofNullable(edited)
                .filter(root -> roots.contains(root) && !reported.containsKey(root))
                // A request may have had a file analysed.
                .or(() -> roots.stream()
                        .filter(root -> !reported.containsKey(root)
                                && workspace.finishedAnalysis(root).isPresent())
                        .findFirst())
                .or(() -> workspace.uncovered(roots));
        if (next.isPresent()) {
            report(next.get(), roots);
        } else if (hasOutdatedFindings) {
            // This clears the files that no analysis holds any more.
            hasOutdatedFindings = false;
            List.copyOf(sent.keySet()).forEach(file -> publish(file, roots));
        }
        return next.isPresent();
    }

    private void report(Path root, Set<Path> roots) {
        failed.add(root);
        Analysis analysis = workspace.analysis(root);
        Set<Path> files = new LinkedHashSet<>(List.of(root));
        analysis.files().keySet().forEach(name -> workspace.pathOf(name).ifPresent(files::add));
        files.forEach(file -> publish(file, roots));
        reported.put(root, analysis);
        failed.remove(root);
        if (!root.equals(edited)
                && files.stream()
                        .anyMatch(file ->
                                !file.equals(edited) && workspace.version(file).isPresent())) {
            onIndirectChange.run();
        }
    }

    private void publish(Path file, Set<Path> roots) {
        List<Diagnostic> diagnostics = Diagnostics.findingsIn(workspace, file, roots).stream()
                .map(finding -> dialect.diagnostic(Diagnostics.of(workspace, file, finding)))
                .toList();
        Optional<Integer> version = workspace.version(file);
        var params = new PublishDiagnosticsParams(workspace.uri(file), diagnostics, version.orElse(null));
        PublishDiagnosticsParams last = sent.put(file, params);
        if (last != null
                && !last.getUri().equals(params.getUri())
                && !last.getDiagnostics().isEmpty()) {
            // The client has opened the file under another spelling.
            client.publishDiagnostics(new PublishDiagnosticsParams(last.getUri(), List.of()));
        }
        // A closed file that never had a finding needs no word.
        if (unanswered.remove(file) || (last == null ? !diagnostics.isEmpty() : !last.equals(params))) {
            client.publishDiagnostics(params);
        }
    }
}
