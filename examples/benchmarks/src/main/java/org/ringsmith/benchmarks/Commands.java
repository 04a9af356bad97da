package org.ringsmith.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the programs that are timed, one at a time. */
final class Commands {
    private Commands() {}

    /** What the command prints. Its errors go to ours. */
    static String output(List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(command.getFirst() + " failed with status " + process.exitValue());
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }

    /** Lines of a name and numbers. */
    static Map<String, double[]> table(List<String> command) {
        Map<String, double[]> rows = new LinkedHashMap<>();
        output(command)
                .lines()
                .map(line -> line.split(" ", -1))
                .forEach(cells -> rows.put(
                        cells[0],
                        Arrays.stream(cells)
                                .skip(1)
                                .mapToDouble(Double::parseDouble)
                                .toArray()));
        return rows;
    }

    /** A {@link Fork} on this class path, with no flags but those that its form needs. */
    static List<String> fork(Card card, Variant variant, String task) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(variant.form.jvmFlags());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Fork.class.getName(), card.label(), variant.label(), task));
        return command;
    }
}
