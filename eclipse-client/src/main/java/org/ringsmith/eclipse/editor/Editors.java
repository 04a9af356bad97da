package org.ringsmith.eclipse.editor;

import java.net.URI;
import java.util.Optional;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Uris;

/** Opens editors at the server's locations. */
public final class Editors {
    private Editors() {}

    public static IDocument document(ITextEditor editor) {
        return editor.getDocumentProvider().getDocument(editor.getEditorInput());
    }

    public static IWorkbenchPage activePage() {
        return PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage();
    }

    public static void reveal(IWorkbenchPage page, Location location) {
        try {
            Optional<IFile> file = Uris.file(location.getUri());
            IEditorPart opened = file.isPresent()
                    ? IDE.openEditor(page, file.get())
                    : IDE.openEditorOnFileStore(page, EFS.getLocalFileSystem().getStore(URI.create(location.getUri())));
            if (opened instanceof ITextEditor editor) {
                select(editor, location.getRange());
            }
        } catch (PartInitException e) {
            Ui.showProblem("Open " + location.getUri(), Ui.messageOf(e));
        }
    }

    static void select(ITextEditor editor, Range range) {
        IRegion region = Positions.region(document(editor), range);
        editor.selectAndReveal(region.getOffset(), region.getLength());
    }
}
