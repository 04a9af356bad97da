package org.ringsmith.eclipse.commands;

import org.eclipse.jface.text.BadLocationException;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.text.edits.MalformedTreeException;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.texteditor.ITextEditorExtension2;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.editor.Edits;
import org.ringsmith.eclipse.server.Server;

/** Formats the whole description. */
public final class FormatHandler extends CursorHandler {
    private static final String TITLE = "Format";

    @Override
    void execute(Cursor cursor, IWorkbenchPage page) {
        if (page.getActiveEditor() instanceof ITextEditorExtension2 editor && !editor.validateEditorInputState()) {
            return;
        }
        Server server = RingsmithPlugin.server();
        long revision = server.revision();
        var params = new DocumentFormattingParams(cursor.id(), new FormattingOptions(2, true));
        Ui.whenAnswered(
                TITLE, server.request(remote -> remote.getTextDocumentService().formatting(params)), edits -> {
                    if (revision != server.revision()) {
                        Ui.showStatus(page, "Not formatted: the text changed in the meantime");
                    } else if (edits != null) {
                        try {
                            Edits.apply(cursor.document(), edits);
                        } catch (BadLocationException | MalformedTreeException e) {
                            Ui.showProblem(TITLE, Ui.messageOf(e));
                        }
                    }
                });
    }
}
