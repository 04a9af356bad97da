package org.ringsmith.server.tool;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.syntax.Syntax;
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
    private record Candidate(Device device, Layout layout) {
        Span whole() {
            return layout.origin().whole();
        }
    }

    private Diagrams() {}

    /** The layout that the cursor is in, or else the one that the text there uses, or else the file's nearest. */
    public static Optional<DiagramResult> near(Workspace workspace, Document document, Position position) {
        Span cursor = document.at(position);
        Analysis analysis = workspace.analysis(document.path());
        List<Candidate> all = new Models(analysis, cursor)
                .devices().stream()
                        .flatMap(device -> device.layouts().stream().map(layout -> new Candidate(device, layout)))
                        .toList();
        return Stream.concat(Stream.of(List.of(cursor)), LayoutInUse.at(analysis, cursor))
                .flatMap(places -> all.stream()
                        .filter(candidate ->
                                places.stream().anyMatch(place -> Syntax.contains(candidate.whole(), place))))
                .findFirst()
                .or(() -> all.stream()
                        .filter(candidate -> document.holds(candidate.whole()))
                        .min(Comparator.comparingInt(candidate -> Spans.distance(candidate.whole(), cursor))))
                .map(chosen -> draw(workspace, chosen));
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
