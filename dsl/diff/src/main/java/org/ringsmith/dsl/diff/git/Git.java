package org.ringsmith.dsl.diff.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the user's git, for reading only. */
final class Git {
    /** Makes something of a command's output, which is in a file. */
    interface Reader<T> {
        T read(Path output) throws IOException;
    }

    /** git itself failed, and the message is its own, on one line. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1L;

        Failure(String errors) {
            super(errors.replaceAll("(?m)^fatal: ", "").replaceAll("\\s*\\R\\s*", " "));
        }
    }

    private Git() {}

    static String text(Path directory, String... arguments) throws IOException {
        return run(directory, output -> new String(Files.readAllBytes(output), UTF_8), arguments);
    }

    static <T> T run(Path directory, Reader<T> reader, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("ringsmith-git", null);
        try {
            ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
            // Hooks and difftools set these relative to another directory.
            builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
            builder.environment().put("GIT_OPTIONAL_LOCKS", "0");
            builder.environment().put("LC_ALL", "C");
            Process git = start(builder.redirectOutput(output.toFile()));
            git.getOutputStream().close();
            String errors = new String(git.getErrorStream().readAllBytes(), UTF_8).strip();
            if (git.waitFor() != 0) {
                throw new Failure(
                        errors.contains("write failure") || errors.contains("unable to stream")
                                ? output + ": " + errors
                                : errors);
            }
            return reader.read(output);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while waiting for git", e);
        } finally {
            Files.deleteIfExists(output);
        }
    }

    private static Process start(ProcessBuilder builder) throws IOException {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new IOException("git cannot be run; install it, or compare two paths instead", e);
        }
    }
}
