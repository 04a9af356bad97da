package org.ringsmith.eclipse.project;

import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.jspecify.annotations.Nullable;

/** A folder in a project that Java is generated into. */
public final class OutputFolder {
    public static final String DEFAULT = "src-gen";

    private OutputFolder() {}

    /** Null if the name will do. */
    public static @Nullable String problemWith(String name) {
        IPath path = IPath.fromOSString(name.strip());
        boolean isInProject = path.segmentCount() > 0
                && !path.isAbsolute()
                && path.getDevice() == null
                && !path.segment(0).equals("..");
        return isInProject ? null : "Name a folder inside the project.";
    }

    /** Shows Eclipse what the server wrote, which may include the folders on the way. */
    public static void refresh(IFolder folder, IProgressMonitor monitor) throws CoreException {
        IFolder outermost = folder;
        while (outermost.getParent() instanceof IFolder parent && !parent.exists()) {
            outermost = parent;
        }
        outermost.refreshLocal(IResource.DEPTH_INFINITE, monitor);
    }
}
