package org.ringsmith.server.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.syntax.SourceText;

/** Real files for texts that have none, so that every editor can show a definition in the verbs library or a jar. */
final class ReadOnlyCopies {
    private final Map<String, Path> copies = new HashMap<>();

    Path of(SourceText source) {
        return copies.computeIfAbsent(source.file(), file -> write(source));
    }

    boolean contains(Path path) {
        return copies.containsValue(path);
    }

    private static Path write(SourceText source) {
        try {
            Path folder = Files.createTempDirectory("ringsmith-");
            folder.toFile().deleteOnExit();
            Matcher name = Pattern.compile("[\\w.-]+\\.wqe").matcher(source.file());
            Path copy = Files.writeString(folder.resolve(name.find() ? name.group() : "verbs.wqe"), source.text());
            copy.toFile().deleteOnExit();
            copy.toFile().setReadOnly();
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot write a copy of " + source.file() + " under " + System.getProperty("java.io.tmpdir") + ": "
                            + FileErrors.reason(e),
                    e);
        }
    }
}
