package org.ringsmith.generator.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.FileErrors;

/** Changes several files together: all are written aside first, then renamed into place, and put back if one fails. */
final class Transaction implements AutoCloseable {

    /** Renames a file over another in one step. */
    interface Mover {
        Mover ATOMIC = (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);

        void move(Path from, Path to) throws IOException;
    }

    /** A file's next and present contents, in the staging folder; null where it does not exist. */
    private record Change(
            Path file, @Nullable Path next, @Nullable Path present) {}

    private final Path staging;
    private final Mover mover;
    private final List<Change> changes = new ArrayList<>();

    /** Clears what a killed run left in the staging folder. */
    Transaction(Path staging, Mover mover) throws IOException {
        this.staging = staging;
        this.mover = mover;
        close();
    }

    void write(Path file, String text) throws IOException {
        Path next = staged("next");
        try {
            Files.writeString(next, text);
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
        Files.createDirectories(file.getParent());
        changes.add(new Change(file, next, backUp(file)));
    }

    void delete(Path file) throws IOException {
        changes.add(new Change(file, null, backUp(file)));
    }

    /** Applies the changes in the order given. An interrupt from the terminal or a SIGTERM waits for it to end. */
    void commit() throws IOException {
        CountDownLatch ended = new CountDownLatch(1);
        Thread guard = new Thread(() -> {
            try {
                ended.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(guard);
        try {
            apply();
        } finally {
            ended.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(guard);
            } catch (IllegalStateException shuttingDown) {
                // The guard is running, and has just been released.
            }
        }
    }

    private void apply() throws IOException {
        Deque<Change> done = new ArrayDeque<>();
        try {
            for (Change change : changes) {
                put(change.next(), change.file());
                done.push(change);
            }
        } catch (IOException failure) {
            for (Change change : done) {
                try {
                    put(change.present(), change.file());
                } catch (IOException also) {
                    failure.addSuppressed(also);
                }
            }
            throw failure;
        }
    }

    private void put(@Nullable Path contents, Path file) throws IOException {
        try {
            if (contents == null) {
                Files.deleteIfExists(file);
            } else {
                mover.move(contents, file);
            }
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
    }

    private @Nullable Path backUp(Path file) throws IOException {
        try {
            return Files.exists(file) ? Files.copy(file, staged("present"), StandardCopyOption.COPY_ATTRIBUTES) : null;
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
    }

    /** The name has no extension that a compiler would pick up. */
    private Path staged(String role) throws IOException {
        return Files.createDirectories(staging).resolve(changes.size() + "." + role);
    }

    @Override
    public void close() throws IOException {
        if (Files.isDirectory(staging)) {
            try (Stream<Path> files = Files.list(staging)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(staging);
        }
    }
}
