package org.ringsmith.dsl;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;

/** Words for failed reads and writes. The JDK gives some failures no path, and others nothing but the path. */
public final class FileErrors {
    private FileErrors() {}

    /** The cause alone. */
    public static String reason(IOException e) {
        return switch (e) {
            case FileSystemException failure when failure.getReason() != null -> failure.getReason();
            case NoSuchFileException absent -> "no such file or folder";
            case AccessDeniedException denied -> "permission denied";
            case FileAlreadyExistsException exists -> "a file is in the way";
            case NotDirectoryException file -> "not a folder";
            default -> Objects.requireNonNullElse(e.getMessage(), e.toString());
        };
    }

    /** The path, if the failure has one, and the cause. */
    public static String message(IOException e) {
        return (e instanceof FileSystemException failure ? failure.getFile() + ": " : "") + reason(e);
    }

    /** The failure as one of the file that the user knows, whichever temporary file it befell. */
    public static FileSystemException at(Path file, IOException e) {
        FileSystemException named = new FileSystemException(file.toString(), null, reason(e));
        named.initCause(e);
        return named;
    }

    /** The failure itself if it has a path, or else as one of this file. */
    public static FileSystemException named(Path file, IOException e) {
        return e instanceof FileSystemException failure ? failure : at(file, e);
    }
}
