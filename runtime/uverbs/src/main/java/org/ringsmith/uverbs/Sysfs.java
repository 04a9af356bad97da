package org.ringsmith.uverbs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the kernel's attribute files. Devices come and go, and an unused entry of a table fails to read. */
final class Sysfs {
    private Sysfs() {}

    static Optional<String> text(Path file) {
        try {
            return Optional.of(Files.readString(file).strip());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    static int number(Path file) {
        return text(file)
                .filter(text -> text.matches("[0-9]{1,9}"))
                .map(Integer::parseInt)
                .orElseThrow(() -> new UverbsException(
                        "cannot read a number from " + file + ". Check that sysfs is mounted, and readable"));
    }

    /** The numbers N for which the folder has an entry called {@code prefix + N}, in order. */
    static List<Integer> numbered(Path folder, String prefix) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> name.matches(prefix + "[0-9]{1,9}"))
                    .map(name -> Integer.valueOf(name.substring(prefix.length())))
                    .sorted(Comparator.naturalOrder())
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }
}
