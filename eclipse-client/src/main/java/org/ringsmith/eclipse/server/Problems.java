package org.ringsmith.eclipse.server;

import com.google.gson.Gson;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;

/** Shows the server's diagnostics: as markers, or as annotations in a file from outside the workspace. */
public final class Problems {
    private static final String MARKER = RingsmithPlugin.ID + ".problem";
    private static final String CODE = "code";
    private static final String DIAGNOSTIC = "diagnostic";
    private static final Gson JSON = new MessageJsonHandler(Map.of()).getGson();

    private final OpenDocuments documents;
    private final Map<String, List<Diagnostic>> waiting = new ConcurrentHashMap<>();
    private final Set<String> marked = ConcurrentHashMap.newKeySet();
    private final Map<IAnnotationModel, Annotation[]> annotations = new WeakHashMap<>();
    private final Job job = Job.createSystem("Update Ringsmith problems", (ICoreRunnable) monitor ->
            ResourcesPlugin.getWorkspace().run(batch -> showWaiting(), null, IWorkspace.AVOID_UPDATE, monitor));

    Problems(OpenDocuments documents) {
        this.documents = documents;
    }

    /** The diagnostic that a marker stands for, as the server sent it. */
    public static Optional<Diagnostic> diagnosticOf(IMarker marker) {
        return Optional.ofNullable(marker.getAttribute(DIAGNOSTIC, null))
                .map(json -> JSON.fromJson(json, Diagnostic.class));
    }

    void publish(String uri, List<Diagnostic> diagnostics) {
        if (uri.startsWith("file:")) {
            String key = Uris.of(URI.create(uri));
            marked.add(key);
            waiting.put(key, diagnostics);
            job.schedule();
        }
    }

    void clear() {
        marked.forEach(uri -> waiting.put(uri, List.of()));
        job.schedule();
    }

    void stop() {
        job.cancel();
    }

    private void showWaiting() {
        for (String uri : List.copyOf(waiting.keySet())) {
            List<Diagnostic> diagnostics = Objects.requireNonNull(waiting.remove(uri));
            List<IFile> files = Uris.files(uri);
            if (files.isEmpty()) {
                Ui.later(() -> documents.find(uri).ifPresent(document -> annotate(document, diagnostics)));
            }
            for (IFile file : files) {
                try {
                    mark(file, file.isDerived(IResource.CHECK_ANCESTORS) ? List.of() : diagnostics);
                } catch (CoreException e) {
                    if (file.exists()) {
                        RingsmithPlugin.warn("Cannot mark the problems of " + file.getFullPath(), e);
                    }
                }
            }
        }
    }

    private void mark(IFile file, List<Diagnostic> diagnostics) throws CoreException {
        file.deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
        if (diagnostics.isEmpty()) {
            return;
        }
        IDocument text = documents.snapshot(file);
        for (Diagnostic diagnostic : diagnostics) {
            IRegion region = Positions.region(text, diagnostic.getRange());
            file.createMarker(
                    MARKER,
                    Map.of(
                            IMarker.MESSAGE,
                            message(diagnostic),
                            IMarker.SEVERITY,
                            severity(diagnostic),
                            IMarker.LINE_NUMBER,
                            diagnostic.getRange().getStart().getLine() + 1,
                            IMarker.CHAR_START,
                            region.getOffset(),
                            IMarker.CHAR_END,
                            region.getOffset() + region.getLength(),
                            CODE,
                            code(diagnostic),
                            DIAGNOSTIC,
                            JSON.toJson(diagnostic)));
        }
    }

    private void annotate(IDocument document, List<Diagnostic> diagnostics) {
        IAnnotationModel model = FileBuffers.getTextFileBufferManager()
                .getTextFileBuffer(document)
                .getAnnotationModel();
        if (model instanceof IAnnotationModelExtension replaceable) {
            Map<Annotation, org.eclipse.jface.text.Position> added = new HashMap<>();
            for (Diagnostic diagnostic : diagnostics) {
                IRegion region = Positions.region(document, diagnostic.getRange());
                String type = severity(diagnostic) == IMarker.SEVERITY_ERROR ? "error" : "warning";
                added.put(
                        new Annotation("org.eclipse.ui.workbench.texteditor." + type, false, message(diagnostic)),
                        new org.eclipse.jface.text.Position(region.getOffset(), region.getLength()));
            }
            replaceable.replaceAnnotations(annotations.put(model, added.keySet().toArray(Annotation[]::new)), added);
        }
    }

    private static String message(Diagnostic diagnostic) {
        String text = diagnostic.getMessage().map(plain -> plain, MarkupContent::getValue);
        String label = code(diagnostic).isEmpty() ? "" : " [" + code(diagnostic) + "]";
        // The Problems view shows one line.
        return text.lines().findFirst().orElse("")
                + label
                + text.lines().skip(1).map(line -> " " + line).collect(Collectors.joining());
    }

    private static String code(Diagnostic diagnostic) {
        return diagnostic.getCode() == null ? "" : diagnostic.getCode().get().toString();
    }

    private static int severity(Diagnostic diagnostic) {
        return switch (Objects.requireNonNullElse(diagnostic.getSeverity(), DiagnosticSeverity.Error)) {
            case Error -> IMarker.SEVERITY_ERROR;
            case Warning -> IMarker.SEVERITY_WARNING;
            case Information, Hint -> IMarker.SEVERITY_INFO;
        };
    }
}
