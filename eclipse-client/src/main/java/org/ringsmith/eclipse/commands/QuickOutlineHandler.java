package org.ringsmith.eclipse.commands;

import org.eclipse.ui.IWorkbenchPage;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.editor.SymbolPopup;

/** Lists the declarations of the editor's description. */
public final class QuickOutlineHandler extends CursorHandler {
    @Override
    void execute(Cursor cursor, IWorkbenchPage page) {
        SymbolPopup.showOutline(page, cursor);
    }
}
