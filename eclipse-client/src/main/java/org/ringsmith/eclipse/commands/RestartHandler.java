package org.ringsmith.eclipse.commands;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;

/** Starts the server afresh, also after it was given up. */
public final class RestartHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        RingsmithPlugin.server().restart();
        return null;
    }
}
