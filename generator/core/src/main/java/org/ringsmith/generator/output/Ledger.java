package org.ringsmith.generator.output;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The list of the files that were generated into a directory, which is how stale ones are found. */
final class Ledger {
    private static final String HEADING = "# The files that Ringsmith generated here: job, device, path.\n";

    /**
     * Who wrote a file.
     *
     * @param job the target, and the build step if several may share the directory
     */
    record Owner(String job, String device) {}

    private Ledger() {}

    /** Owners by path. Lines that make no sense are dropped, which at worst leaves a stale file. */
    static SortedMap<String, Owner> read(Path file) throws IOException {
        SortedMap<String, Owner> owners = new TreeMap<>();
        if (Files.isRegularFile(file)) {
            new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .filter(columns -> columns.length == 3 && columns[2].matches("(\\w+/)*+\\w[\\w.-]*"))
                    .forEach(columns -> owners.put(columns[2], new Owner(columns[0], columns[1])));
        }
        return owners;
    }

    static String text(Map<String, Owner> owners) {
        return new TreeMap<>(owners)
                .entrySet().stream()
                        .map(row -> row.getValue().job() + "\t" + row.getValue().device() + "\t" + row.getKey() + "\n")
                        .collect(Collectors.joining("", HEADING, ""));
    }
}
