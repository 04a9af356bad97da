package org.ringsmith.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;

/**
 * The open files and those in the workspace's folders. Each is analysed with only what it imports, so files that
 * do not import each other never clash, and an edit costs only the files that depend on it.
 */
public final class Workspace {
    private final Uris uris = new Uris();
    private final Folders folders = new Folders();
    private final Texts texts = new Texts();
    private final ReadOnlyCopies copies = new ReadOnlyCopies();
    private final ImportPaths importPaths;
    private final Sources current = new Overlay(Map::of);
    /** Has a cache of its own, so that trying out a change does not evict the real texts. */
    private final Sources trials;

    private final Set<Path> inFolders = new LinkedHashSet<>();
    /** Only those that are up to date. */
    private final Map<Path, Analysis> analyses = new HashMap<>();

    /** How many files each one's last analysis held. */
    private final Map<Path, Integer> fileCounts = new HashMap<>();

    private final Map<String, Path> pathsByName = new HashMap<>();
    private final Map<String, ParsedFile> parsedByName = new HashMap<>();
    private final Map<String, Document> documentsByName = new HashMap<>();
    private Map<Path, String> trialTexts = Map.of();

    public Workspace(List<Path> importPath) {
        this.importPaths = new ImportPaths(importPath);
        this.trials = new Overlay(() -> trialTexts);
    }

    /** The workspace's texts, but for some that are replaced. */
    private final class Overlay implements Sources {
        private final Supplier<Map<Path, String>> replaced;

        Overlay(Supplier<Map<Path, String>> replaced) {
            this.replaced = replaced;
        }

        @Override
        public Optional<String> read(Path path) throws IOException {
            if (!path.toString().contains(".jar!")) {
                pathsByName.put(path.toString(), path);
            }
            String text = replaced.get().get(path);
            return text != null ? Optional.of(text) : texts.read(path);
        }

        @Override
        public Path identity(Path path) {
            return Sources.DISK.identity(path);
        }
    }

    // ---- What the client reports

    public void addFolder(String uri) {
        Uris.file(uri).ifPresent(folders::add);
        rescan();
    }

    public void removeFolder(String uri) {
        Uris.file(uri).ifPresent(folders::remove);
        rescan();
    }

    /** Replaces the import paths that folders have of their own. Jars are read again, as they may have been rebuilt. */
    public void setImportPaths(Map<Path, List<Path>> byFolder) {
        importPaths.set(byFolder);
        texts.dropSaved(path -> path.toString().contains(".jar!")).forEach(this::forget);
        checkDisk();
        analyses.clear();
    }

    public void open(String uri, int version, String text) {
        Path path = uris.adopt(uri);
        texts.open(path, new Text(text), version);
        invalidate(path);
    }

    public void change(String uri, int version, List<TextDocumentContentChangeEvent> changes) {
        Path path = uris.path(uri);
        texts.buffer(path).ifPresent(before -> {
            Text text = before;
            for (TextDocumentContentChangeEvent change : changes) {
                text = text.apply(change);
            }
            texts.open(path, text, version);
            invalidate(path);
        });
    }

    public void close(String uri) {
        Path path = uris.path(uri);
        texts.close(path);
        forget(path);
        changedOnDisk(uri);
    }

    /** A file or a folder was created, changed or deleted. */
    public void changedOnDisk(String uri) {
        Uris.file(uri).ifPresent(changed -> {
            texts.dropSaved(path -> path.startsWith(changed)).forEach(this::forget);
            List<Path> before =
                    inFolders.stream().filter(path -> path.startsWith(changed)).toList();
            before.forEach(inFolders::remove);
            before.forEach(this::invalidate);
            if (folders.covers(changed)) {
                inFolders.addAll(Folders.descriptionsIn(changed));
            }
        });
    }

    /** Notices changes to the files that were read, for clients that watch none. */
    public void checkDisk() {
        texts.dropSaved(texts::hasChangedOnDisk).forEach(this::forget);
        inFolders.removeIf(path -> !Files.exists(path));
    }

    /** Notices new files too. */
    public void rescan() {
        inFolders.clear();
        inFolders.addAll(folders.descriptions());
        checkDisk();
        analyses.keySet().retainAll(roots());
    }

    private void forget(Path path) {
        invalidate(path);
        importPaths.forget(path);
        parsedByName.remove(path.toString());
        documentsByName.remove(path.toString());
    }

    private void invalidate(Path path) {
        analyses.remove(path);
        analyses.values().removeIf(analysis -> analysis.dependencies().contains(path));
    }

    // ---- What features ask

    public List<Path> importPath(Path file) {
        return importPaths.of(file);
    }

    /** The files that get diagnostics, the open ones first. */
    public Set<Path> roots() {
        Set<Path> roots = new LinkedHashSet<>(texts.openPaths());
        roots.addAll(inFolders);
        roots.removeIf(copies::contains);
        return roots;
    }

    public Path path(String uri) {
        return uris.path(uri);
    }

    public String uri(Path path) {
        return uris.uri(path);
    }

    /** Empty unless the file is open. */
    public Optional<Integer> version(Path path) {
        return texts.version(path);
    }

    public Analysis analysis(Path root) {
        Analysis analysis = analyses.get(root);
        if (analysis == null) {
            analysis = importPaths.loader(current, root).analyze(List.of(root));
            analyses.put(root, analysis);
            parsedByName.putAll(analysis.files());
            fileCounts.put(root, analysis.files().size());
            analysis.dependencies().forEach(imported -> fileCounts.putIfAbsent(imported, 0));
        }
        return analysis;
    }

    /**
     * Analyses that between them hold every root. A file that another imports needs none of its own, so those that
     * imported the most last time are made first.
     */
    public List<Analysis> coveringAnalyses() {
        Set<Path> roots = roots();
        for (Optional<Path> next = uncovered(roots); next.isPresent(); next = uncovered(roots)) {
            analysis(next.get());
            roots.remove(next.get());
        }
        return roots().stream().flatMap(root -> finishedAnalysis(root).stream()).toList();
    }

    /** The most useful file to analyse next, of those that no root's up-to-date analysis holds. */
    public Optional<Path> uncovered(Set<Path> candidates) {
        Set<String> covered = roots().stream()
                .flatMap(root -> finishedAnalysis(root).stream())
                .flatMap(analysis -> analysis.files().keySet().stream())
                .collect(Collectors.toSet());
        return candidates.stream()
                .filter(root -> !analyses.containsKey(root) && !covered.contains(root.toString()))
                .max(Comparator.comparing(root -> fileCounts.getOrDefault(root, Integer.MAX_VALUE)));
    }

    /** The files as one description, as the command line would see them. */
    public Analysis jointAnalysis(List<Path> files) {
        return importPaths
                .loader(current, files.isEmpty() ? Path.of("") : files.getFirst())
                .analyze(files);
    }

    /** Empty if a change has outdated it. */
    public Optional<Analysis> finishedAnalysis(Path root) {
        return Optional.ofNullable(analyses.get(root));
    }

    /** What a file's analysis would be if some files held other texts. Its spans lie in those texts. */
    public Analysis analysisWith(Map<Path, String> changed, Path root) {
        trialTexts = changed;
        try {
            return importPaths.loader(trials, root).analyze(List.of(root));
        } finally {
            trialTexts = Map.of();
        }
    }

    /** Empty if the file is neither open nor readable. */
    public Optional<Document> document(Path path) {
        return analysis(path).files().containsKey(path.toString()) ? document(path.toString()) : Optional.empty();
    }

    /** The file that a span of an up-to-date analysis lies in. */
    public Optional<Document> document(Span span) {
        return document(span.file());
    }

    private Optional<Document> document(String name) {
        ParsedFile parsed = parsedByName.get(name);
        if (parsed == null) {
            return Optional.empty();
        }
        Document document = documentsByName.get(name);
        if (document == null || !document.parsed().equals(parsed)) {
            Path path = pathOf(name).orElseGet(() -> copies.of(parsed.source()));
            document = new Document(path, parsed, copies.contains(path));
            documentsByName.put(name, document);
        }
        return Optional.of(document);
    }

    /** Empty for the verbs library and files in jars. */
    public Optional<Path> pathOf(String spanFile) {
        return Optional.ofNullable(pathsByName.get(spanFile));
    }

    public Optional<Location> location(Span span) {
        return document(span).map(document -> new Location(uri(document.path()), document.range(span)));
    }
}
