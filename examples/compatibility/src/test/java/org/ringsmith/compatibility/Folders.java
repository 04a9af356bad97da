package org.ringsmith.compatibility;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists and copies folders. */
final class Folders {
    private Folders() {}

    /** The paths of all files below a folder, from that folder, sorted and with forward slashes. */
    static List<String> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        }
    }

    static List<Path> endingIn(String suffix, Path folder) throws IOException {
        return files(folder).stream()
                .filter(file -> file.endsWith(suffix))
                .map(folder::resolve)
                .toList();
    }

    static void copy(Path from, Path to) throws IOException {
        for (String file : files(from)) {
            write(to.resolve(file), Files.readString(from.resolve(file)));
        }
    }

    static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
