package org.ringsmith.server.tool;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;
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

    private static Stream<Candidate> candidates(Device device) {
        List<Candidate> found = new ArrayList<>();
        device.layouts()
                .forEach(layout ->
                        found.add(new Candidate(device, layout.origin(), JavaNames.className(device, layout))));
        device.maps().forEach(map -> found.add(new Candidate(device, map.origin(), JavaNames.className(device, map))));
        Stream.concat(device.enums().stream(), device.errors().stream().map(ErrorTable::codes))
                .forEach(codes -> found.add(new Candidate(device, codes.origin(), JavaNames.className(device, codes))));
        Queues queues = device.queues();
        queues.contexts()
                .forEach(context ->
                        found.add(new Candidate(device, context.origin(), JavaNames.className(device, context))));
        Stream.<Queue>concat(queues.workQueues().stream(), queues.completionQueues().stream())
                .forEach(queue -> found.add(new Candidate(device, queue.origin(), JavaNames.className(device, queue))));
        return found.stream();
    }
}
