package org.ringsmith.eclipse.server;

import java.io.File;
import java.net.URI;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.ResourcesPlugin;

/** Converts between Eclipse's locations and the protocol's URIs. */
public final class Uris {
    private Uris() {}

    /** One spelling for each file: Eclipse writes {@code file:/a}, others {@code file:///a}. */
    public static String of(URI location) {
        return new File(location).toPath().toUri().toString();
    }

    /** The workspace's files at a URI. Nested projects and links give several. */
    public static List<IFile> files(String uri) {
        URI location = new File(URI.create(uri)).toURI();
        return Arrays.stream(ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(location))
                .filter(IFile::exists)
                .sorted(Comparator.comparingInt(file -> file.getFullPath().segmentCount()))
                .toList();
    }

    /** The workspace's file at a URI, in the innermost project. */
    public static Optional<IFile> file(String uri) {
        return files(uri).stream().findFirst();
    }
}
