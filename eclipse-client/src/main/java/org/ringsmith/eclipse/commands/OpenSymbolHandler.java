package org.ringsmith.eclipse.commands;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.editor.SymbolPopup;

/** Searches the declarations of all descriptions. */
public final class OpenSymbolHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        SymbolPopup.showWorkspace(
                HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage());
        return null;
    }
}
