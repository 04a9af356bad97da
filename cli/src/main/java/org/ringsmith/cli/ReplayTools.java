package org.ringsmith.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.generator.c.Flavor;
import picocli.CommandLine.Option;

/** How {@code replay} builds and runs C. */
final class ReplayTools {
    @Option(names = "--cc", paramLabel = "COMMAND", description = "The C compiler. The default is $CC, or else cc.")
    @Nullable
    String compiler;

    @Option(names = "--cflags", paramLabel = "FLAGS", description = "Its flags. The default is $CFLAGS, or else -O2.")
    @Nullable
    String flags;

    @Option(
            names = "--runner",
            paramLabel = "COMMAND",
            description = "Run the C through this command, such as an emulator.")
    String runner = "";

    @Option(
            names = "--kernel-build",
            paramLabel = "DIR",
            description = "For c-kernel: the kernel's headers, against which the module is built.")
    @Nullable
    Path kernelBuild;

    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            description = "Build the C in this new or empty folder, and keep it.")
    @Nullable
    Path workDir;

    boolean anyIsGiven() {
        return compiler != null || flags != null || !runner.isEmpty() || kernelBuild != null || workDir != null;
    }

    String compiler(Flavor flavor) {
        return compiler != null ? compiler : usual(flavor, "CC", "");
    }

    String flags(Flavor flavor) {
        return flags != null ? flags : usual(flavor, "CFLAGS", "-O2");
    }

    /** A kernel chooses its own compiler and flags. */
    private static String usual(Flavor flavor, String variable, String otherwise) {
        return flavor == Flavor.KERNEL ? "" : System.getenv().getOrDefault(variable, otherwise);
    }

    void check(Flavor flavor) throws InputException {
        if (flavor == Flavor.USER && kernelBuild != null) {
            throw new InputException("--kernel-build is for --target c-kernel");
        }
        if (flavor == Flavor.KERNEL && (kernelBuild == null || runner.isBlank())) {
            throw new InputException("--target c-kernel loads a module. Name the kernel's headers with --kernel-build,"
                    + " and with --runner a command that runs its arguments as root on that kernel, best in a guest.");
        }
    }

    Path openFolder() throws InputException {
        try {
            if (workDir == null) {
                return Files.createTempDirectory("ringsmith-replay");
            }
            try (Stream<Path> files = Files.list(Files.createDirectories(workDir))) {
                if (files.findAny().isPresent()) {
                    throw new InputException(workDir + " is not empty; name a new folder with --work-dir");
                }
            }
            return workDir;
        } catch (IOException e) {
            throw new InputException(
                    "cannot make a folder to build in (" + e.getMessage() + "); name one with --work-dir");
        }
    }

    void closeFolder(Path folder) throws InputException {
        if (workDir == null) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new InputException("cannot remove " + folder + ": " + e.getMessage());
            }
        }
    }
}
