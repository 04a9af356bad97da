package org.ringsmith.eclipse.commands;

import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.ui.IWorkbenchPage;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.editor.Edits;
import org.ringsmith.eclipse.server.Server;

/** Renames a declaration and its uses, in every file. */
public final class RenameHandler extends CursorHandler {
    private static final String TITLE = "Rename";

    @Override
    void execute(Cursor cursor, IWorkbenchPage page) {
        String oldName = cursor.word();
        InputDialog dialog = new InputDialog(
                page.getWorkbenchWindow().getShell(),
                TITLE,
                "New name for '" + oldName + "':",
                oldName,
                name -> name.isBlank() ? "Type a name." : null);
        if (dialog.open() != Window.OK || dialog.getValue().strip().equals(oldName)) {
            return;
        }
        Server server = RingsmithPlugin.server();
        long revision = server.revision();
        var params = new RenameParams(
                cursor.id(), cursor.position(), dialog.getValue().strip());
        Ui.whenAnswered(
                TITLE, server.request(remote -> remote.getTextDocumentService().rename(params)), edit -> {
                    if (edit == null) {
                        Ui.showProblem(TITLE, "'" + oldName + "' cannot be renamed.");
                    } else {
                        Edits.apply(TITLE + " " + oldName, edit, revision, TextFileChange.KEEP_SAVE_STATE);
                    }
                });
    }
}
