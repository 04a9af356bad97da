package org.ringsmith.server.tool;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.diagram.Diagram;
import org.ringsmith.generator.diagram.Shape;
import org.ringsmith.server.feature.Models;
import org.ringsmith.server.feature.Spans;
import org.ringsmith.server.tool.RingsmithService.DiagramResult;
import org.ringsmith.server.tool.RingsmithService.ShapeResult;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Draws the layout that is being edited, faults and all. */
public final class Diagrams {
    private record Candidate(Device device, Layout layout) {}

    private Diagrams() {}

    /** Empty if the file declares no layout. */
    public static Optional<DiagramResult> near(Workspace workspace, Document document, Position position) {
        Span cursor = document.at(position);
        return new Models(workspace.analysis(document.path()), cursor)
                .devices().stream()
                        .flatMap(device -> device.layouts().stream().map(layout -> new Candidate(device, layout)))
                        .filter(candidate ->
                                document.holds(candidate.layout().origin().whole()))
                        .min(Comparator.comparingInt(candidate ->
                                Spans.distance(candidate.layout().origin().whole(), cursor)))
                        .map(nearest -> draw(workspace, nearest));
    }

    private static DiagramResult draw(Workspace workspace, Candidate candidate) {
        Diagram diagram = Diagram.of(candidate.layout());
        return new DiagramResult(
                candidate.device().name(),
                diagram.layout(),
                diagram.svg(),
                diagram.width(),
                diagram.height(),
                diagram.shapes().stream().map(shape -> shape(workspace, shape)).toList());
    }

    private static ShapeResult shape(Workspace workspace, Shape shape) {
        return new ShapeResult(
                shape.kind().name().toLowerCase(Locale.ROOT),
                shape.role().name().toLowerCase(Locale.ROOT),
                shape.x(),
                shape.y(),
                shape.width(),
                shape.height(),
                shape.text().isEmpty() ? null : shape.text(),
                shape.rotated() ? Boolean.TRUE : null,
                shape.tooltip().isEmpty() ? null : shape.tooltip(),
                Optional.ofNullable(shape.field())
                        .flatMap(field -> workspace.location(field.origin().name()))
                        .orElse(null));
    }
}
