package org.ringsmith.eclipse.server;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jdt.core.ElementChangedEvent;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IElementChangedListener;
import org.eclipse.jdt.core.IJavaElement;
import org.eclipse.jdt.core.IJavaElementDelta;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaConventions;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.JavaModelException;
import org.jspecify.annotations.Nullable;

/** All that touches the Java tools. Eclipse may lack them, so only {@link ClassPaths} calls this, after it has looked. */
final class Jdt {
    private static final String MAVEN_SOURCES = "src/main/wqe";
    private static final int CLASS_PATH_CHANGES = IJavaElementDelta.F_RESOLVED_CLASSPATH_CHANGED
            | IJavaElementDelta.F_CLASSPATH_CHANGED
            | IJavaElementDelta.F_ARCHIVE_CONTENT_CHANGED;

    private Jdt() {}

    /** Returns what stops the listening. */
    static Runnable listen(Runnable onChange) {
        IElementChangedListener listener = event -> {
            if (changesAClassPath(event.getDelta())) {
                onChange.run();
            }
        };
        JavaCore.addElementChangedListener(listener, ElementChangedEvent.POST_CHANGE);
        return () -> JavaCore.removeElementChangedListener(listener);
    }

    private static boolean changesAClassPath(IJavaElementDelta delta) {
        return (delta.getFlags() & CLASS_PATH_CHANGES) != 0
                || (delta.getElement().getElementType() < IJavaElement.PACKAGE_FRAGMENT_ROOT
                        && Arrays.stream(delta.getAffectedChildren()).anyMatch(Jdt::changesAClassPath));
    }

    /** The jars and folders that the project's main code compiles against, in their order. */
    static List<IPath> dependencies(IProject project) throws JavaModelException {
        List<IPath> found = new ArrayList<>();
        addDependencies(JavaCore.create(project), false, new HashSet<>(Set.of(project)), found);
        return found;
    }

    private static void addDependencies(
            IJavaProject project, boolean onlyExported, Set<IProject> seen, List<IPath> found)
            throws JavaModelException {
        for (IClasspathEntry entry : project.getResolvedClasspath(true)) {
            if (entry.isTest() || (onlyExported && !entry.isExported())) {
                continue;
            }
            IResource member = root().findMember(entry.getPath());
            if (entry.getEntryKind() == IClasspathEntry.CPE_LIBRARY) {
                add(member == null ? entry.getPath() : member.getLocation(), found);
            } else if (entry.getEntryKind() == IClasspathEntry.CPE_PROJECT
                    && member instanceof IProject other
                    && JavaCore.create(other).exists()
                    && seen.add(other)) {
                addOwnFolders(JavaCore.create(other), found);
                addDependencies(JavaCore.create(other), true, seen, found);
            }
        }
    }

    /** The sources come before the build's copies of them, so that unsaved text counts and F3 opens the original. */
    private static void addOwnFolders(IJavaProject project, List<IPath> found) throws JavaModelException {
        add(project.getProject().getFolder(MAVEN_SOURCES).getLocation(), found);
        List<IPath> folders = new ArrayList<>();
        for (IClasspathEntry entry : project.getRawClasspath()) {
            if (entry.getEntryKind() == IClasspathEntry.CPE_SOURCE && !entry.isTest()) {
                folders.add(entry.getPath());
            }
        }
        folders.add(project.getOutputLocation());
        for (IPath folder : folders) {
            IResource resource = folder.segmentCount() == 1 ? project.getProject() : root().getFolder(folder);
            add(resource.getLocation(), found);
        }
    }

    private static void add(@Nullable IPath location, List<IPath> found) {
        if (location != null) {
            found.add(location);
        }
    }

    /** Does nothing if the folder is, or lies in, a source folder already. */
    static void addSourceFolder(IFolder folder) throws JavaModelException {
        IJavaProject project = JavaCore.create(folder.getProject());
        IClasspathEntry[] before = project.getRawClasspath();
        IClasspathEntry[] after = Arrays.copyOf(before, before.length + 1);
        after[before.length] = JavaCore.newSourceEntry(folder.getFullPath());
        if (JavaConventions.validateClasspath(project, after, project.getOutputLocation())
                .isOK()) {
            project.setRawClasspath(after, null);
        }
    }

    private static IWorkspaceRoot root() {
        return ResourcesPlugin.getWorkspace().getRoot();
    }
}
