package org.ringsmith.eclipse.editor;

import java.util.Arrays;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextInputListener;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.reconciler.IReconcilingStrategy;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.contexts.IContextService;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.OpenDocuments;

/** Ties an editor to the server for as long as it shows a description, and switches our keys on in it. */
public final class EditorLink implements IReconciler, ITextInputListener {
    private static final String KEY_CONTEXT = RingsmithPlugin.ID + ".editorScope";

    private final OpenDocuments documents = RingsmithPlugin.server().documents();
    private @Nullable ITextViewer viewer;
    private @Nullable IDocument shown;

    @Override
    public void install(ITextViewer textViewer) {
        viewer = textViewer;
        textViewer.addTextInputListener(this);
        show(textViewer.getDocument());
        Offsets.keepFresh(textViewer);
        // The editor is still being built.
        Ui.later(() -> activateKeys(textViewer));
    }

    @Override
    public void uninstall() {
        if (viewer != null) {
            viewer.removeTextInputListener(this);
        }
        show(null);
    }

    @Override
    public void inputDocumentAboutToBeChanged(@Nullable IDocument oldInput, @Nullable IDocument newInput) {}

    @Override
    public void inputDocumentChanged(@Nullable IDocument oldInput, @Nullable IDocument newInput) {
        show(newInput);
    }

    @Override
    public @Nullable IReconcilingStrategy getReconcilingStrategy(String contentType) {
        return null;
    }

    private void show(@Nullable IDocument document) {
        if (document != null) {
            documents.open(document);
        }
        if (shown != null) {
            documents.close(shown);
        }
        shown = document;
    }

    private static void activateKeys(ITextViewer textViewer) {
        Arrays.stream(PlatformUI.getWorkbench().getWorkbenchWindows())
                .flatMap(window -> Arrays.stream(window.getPages()))
                .flatMap(page -> Arrays.stream(page.getEditorReferences()))
                .map(reference -> reference.getEditor(false))
                .filter(editor -> editor != null && textViewer.equals(editor.getAdapter(ITextViewer.class)))
                .forEach(editor ->
                        editor.getSite().getService(IContextService.class).activateContext(KEY_CONTEXT));
    }
}
