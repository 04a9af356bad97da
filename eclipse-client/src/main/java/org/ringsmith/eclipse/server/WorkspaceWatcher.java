package org.ringsmith.eclipse.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.WorkspaceFolder;

/** Finds the descriptions in the workspace, and reports changes to their files. */
public final class WorkspaceWatcher implements IResourceChangeListener {
    private static final String EXTENSION = ".wqe";

    private final Consumer<List<FileEvent>> onChange;
    private final Set<IProject> projects = ConcurrentHashMap.newKeySet();
    // A deleted project no longer knows where its files were.
    private final Map<IResource, String> uris = new ConcurrentHashMap<>();

    WorkspaceWatcher(Consumer<List<FileEvent>> onChange) {
        this.onChange = onChange;
    }

    /** The local descriptions in a container, without the copies that a build has made. */
    public static List<IFile> descriptionsIn(IContainer container) {
        List<IFile> found = new ArrayList<>();
        try {
            container.accept(
                    proxy -> {
                        if (proxy.isDerived() || !proxy.isAccessible()) {
                            return false;
                        }
                        if (proxy.getName().endsWith(EXTENSION)
                                && proxy.requestResource() instanceof IFile file
                                && file.getLocation() != null) {
                            found.add(file);
                        }
                        return true;
                    },
                    IResource.NONE);
        } catch (CoreException closedMeanwhile) {
            return List.of();
        }
        return found;
    }

    public static List<String> urisIn(IProject project) {
        return descriptionsIn(project).stream()
                .map(file -> Uris.of(file.getLocationURI()))
                .toList();
    }

    void start() {
        ResourcesPlugin.getWorkspace().addResourceChangeListener(this, IResourceChangeEvent.POST_CHANGE);
        descriptionsIn(ResourcesPlugin.getWorkspace().getRoot()).forEach(this::remember);
    }

    void stop() {
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(this);
    }

    Set<IProject> projects() {
        projects.removeIf(project -> !project.isAccessible() || project.getLocation() == null);
        return Set.copyOf(projects);
    }

    /** Only projects with descriptions, which spares the server a search of all the others. */
    Set<WorkspaceFolder> folders() {
        return projects().stream()
                .map(project -> new WorkspaceFolder(Uris.of(project.getLocationURI()), project.getName()))
                .collect(Collectors.toSet());
    }

    private String remember(IResource file) {
        String uri = Uris.of(file.getLocationURI());
        projects.add(file.getProject());
        uris.put(file, uri);
        return uri;
    }

    @Override
    public void resourceChanged(IResourceChangeEvent event) {
        List<FileEvent> events = new ArrayList<>();
        collect(event.getDelta(), events);
        if (!events.isEmpty()) {
            onChange.accept(events);
        }
    }

    private void collect(IResourceDelta delta, List<FileEvent> events) {
        for (IResourceDelta child : delta.getAffectedChildren()) {
            collect(child, events);
        }
        if (!(delta.getResource() instanceof IFile file) || !file.getName().endsWith(EXTENSION)) {
            return;
        }
        if (delta.getKind() == IResourceDelta.REMOVED) {
            String uri = uris.remove(file);
            if (uri != null) {
                events.add(new FileEvent(uri, FileChangeType.Deleted));
            }
        } else if (file.getLocation() != null && !file.isDerived(IResource.CHECK_ANCESTORS)) {
            if (delta.getKind() == IResourceDelta.ADDED) {
                events.add(new FileEvent(remember(file), FileChangeType.Created));
            } else if ((delta.getFlags() & IResourceDelta.CONTENT) != 0) {
                events.add(new FileEvent(remember(file), FileChangeType.Changed));
            }
        }
    }
}
