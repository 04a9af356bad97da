package org.ringsmith.eclipse.project;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.core.resources.ICommand;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.ClassPaths;
import org.ringsmith.eclipse.server.ClassPaths.ClassPath;
import org.ringsmith.eclipse.server.RingsmithServer.GenerateParams;
import org.ringsmith.eclipse.server.RingsmithServer.Generated;
import org.ringsmith.eclipse.server.Server;
import org.ringsmith.eclipse.server.Uris;
import org.ringsmith.eclipse.server.WorkspaceWatcher;

/** Generates a project's Java whenever Eclipse builds it, which by default is on each save. */
public final class Builder extends IncrementalProjectBuilder {
    private static final String ID = RingsmithPlugin.ID + ".builder";
    private static final String MARKER = RingsmithPlugin.ID + ".buildProblem";
    private static final String OUTPUT_FOLDER = "outputFolder";

    private record Settings(String folder, Optional<ClassPath> classPath) {}

    /** Those of the last build, if it succeeded. */
    private @Nullable Settings built;

    /** Empty unless the project has opted in. */
    static Optional<String> outputFolderOf(IProject project) throws CoreException {
        return Arrays.stream(project.getDescription().getBuildSpec())
                .filter(command -> command.getBuilderName().equals(ID))
                .map(command -> command.getArguments().getOrDefault(OUTPUT_FOLDER, OutputFolder.DEFAULT))
                .findFirst();
    }

    /** Opts in or out. The choice lies in {@code .project}, which a team can share. */
    static void configure(IProject project, Optional<String> folder) throws CoreException {
        IProjectDescription description = project.getDescription();
        List<ICommand> commands = new ArrayList<>(List.of(description.getBuildSpec()));
        commands.removeIf(command -> command.getBuilderName().equals(ID));
        if (folder.isPresent()) {
            ICommand command = description.newCommand();
            command.setBuilderName(ID);
            command.setArguments(Map.of(OUTPUT_FOLDER, folder.get()));
            // The Java compiler must find the new files in the same build.
            commands.add(0, command);
        }
        description.setBuildSpec(commands.toArray(ICommand[]::new));
        project.setDescription(description, null);
        project.deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
        if (folder.isPresent()) {
            IFolder output = project.getFolder(folder.get());
            create(output);
            ClassPaths.addSourceFolder(output);
        }
    }

    private static void create(IFolder folder) throws CoreException {
        if (!folder.exists()) {
            if (folder.getParent() instanceof IFolder parent) {
                create(parent);
            }
            folder.create(true, true, null);
        }
    }

    @Override
    protected IProject[] build(int kind, @Nullable Map<String, String> arguments, IProgressMonitor monitor)
            throws CoreException {
        Server server = RingsmithPlugin.server();
        var settings = new Settings(
                outputFolderOf(getProject()).orElse(OutputFolder.DEFAULT).strip(),
                server.classPaths().read(getProject()));
        if (kind == FULL_BUILD || !settings.equals(built) || hasChangedDescriptions(server.projects())) {
            built = null;
            String misnamed = OutputFolder.problemWith(settings.folder());
            if (misnamed == null) {
                generate(settings, monitor);
            } else {
                mark("Java cannot be generated into '" + settings.folder() + "'. " + misnamed);
            }
        }
        // An import may lead into any of these.
        return server.projects().toArray(IProject[]::new);
    }

    private boolean hasChangedDescriptions(Set<IProject> others) {
        return Stream.concat(Stream.of(getProject()), others.stream())
                .map(this::getDelta)
                .anyMatch(delta -> delta == null || changesADescription(delta));
    }

    private static boolean changesADescription(IResourceDelta delta) {
        if (delta.getResource() instanceof IFile file) {
            return "wqe".equals(file.getFileExtension())
                    && (delta.getKind() != IResourceDelta.CHANGED || (delta.getFlags() & IResourceDelta.CONTENT) != 0);
        }
        return !delta.getResource().isDerived()
                && Arrays.stream(delta.getAffectedChildren()).anyMatch(Builder::changesADescription);
    }

    private void generate(Settings settings, IProgressMonitor monitor) throws CoreException {
        IFolder folder = getProject().getFolder(settings.folder());
        var params = new GenerateParams(WorkspaceWatcher.urisIn(getProject()), Uris.of(folder.getLocationURI()));
        CompletableFuture<Generated> answer = RingsmithPlugin.server()
                .request(remote -> remote.build(params))
                .exceptionally(failure -> new Generated(List.of(), Ui.messageOf(failure)));
        if (!Ui.awaitInJob("Generate Java", answer, monitor, generated -> Status.OK_STATUS)
                .isOK()) {
            throw new OperationCanceledException();
        }
        String error = answer.join().error();
        if (error == null) {
            getProject().deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
            OutputFolder.refresh(folder, monitor);
            built = settings;
        } else {
            mark("The Java in " + settings.folder() + " is out of date: " + error.replace('\n', ' '));
        }
    }

    private void mark(String message) throws CoreException {
        getProject().deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
        getProject().createMarker(MARKER, Map.of(IMarker.MESSAGE, message, IMarker.SEVERITY, IMarker.SEVERITY_ERROR));
    }
}
