package org.ringsmith.eclipse.server;

import java.io.File;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** The class path of each Java project that has descriptions, on which the server looks for their imports. */
public final class ClassPaths implements IResourceChangeListener {
    private static final String JDT = "org.eclipse.jdt.core";
    private static final String JAVA_NATURE = JDT + ".javanature";

    /** The stamps tell a rebuilt jar from the one before it. */
    public record ClassPath(String folder, List<String> entries, List<Long> stamps) {}

    private final Map<IProject, ClassPath> known = new ConcurrentHashMap<>();
    private final Runnable onChange;
    private final Job job;
    private @Nullable Runnable stopListening;

    ClassPaths(Supplier<Set<IProject>> projects, Runnable onChange) {
        this.onChange = onChange;
        // Resolving a class path may have to wait for m2e.
        job = Job.createSystem("Read class paths for Ringsmith", (ICoreRunnable) monitor -> {
            Set<IProject> all = new HashSet<>(known.keySet());
            all.addAll(projects.get());
            all.forEach(this::read);
        });
    }

    void start() {
        ResourcesPlugin.getWorkspace().addResourceChangeListener(this, IResourceChangeEvent.POST_CHANGE);
        readSoon();
    }

    synchronized void stop() {
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(this);
        job.cancel();
        if (stopListening != null) {
            stopListening.run();
        }
    }

    void readSoon() {
        job.schedule();
    }

    Set<ClassPath> all() {
        return Set.copyOf(known.values());
    }

    /** Reads a project's class path now, so that the next request goes by it. Empty unless it is a Java project. */
    public Optional<ClassPath> read(IProject project) {
        Optional<ClassPath> path = resolve(project);
        ClassPath before = path.isPresent() ? known.put(project, path.get()) : known.remove(project);
        if (!path.equals(Optional.ofNullable(before))) {
            onChange.run();
        }
        return path;
    }

    private Optional<ClassPath> resolve(IProject project) {
        try {
            if (!isJava(project)) {
                return Optional.empty();
            }
            listen();
            List<File> entries =
                    Jdt.dependencies(project).stream().map(IPath::toFile).toList();
            return Optional.of(new ClassPath(
                    Uris.of(project.getLocationURI()),
                    entries.stream().map(entry -> Uris.of(entry.toURI())).toList(),
                    entries.stream()
                            .filter(File::isFile)
                            .map(File::lastModified)
                            .toList()));
        } catch (CoreException closedMeanwhile) {
            return Optional.empty();
        }
    }

    private synchronized void listen() {
        if (stopListening == null) {
            stopListening = Jdt.listen(this::readSoon);
        }
    }

    /** Lets a Java project compile what is generated into the folder. */
    public static void addSourceFolder(IFolder folder) throws CoreException {
        if (isJava(folder.getProject())) {
            Jdt.addSourceFolder(folder);
        }
    }

    private static boolean isJava(IProject project) throws CoreException {
        Bundle jdt = Platform.getBundle(JDT);
        return jdt != null && project.isAccessible() && project.getLocation() != null && project.hasNature(JAVA_NATURE);
    }

    /** A project may become a Java project after its descriptions have been seen. */
    @Override
    public void resourceChanged(IResourceChangeEvent event) {
        if (Arrays.stream(event.getDelta().getAffectedChildren())
                .anyMatch(project -> (project.getFlags() & (IResourceDelta.DESCRIPTION | IResourceDelta.OPEN)) != 0)) {
            readSoon();
        }
    }
}
