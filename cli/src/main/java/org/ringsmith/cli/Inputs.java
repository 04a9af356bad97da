package org.ringsmith.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.FindingPrinter;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.model.device.Device;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Loads the PATHs of a command. Mixed into it, it adds the option {@code -I}. */
class Inputs {
    /** The help text of a PATH parameter. */
    static final String PATH_HELP = "A .wqe file, a folder of them or a bundled device. PATH:DEVICE picks one device.";

    /** Ends the command with status 1, once the findings are printed. */
    static final class HasErrorsException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = {"-I", "--import-path"},
            paramLabel = "DIR",
            description = "A folder or jar in which imports are sought.")
    List<Path> importPath = new ArrayList<>();

    List<Path> importPath() throws InputException {
        for (Path entry : importPath) {
            if (!Files.exists(entry)) {
                throw new InputException(entry + ": no such folder or jar");
            }
        }
        return List.copyOf(importPath);
    }

    Analysis load(List<String> paths) throws InputException {
        return new Descriptions(Sources.DISK, importPath()).load(paths);
    }

    /** Prints the findings to standard error, and ends the command if one is an error. */
    Analysis loadValid(String path) throws InputException {
        return requireValid(load(List.of(path)));
    }

    Analysis requireValid(Analysis analysis) {
        print(analysis, Objects.requireNonNull(command).commandLine().getErr());
        if (analysis.hasErrors()) {
            throw new HasErrorsException();
        }
        return analysis;
    }

    static void print(Analysis analysis, PrintWriter to) {
        analysis.findings().forEach(finding -> to.println(FindingPrinter.text(finding, analysis)));
        if (!analysis.findings().isEmpty()) {
            to.println(FindingPrinter.summary(analysis.findings()));
        }
    }

    static Device onlyDevice(Analysis analysis, String path) throws InputException {
        List<Device> devices = analysis.devices();
        if (devices.isEmpty()) {
            throw new InputException(path + ": holds no device");
        }
        if (devices.size() > 1) {
            String names = devices.stream().map(Device::name).collect(Collectors.joining(", "));
            throw new InputException("%s: holds several devices (%s); pick one, as in %s:%s"
                    .formatted(path, names, path, devices.getFirst().name()));
        }
        return devices.getFirst();
    }
}
