package org.ringsmith.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Changes a user's file all at once or not at all, keeping its encoding, its permissions and the links to it. */
final class TextFile {
    /** Those in which descriptions are read. The reader drops the byte order mark of UTF-16. */
    private static final List<Function<String, byte[]>> ENCODINGS = List.of(
            text -> text.getBytes(StandardCharsets.UTF_8),
            text -> ('\uFEFF' + text).getBytes(StandardCharsets.UTF_16LE),
            text -> ('\uFEFF' + text).getBytes(StandardCharsets.UTF_16BE),
            text -> text.getBytes(StandardCharsets.ISO_8859_1));

    private TextFile() {}

    static void rewrite(Path file, String oldText, String newText) throws IOException {
        Path real = file.toRealPath();
        if (!Files.isWritable(real)) {
            throw new AccessDeniedException(file.toString());
        }
        byte[] old = Files.readAllBytes(real);
        Function<String, byte[]> encoding = ENCODINGS.stream()
                .filter(candidate -> Arrays.equals(candidate.apply(oldText), old))
                .findFirst()
                .orElseThrow(() -> new IOException("has just changed, or its encoding is damaged; left as it is"));
        Path partial =
                real.resolveSibling(".ringsmith-" + ProcessHandle.current().pid() + ".partial");
        try {
            Files.copy(real, partial, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            Files.write(
                    partial, encoding.apply(newText), StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
            Files.move(partial, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
