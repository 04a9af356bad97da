package org.ringsmith.eclipse.commands;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.IWorkbenchPage;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.project.OutputFolder;
import org.ringsmith.eclipse.server.RingsmithServer.GenerateParams;
import org.ringsmith.eclipse.server.Uris;
import org.ringsmith.eclipse.server.WorkspaceWatcher;

/** Generates Java for all descriptions of a project, into a folder that it remembers. */
public final class GenerateHandler extends ResourceHandler {
    private static final String TITLE = "Generate Java";
    private static final QualifiedName OUTPUT_FOLDER = new QualifiedName(RingsmithPlugin.ID, "outputFolder");

    @Override
    void execute(IResource resource, IWorkbenchPage page) {
        IProject project = resource.getProject();
        List<String> uris = WorkspaceWatcher.urisIn(project);
        if (uris.isEmpty()) {
            Ui.showProblem(TITLE, "The project '" + project.getName() + "' has no .wqe files.");
            return;
        }
        try {
            askForFolder(project, page).ifPresent(folder -> generate(uris, folder, page));
        } catch (CoreException e) {
            Ui.showProblem(TITLE, Ui.messageOf(e));
        }
    }

    private static Optional<IFolder> askForFolder(IProject project, IWorkbenchPage page) throws CoreException {
        InputDialog dialog = new InputDialog(
                page.getWorkbenchWindow().getShell(),
                TITLE,
                "Output folder in '" + project.getName() + "':",
                Objects.requireNonNullElse(project.getPersistentProperty(OUTPUT_FOLDER), OutputFolder.DEFAULT),
                OutputFolder::problemWith);
        if (dialog.open() != Window.OK) {
            return Optional.empty();
        }
        project.setPersistentProperty(OUTPUT_FOLDER, dialog.getValue().strip());
        return Optional.of(project.getFolder(dialog.getValue().strip()));
    }

    private static void generate(List<String> uris, IFolder folder, IWorkbenchPage page) {
        var params = new GenerateParams(uris, Uris.of(folder.getLocationURI()));
        Ui.whenAnswered(TITLE, RingsmithPlugin.server().request(remote -> remote.generate(params)), generated -> {
            if (generated.error() != null) {
                Ui.showProblem(TITLE, generated.error());
                return;
            }
            Job.create("Refresh " + folder.getName(), (ICoreRunnable) monitor -> OutputFolder.refresh(folder, monitor))
                    .schedule();
            Ui.showStatus(
                    page,
                    "Generated " + generated.files().size() + " files in "
                            + folder.getFullPath().makeRelative());
        });
    }
}
