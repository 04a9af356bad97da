package org.ringsmith.maven;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.FileErrors;

/** A record of what a run read and wrote, from which the next can tell that it has nothing to do. */
final class Stamp {
    private final Path file;
    private final String settings;

    /** A stamp kept in that file, for a run with those settings. */
    Stamp(Path file, String settings) {
        this.file = file;
        this.settings = digest(settings.getBytes(StandardCharsets.UTF_8));
    }

    /** Tells versions of a jar or a folder of classes apart without reading them. */
    static String version(Path library) throws IOException {
        if (!Files.exists(library)) {
            return library + " absent";
        }
        try (Stream<Path> files = Files.walk(library)) {
            long sum = files.map(Path::toFile)
                    .filter(File::isFile)
                    .mapToLong(each -> each.lastModified() * 31 + each.length())
                    .sum();
            return library + " " + sum;
        }
    }

    /** Whether the settings and the contents of every recorded file are as they were. */
    boolean isCurrent() throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        List<String> lines = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                .lines()
                .toList();
        try {
            List<Path> recorded = lines.stream()
                    .limit(Math.max(lines.size() - 1, 0))
                    .map(line -> Path.of(line.substring(line.indexOf(' ') + 1)))
                    .toList();
            return lines.equals(lines(recorded));
        } catch (InvalidPathException damaged) {
            return false;
        }
    }

    /** Makes the next run work, and so clear the marks that this one may leave in an IDE. */
    void forget() throws IOException {
        Files.deleteIfExists(file);
    }

    void record(Collection<Path> files) throws IOException {
        Files.createDirectories(file.getParent());
        List<String> lines = lines(files);
        try {
            Files.write(file, lines);
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        }
    }

    /** The settings come last, so that a stamp that was cut short is never current. */
    private List<String> lines(Collection<Path> files) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path each : files) {
            lines.add((Files.isRegularFile(each) ? digest(Files.readAllBytes(each)) : "absent") + " " + each);
        }
        lines.add(settings);
        return lines;
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
