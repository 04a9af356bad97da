package org.ringsmith.generator.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a C compiler and what it builds. */
public final class CProgram {
    static final List<String> STRICT =
            List.of("-Wall", "-Wextra", "-Werror", "-Wshadow", "-Wconversion", "-Wundef", "-Wcast-qual");

    private CProgram() {}

    public static void assumeInstalled(String compiler, String debianPackage) {
        boolean found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, compiler)));
        assumeTrue(found, "needs " + compiler + ": apt-get install " + debianPackage);
    }

    /** Compiles {@code main.c} in the folder with strict warnings, feeds it the input and returns its output. */
    static String run(String compiler, Path folder, String source, String input, String... options) throws Exception {
        return run(compiler, folder, source, input.getBytes(StandardCharsets.UTF_8), options);
    }

    public static String run(String compiler, Path folder, String source, byte[] input, String... options)
            throws Exception {
        compile(compiler, folder, source, List.of(options), "-o", "main");
        return execute(folder, input, List.of(folder.resolve("main").toString()));
    }

    /** Asserts that the compiler has no warning about the source. */
    public static void check(String compiler, Path folder, String source, String... options) throws Exception {
        compile(compiler, folder, source, List.of(options), "-fsyntax-only");
    }

    private static void compile(String compiler, Path folder, String source, List<String> options, String... last)
            throws Exception {
        Files.writeString(folder.resolve("main.c"), source);
        List<String> command = new ArrayList<>(List.of(compiler));
        command.addAll(STRICT);
        command.addAll(options);
        command.add("main.c");
        command.addAll(List.of(last));
        execute(folder, new byte[0], command);
    }

    private static String execute(Path folder, byte[] input, List<String> command) throws Exception {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(Files.write(folder.resolve("input"), input).toFile())
                .redirectOutput(output.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        String text = Files.readString(output);
        assertThat(process.exitValue())
                .withFailMessage("%s:%n%.4000s", command, text)
                .isZero();
        return text;
    }
}
