package org.ringsmith.examples.uring;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;
import org.ringsmith.examples.uring.Transfer.OpenFile;

/** Copies a file to a new one, which gets its name only when it is whole. */
final class FileCopy {
    private static final int PERMISSION_BITS = 0x1ff;

    private FileCopy() {}

    /** Returns the number of bytes. The ring is as {@link Transfer} needs it. */
    static long copy(Ring ring, Path from, Path to) throws IOException {
        // Opening a pipe would wait for its writer.
        if (Files.exists(from) && !Files.isRegularFile(from)) {
            throw new IOException(from + " is not a regular file");
        }
        int source = Libc.openToRead(from);
        if (source < 0) {
            throw new IOException("cannot read " + from + ": " + Libc.describe(source));
        }
        try {
            if (Files.exists(to, LinkOption.NOFOLLOW_LINKS)) {
                throw exists(to);
            }
            int mode = (int) Files.getAttribute(from, "unix:mode") & PERMISSION_BITS;
            return write(ring, new OpenFile(source, from.toString()), to, mode);
        } finally {
            Libc.close(source);
        }
    }

    private static long write(Ring ring, OpenFile source, Path to, int mode) throws IOException {
        Path part = to.resolveSibling(".copy-" + UUID.randomUUID());
        // For an interrupt from the terminal, which runs no finally block.
        part.toFile().deleteOnExit();
        int target = Libc.create(part, mode);
        if (target < 0) {
            throw new IOException("cannot write " + to + ": " + Libc.describe(target));
        }
        try {
            long bytes = new Transfer(ring, source, new OpenFile(target, to.toString())).run();
            name(part, to);
            return bytes;
        } finally {
            Libc.close(target);
            Files.deleteIfExists(part);
        }
    }

    /** A link, unlike a rename, cannot replace a file that has appeared meanwhile. */
    static void name(Path part, Path to) throws IOException {
        try {
            Files.createLink(to, part);
        } catch (FileAlreadyExistsException e) {
            throw exists(to);
        } catch (FileSystemException _) {
            moveWhereNoLinksAre(part, to);
        }
    }

    private static void moveWhereNoLinksAre(Path part, Path to) throws IOException {
        try {
            Files.move(part, to);
        } catch (FileAlreadyExistsException e) {
            throw exists(to);
        } catch (FileSystemException e) {
            throw new IOException("cannot write " + to + (e.getReason() == null ? "" : ": " + e.getReason()), e);
        }
    }

    private static IOException exists(Path to) {
        return new IOException(to
                + (Files.isDirectory(to)
                        ? " is a folder; name the new file"
                        : " exists; remove it, or name a new file"));
    }
}
