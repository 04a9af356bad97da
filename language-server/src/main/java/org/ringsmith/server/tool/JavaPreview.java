package org.ringsmith.server.tool;

import com.palantir.javapoet.ClassName;
import java.util.Comparator;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.JavaOrigins;
import org.ringsmith.server.feature.Models;
import org.ringsmith.server.feature.Spans;
import org.ringsmith.server.tool.RingsmithService.PlaceParams;
import org.ringsmith.server.tool.RingsmithService.PreviewResult;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** The Java file that the declaration nearest the cursor becomes. */
public final class JavaPreview {
    private record Candidate(Device device, Origin origin, ClassName generated) {}

    private JavaPreview() {}

    public static PreviewResult at(Workspace workspace, PlaceParams params) throws InputException {
        Document document = Inputs.document(workspace, params.textDocument());
        Span cursor = document.at(params.positionOrStart());
        Candidate nearest = new Models(Inputs.valid(workspace, document), cursor)
                .devices().stream()
                        .filter(device -> !device.name().isEmpty())
                        .flatMap(JavaPreview::candidates)
                        .min(Comparator.comparingInt(
                                candidate -> document.holds(candidate.origin().whole())
                                        ? Spans.distance(candidate.origin().whole(), cursor)
                                        : Integer.MAX_VALUE))
                        .orElseThrow(
                                () -> new InputException(
                                        "Java is generated for what devices declare and use, and this file has no such declaration"));
        String path = JavaGenerator.path(nearest.generated());
        try {
            return JavaGenerator.generate(nearest.device()).stream()
                    .filter(file -> file.path().equals(path))
                    .findFirst()
                    .map(file -> new PreviewResult(file.path(), file.text()))
                    .orElseThrow(() -> new InputException("this declaration has no Java file of its own"));
        } catch (GenerationException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    /** The classes of the device as a whole are left out, since the cursor is always in it. */
    private static Stream<Candidate> candidates(Device device) {
        return JavaOrigins.of(device).stream()
                .filter(generated -> !generated.origin().equals(device.origin()))
                .map(generated -> new Candidate(device, generated.origin(), generated.type()));
    }
}
