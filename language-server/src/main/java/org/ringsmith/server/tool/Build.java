package org.ringsmith.server.tool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.output.OutputDirectory;
import org.ringsmith.generator.output.Target;
import org.ringsmith.server.tool.RingsmithService.BuildParams;
import org.ringsmith.server.tool.RingsmithService.GenerateResult;
import org.ringsmith.server.workspace.Workspace;

/** Keeps a folder of Java in step with the saved descriptions. It removes the files of devices that are gone. */
public final class Build {
    /** Its own step in the ledger, so that it never removes what a command or Maven wrote to the folder. */
    private static final String STEP = "editor";

    private Build() {}

    public static GenerateResult run(Workspace workspace, BuildParams params) throws InputException {
        Path output = Inputs.outputFolder(params.outputDirectory());
        List<Path> files = Objects.requireNonNullElse(params.uris(), List.<String>of()).stream()
                .map(workspace::path)
                .toList();
        List<Device> devices = files.isEmpty()
                ? List.of()
                : Inputs.valid(new Descriptions(Sources.DISK, workspace.importPath(files.getFirst())).analyze(files))
                        .devices();
        try {
            return new GenerateResult(new OutputDirectory(output)
                    .replace(Target.JAVA, devices, STEP).files().stream()
                            .map(Path::toString)
                            .toList());
        } catch (IOException | GenerationException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
