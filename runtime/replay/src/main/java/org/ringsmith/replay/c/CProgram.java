package org.ringsmith.replay.c;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The interpreter with some devices' generated C and glue, built in a folder as a program or as a kernel module. */
public final class CProgram {
    private static final List<String> INTERPRETER = List.of("replay.h", "session.h", "wire.c", "steps.c");
    private static final List<String> ADAPTERS = List.of("verbs.h", "verbs.c");
    private static final int LONGEST_REPORT = 60;

    /**
     * How to build and run. The first three are words for the shell, as they are for make.
     *
     * @param compiler empty for the usual one
     * @param runner goes before the program, as an emulator does; may be empty
     * @param kernelBuild the kernel's build folder, if it is a module
     */
    public record Tools(
            String compiler,
            String flags,
            String runner,
            @Nullable Path kernelBuild) {}

    /** The C cannot be built or started. The message is for the user. */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1L;

        Failure(String message) {
            super(message);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares them.
    record Run(byte[] results, int status, String report) {}

    private record Ended(int status, String output) {
        String report() {
            return "with status " + status + (output.isBlank() ? "" : ":\n")
                    + output.strip().lines().limit(LONGEST_REPORT).collect(Collectors.joining("\n"));
        }
    }

    private final Path folder;
    private final Tools tools;
    private final Consumer<String> log;

    /** What the tools print when they succeed, such as warnings, goes to the log. */
    public CProgram(Path folder, Tools tools, Consumer<String> log) {
        this.folder = folder.toAbsolutePath();
        this.tools = tools;
        this.log = log;
    }

    /** Builds the interpreter with these files, by their names. */
    public void build(Map<String, String> generated, CForm form) throws Failure {
        Map<String, String> files = new TreeMap<>(generated);
        Path kernelBuild = tools.kernelBuild();
        Stream.of(
                        INTERPRETER,
                        form == CForm.VERBS ? ADAPTERS : List.<String>of(),
                        List.of(kernelBuild == null ? "program.c" : "module.c"))
                .flatMap(List::stream)
                .forEach(name -> files.put(name, resource(name)));
        for (Map.Entry<String, String> file : files.entrySet()) {
            write(file.getKey(), file.getValue().getBytes(StandardCharsets.UTF_8));
        }
        List<String> stems = files.keySet().stream()
                .filter(name -> name.endsWith(".c"))
                .map(name -> name.substring(0, name.length() - 2))
                .toList();
        String flags = tools.flags() + (form == CForm.VERBS ? " -DREPLAY_VERBS" : "");
        if (kernelBuild == null) {
            buildProgram(stems, flags);
        } else {
            buildModule(stems, flags, kernelBuild);
        }
    }

    private void buildProgram(List<String> stems, String flags) throws Failure {
        String compiler = (tools.compiler().isEmpty() ? "cc" : tools.compiler()) + " " + flags;
        for (Ended compiled : stems.parallelStream()
                .map(stem -> shell(compiler, List.of("-c", path(stem + ".c"), "-o", path(stem + ".o"))))
                .toList()) {
            requireBuilt(compiled);
        }
        List<String> arguments = new ArrayList<>(List.of("-o", path("replay")));
        stems.forEach(stem -> arguments.add(path(stem + ".o")));
        requireBuilt(shell(compiler, arguments));
    }

    private void buildModule(List<String> stems, String flags, Path kernelBuild) throws Failure {
        String objects = stems.stream().map(stem -> stem + ".o").collect(Collectors.joining(" "));
        String kbuild =
                "obj-m := ringsmith_replay.o\nringsmith_replay-y := " + objects + "\nccflags-y := " + flags + "\n";
        write("Kbuild", kbuild.getBytes(StandardCharsets.UTF_8));
        write("replay", resource("load-module").getBytes(StandardCharsets.UTF_8));
        if (!folder.resolve("replay").toFile().setExecutable(true)) {
            throw new Failure("cannot make " + path("replay") + " executable");
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-s", "-j" + Runtime.getRuntime().availableProcessors(), "-C", kernelBuild.toString(), "M=" + folder));
        if (!tools.compiler().isEmpty()) {
            arguments.add("CC=" + tools.compiler());
        }
        requireBuilt(shell("make", arguments));
    }

    private void requireBuilt(Ended ended) throws Failure {
        if (ended.status() != 0) {
            throw new Failure("the C cannot be built. The compiler ended " + ended.report());
        }
        log.accept(ended.output());
    }

    Run run(byte[] script) throws Failure {
        write("script", script);
        Path results = folder.resolve("results");
        try {
            Files.deleteIfExists(results);
            Ended ended = shell(tools.runner(), List.of(path("replay"), folder.toString()));
            if (!Files.exists(results)) {
                throw new Failure("the C was built, but cannot be run. It ended " + ended.report());
            }
            if (ended.status() == 0) {
                log.accept(ended.output());
            }
            return new Run(Files.readAllBytes(results), ended.status(), ended.report());
        } catch (IOException e) {
            throw new Failure("cannot read " + results + ": " + e.getMessage());
        }
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private void write(String name, byte[] bytes) throws Failure {
        try {
            Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new Failure("cannot write " + path(name) + ": " + e.getMessage());
        }
    }

    private static Ended shell(String words, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of("sh", "-c", words + " \"$@\"", "sh"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // Left to itself, this sanitizer only prints what it finds.
        builder.environment().putIfAbsent("UBSAN_OPTIONS", "halt_on_error=1");
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Ended(process.waitFor(), output);
        } catch (IOException e) {
            return new Ended(-1, String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Ended(-1, "interrupted");
        }
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(CProgram.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
