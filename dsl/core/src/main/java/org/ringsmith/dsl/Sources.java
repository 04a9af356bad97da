package org.ringsmith.dsl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where the text of files comes from: the disk, an editor's buffers, a git revision. */
@FunctionalInterface
public interface Sources {
    /** Reads files, and entries of jars by paths such as {@code lib.jar!/META-INF/ringsmith/a.wqe}. */
    Sources DISK = new Sources() {
        @Override
        public Optional<String> read(Path file) throws IOException {
            return DiskSources.read(file);
        }

        @Override
        public Path identity(Path file) {
            try {
                return file.toRealPath();
            } catch (IOException absent) {
                return Sources.super.identity(file);
            }
        }
    };

    /** Empty if there is no such file. */
    Optional<String> read(Path file) throws IOException;

    /** The same for all paths that lead to one file, so that it is loaded once. */
    default Path identity(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
