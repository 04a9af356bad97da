package org.ringsmith.eclipse.editor;

import java.util.Optional;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.Positions;

/** A place in an open description. */
public record Cursor(IDocument document, TextDocumentIdentifier id, int offset, Position position) {
    public static Optional<Cursor> at(@Nullable IDocument document, int offset) {
        return document == null
                ? Optional.empty()
                : RingsmithPlugin.server()
                        .documents()
                        .identify(document)
                        .map(id -> new Cursor(document, id, offset, Positions.position(document, offset)));
    }

    /** Empty unless the part edits a description. */
    public static Optional<Cursor> in(@Nullable IWorkbenchPart part) {
        if (part instanceof ITextEditor editor
                && editor.getDocumentProvider() != null
                && editor.getSelectionProvider().getSelection() instanceof ITextSelection selection) {
            return at(Editors.document(editor), Math.max(0, selection.getOffset()));
        }
        return Optional.empty();
    }

    public IRegion wordRegion() {
        return Positions.word(document, offset);
    }

    public String word() {
        return Positions.text(document, wordRegion());
    }
}
