package org.ringsmith.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.ringsmith.dsl.Sources;

/** What each file holds: the editor's buffer while it is open, and else what was last read from the disk. */
final class Texts {
    private record Buffer(Text text, int version) {}

    /** The stamp changes when the file does. */
    private record Saved(Optional<String> text, String stamp) {}

    private final Map<Path, Buffer> buffers = new LinkedHashMap<>();
    private final Map<Path, Saved> saved = new HashMap<>();

    Optional<String> read(Path path) throws IOException {
        Buffer buffer = buffers.get(path);
        if (buffer != null) {
            return Optional.of(buffer.text().content());
        }
        Saved file = saved.get(path);
        if (file == null) {
            String stamp = stamp(path);
            // Editors do not count a byte order mark in their positions.
            file = new Saved(Sources.DISK.read(path).map(text -> text.replaceFirst("^\uFEFF", "")), stamp);
            saved.put(path, file);
        }
        return file.text();
    }

    void open(Path path, Text text, int version) {
        buffers.put(path, new Buffer(text, version));
        saved.remove(path);
    }

    void close(Path path) {
        buffers.remove(path);
    }

    Set<Path> openPaths() {
        return buffers.keySet();
    }

    Optional<Text> buffer(Path path) {
        return Optional.ofNullable(buffers.get(path)).map(Buffer::text);
    }

    Optional<Integer> version(Path path) {
        return Optional.ofNullable(buffers.get(path)).map(Buffer::version);
    }

    /** Forgets the files that match, and returns their paths. */
    List<Path> dropSaved(Predicate<Path> which) {
        List<Path> dropped = saved.keySet().stream().filter(which).toList();
        dropped.forEach(saved::remove);
        return dropped;
    }

    boolean hasChangedOnDisk(Path path) {
        Saved file = saved.get(path);
        return file != null && !file.stamp().equals(stamp(path));
    }

    private static String stamp(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.size() + " " + attributes.lastModifiedTime();
        } catch (IOException missing) {
            return "";
        }
    }
}
