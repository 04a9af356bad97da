package org.ringsmith.server.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.output.OutputDirectory;
import org.ringsmith.generator.output.Target;
import org.ringsmith.server.tool.RingsmithService.GenerateParams;
import org.ringsmith.server.tool.RingsmithService.GenerateResult;
import org.ringsmith.server.workspace.Folders;
import org.ringsmith.server.workspace.Workspace;

/** Writes generated code, as {@code ringsmith generate} does. */
public final class Generation {
    private Generation() {}

    public static GenerateResult run(Workspace workspace, GenerateParams params) throws InputException {
        Path output = Inputs.outputFolder(params.outputDirectory());
        Target target = target(Objects.requireNonNullElse(params.target(), "java"));
        List<Path> files = new ArrayList<>();
        for (String uri : Objects.requireNonNullElse(params.uris(), List.<String>of())) {
            Path path = workspace.path(uri);
            files.addAll(
                    Files.isDirectory(path)
                            ? Folders.descriptionsIn(path)
                            : List.of(Inputs.document(workspace, path).path()));
        }
        List<Device> devices = Inputs.valid(workspace.jointAnalysis(files)).devices();
        if (devices.isEmpty()) {
            throw new InputException("there is no device to generate code for");
        }
        try {
            return new GenerateResult(new OutputDirectory(output)
                    .write(target, devices).files().stream()
                            .map(file -> output.resolve(file).toString())
                            .toList());
        } catch (IOException | GenerationException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    private static Target target(String name) throws InputException {
        return Target.named(name)
                .orElseThrow(() -> new InputException(
                        "unknown target '" + name + "'; choose from " + String.join(", ", Target.ids())));
    }
}
