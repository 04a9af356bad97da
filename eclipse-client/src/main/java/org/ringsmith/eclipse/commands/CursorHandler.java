package org.ringsmith.eclipse.commands;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.editor.Cursor;

/** A command that works at the cursor of a description's editor. */
abstract class CursorHandler extends AbstractHandler {
    abstract void execute(Cursor cursor, IWorkbenchPage page);

    @Override
    public final @Nullable Object execute(ExecutionEvent event) {
        IEditorPart editor = HandlerUtil.getActiveEditor(event);
        Cursor.in(editor).ifPresent(cursor -> execute(cursor, editor.getSite().getPage()));
        return null;
    }
}
