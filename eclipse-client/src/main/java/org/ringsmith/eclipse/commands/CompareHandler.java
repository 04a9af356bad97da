package org.ringsmith.eclipse.commands;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.RingsmithServer.DiffParams;
import org.ringsmith.eclipse.server.Uris;
import org.ringsmith.eclipse.server.WorkspaceWatcher;
import org.ringsmith.eclipse.views.ComparisonView;

/** Compares a description's layouts with an older version. */
public abstract class CompareHandler extends ResourceHandler {
    private static final String TITLE = "Compare Layouts";

    abstract void compare(IFile file, IWorkbenchPage page);

    @Override
    final void execute(IResource resource, IWorkbenchPage page) {
        if (resource instanceof IFile file && "wqe".equals(file.getFileExtension())) {
            compare(file, page);
        } else {
            Ui.showProblem(TITLE, "Select or open a .wqe file first.");
        }
    }

    /** The older version is git's HEAD. */
    public static final class WithHead extends CompareHandler {
        @Override
        void compare(IFile file, IWorkbenchPage page) {
            show(file.getName() + " against HEAD", new DiffParams(identify(file), null, "HEAD"), page);
        }
    }

    /** The older version is another file of the workspace. */
    public static final class WithFile extends CompareHandler {
        @Override
        void compare(IFile file, IWorkbenchPage page) {
            var dialog = new ElementListSelectionDialog(
                    page.getWorkbenchWindow().getShell(),
                    LabelProvider.createTextProvider(other -> ((IFile) other).getName() + " - "
                            + ((IFile) other).getParent().getFullPath().makeRelative()));
            dialog.setTitle(TITLE);
            dialog.setMessage("The older version of " + file.getName() + ":");
            dialog.setEmptyListMessage("The workspace has no other .wqe file.");
            dialog.setHelpAvailable(false);
            dialog.setElements(
                    WorkspaceWatcher.descriptionsIn(file.getWorkspace().getRoot()).stream()
                            .filter(other -> !other.equals(file))
                            .toArray());
            if (dialog.open() == Window.OK && dialog.getFirstResult() instanceof IFile older) {
                show(
                        file.getName() + " against " + older.getFullPath().makeRelative(),
                        new DiffParams(identify(file), identify(older).getUri(), null),
                        page);
            }
        }
    }

    private static TextDocumentIdentifier identify(IFile file) {
        return new TextDocumentIdentifier(Uris.of(file.getLocationURI()));
    }

    private static void show(String subject, DiffParams params, IWorkbenchPage page) {
        Ui.whenAnswered(TITLE, RingsmithPlugin.server().request(remote -> remote.diff(params)), comparison -> {
            if (comparison.error() != null) {
                Ui.showProblem(TITLE, comparison.error());
                return;
            }
            try {
                ((ComparisonView) page.showView(ComparisonView.ID)).show(subject, comparison);
            } catch (PartInitException e) {
                Ui.showProblem(TITLE, Ui.messageOf(e));
            }
        });
    }
}
