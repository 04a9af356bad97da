package org.ringsmith.eclipse.server;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.filesystem.IFileStore;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/** The descriptions that are open in editors, with a copy of their text that any thread may read. */
public final class OpenDocuments implements IDocumentListener {
    private record Entry(String uri, String text, int editors) {}

    private final Map<IDocument, Entry> entries = new ConcurrentHashMap<>();
    private final Runnable onChange;

    OpenDocuments(Runnable onChange) {
        this.onChange = onChange;
    }

    /** Call once for each editor. Text that is no local file, such as an old revision, is left out. */
    public void open(IDocument document) {
        ITextFileBuffer buffer = FileBuffers.getTextFileBufferManager().getTextFileBuffer(document);
        IFileStore store = buffer == null ? null : buffer.getFileStore();
        if (store == null || !EFS.SCHEME_FILE.equals(store.toURI().getScheme())) {
            return;
        }
        entries.merge(
                document,
                new Entry(Uris.of(store.toURI()), document.get(), 1),
                (known, again) -> new Entry(known.uri(), known.text(), known.editors() + 1));
        document.addDocumentListener(this);
        onChange.run();
    }

    public void close(IDocument document) {
        Entry entry = entries.get(document);
        if (entry == null) {
            return;
        }
        if (entry.editors() > 1) {
            entries.put(document, new Entry(entry.uri(), entry.text(), entry.editors() - 1));
        } else {
            entries.remove(document);
            document.removeDocumentListener(this);
            onChange.run();
        }
    }

    public Optional<TextDocumentIdentifier> identify(@Nullable IDocument document) {
        return Optional.ofNullable(document).map(entries::get).map(entry -> new TextDocumentIdentifier(entry.uri()));
    }

    public Optional<IDocument> find(String uri) {
        String wanted = Uris.of(URI.create(uri));
        return entries.entrySet().stream()
                .filter(entry -> entry.getValue().uri().equals(wanted))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A private copy of the editor's text, or else of the file's. */
    public IDocument snapshot(IFile file) throws CoreException {
        String text = texts().get(Uris.of(file.getLocationURI()));
        if (text != null) {
            return new Document(text);
        }
        try (InputStream in = file.getContents(true)) {
            String saved = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return new Document(saved.startsWith("\uFEFF") ? saved.substring(1) : saved);
        } catch (IOException e) {
            throw new CoreException(Status.error("Cannot read " + file.getFullPath(), e));
        }
    }

    Map<String, String> texts() {
        Map<String, String> texts = new HashMap<>();
        entries.values().forEach(entry -> texts.put(entry.uri(), entry.text()));
        return texts;
    }

    @Override
    public void documentAboutToBeChanged(DocumentEvent event) {}

    @Override
    public void documentChanged(DocumentEvent event) {
        entries.computeIfPresent(
                event.getDocument(), (document, entry) -> new Entry(entry.uri(), document.get(), entry.editors()));
        onChange.run();
    }
}
