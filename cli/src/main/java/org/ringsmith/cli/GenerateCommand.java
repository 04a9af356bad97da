package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.output.OutputDirectory;
import org.ringsmith.generator.output.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "generate", description = "Writes Java classes, C headers or a reference page for each device.")
@SuppressWarnings("NullAway.Init")
final class GenerateCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    PathInputs inputs;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "Where to write. Files that Ringsmith did not generate are never replaced.")
    Path output;

    @Option(names = "--target", paramLabel = "TARGET", description = "java (the default), c, c-kernel or html.")
    String targetId = Target.JAVA.id();

    @Option(names = "--prune", description = "Also remove what earlier runs generated here for other devices.")
    boolean prune;

    @Option(
            names = "--prefix",
            paramLabel = "NAME",
            description = "For C: what stands before the device's name, in identifiers and in the names of files.")
    String prefix = "";

    @Option(
            names = "--keep-names",
            description =
                    "For C: layouts, codes and constants keep the description's names, without the device's before them.")
    boolean keepNames;

    @Option(
            names = "--spdx",
            paramLabel = "LICENCE",
            description = "For C: starts each file with this SPDX licence expression.")
    String spdx = "";

    @Override
    public Integer call() throws InputException, IOException {
        Target target = Target.named(targetId)
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "No target '" + targetId + "'; choose one of " + String.join(", ", Target.ids())));
        COptions options = options(target);
        List<Device> devices = inputs.loadValid().devices();
        if (devices.isEmpty()) {
            throw new InputException(String.join(", ", inputs.paths)
                    + ": holds no device; put what you want generated inside 'device NAME { }'");
        }
        OutputDirectory directory = new OutputDirectory(output, options);
        try {
            OutputDirectory.Outcome outcome =
                    prune ? directory.replace(target, devices, "") : directory.write(target, devices);
            outcome.notes().forEach(spec.commandLine().getErr()::println);
            spec.commandLine().getOut().println(output + ": " + outcome.summary());
            return ExitStatus.OK;
        } catch (GenerationException e) {
            PrintWriter err = spec.commandLine().getErr();
            err.println(e.getMessage());
            return ExitStatus.ERRORS;
        }
    }

    private COptions options(Target target) {
        try {
            return target.accept(new COptions(prefix, keepNames, spdx));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage());
        }
    }
}
