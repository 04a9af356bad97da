package org.ringsmith.eclipse.commands;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.Ui;

/** A command that works on the selected resource, or else on the active editor's file. */
abstract class ResourceHandler extends AbstractHandler {
    abstract void execute(IResource resource, IWorkbenchPage page);

    @Override
    public final @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchPage page = HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage();
        IResource resource =
                Adapters.adapt(HandlerUtil.getCurrentStructuredSelection(event).getFirstElement(), IResource.class);
        if (resource == null) {
            resource = Adapters.adapt(HandlerUtil.getActiveEditorInput(event), IResource.class);
        }
        if (resource == null || resource.getLocation() == null) {
            Ui.showProblem("Ringsmith", "Select or open a .wqe file of a project first.");
        } else {
            execute(resource, page);
        }
        return null;
    }
}
