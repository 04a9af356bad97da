package org.ringsmith.eclipse.commands;

import java.net.URI;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Editors;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.RingsmithServer.JavaPlaceParams;

/** Goes from the Java at the cursor to the declaration that it is generated from. */
public final class OpenDescriptionHandler extends AbstractHandler {
    private static final String TITLE = "Open Description";

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        ITextEditor editor = Adapters.adapt(HandlerUtil.getActiveEditor(event), ITextEditor.class);
        if (editor == null || !(editor.getSelectionProvider().getSelection() instanceof ITextSelection selection)) {
            Ui.showProblem(TITLE, "Open a Java file first.");
            return null;
        }
        IDocument java = Editors.document(editor);
        URI file = editor.getEditorInput() instanceof IURIEditorInput input ? input.getURI() : null;
        var params = new JavaPlaceParams(
                file == null ? null : file.toString(),
                java.get(),
                Positions.position(java, Math.max(0, selection.getOffset())));
        IWorkbenchPage page = editor.getSite().getPage();
        Ui.whenAnswered(TITLE, RingsmithPlugin.server().request(remote -> remote.javaDeclaration(params)), found -> {
            if (found.error() == null) {
                Editors.reveal(page, found.location());
            } else {
                Ui.showProblem(TITLE, found.error());
            }
        });
        return null;
    }
}
