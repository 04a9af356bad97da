package org.ringsmith.server.queueview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ringsmith.generator.diagram.Markup.escape;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.ReleaseDecl;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.feature.Models;
import org.ringsmith.server.tool.Diagrams;
import org.ringsmith.server.tool.RingsmithService.DiagramResult;
import org.ringsmith.server.tool.RingsmithService.QueueViewParams;
import org.ringsmith.server.tool.RingsmithService.QueueViewResult;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Decides whether the cursor is in a queue, and puts that queue's page together. The server keeps no state for it. */
public final class QueueView {
    private static final String TAB = "tab";
    private static final String LAYOUT_TAB = "layout";
    private static final String STYLES = styles();
    private static final Pattern SHAPE = Pattern.compile(" data-shape=\"([0-9]+)\"");

    private QueueView() {}

    /** Empty where the diagram of a layout says more. */
    public static Optional<QueueViewResult> at(Workspace workspace, Document document, QueueViewParams params) {
        Position position = Objects.requireNonNullElse(params.position(), new Position(0, 0));
        Map<String, String> choices = Objects.requireNonNullElse(params.choices(), Map.of());
        Span cursor = document.at(position);
        Optional<QueueDecl> declaration = queueAround(document, cursor);
        if (declaration.isEmpty()) {
            return Optional.empty();
        }
        String name = declaration.get().getName();
        Analysis analysis = workspace.analysis(document.path());
        Places places = new Places(workspace, analysis, cursor);
        // Another device may have a queue of this name, and must not stand in for one that is not resolved.
        Optional<Map.Entry<Device, Queue>> resolved = new Models(analysis, cursor)
                .devices().stream()
                        .filter(device -> Syntax.contains(device.origin().whole(), cursor))
                        .map(Device::drafted)
                        .flatMap(device -> device.queues().all().stream()
                                .filter(queue -> queue.name().equals(name))
                                .map(queue -> Map.entry(device, queue)))
                        .findFirst();
        Optional<Finding> error = Obstacles.first(analysis, declaration.get(), resolved.isPresent());
        Optional<String> problem = error.map(found -> problem("The view waits until this is mended", found, places))
                .or(() -> Obstacles.within(analysis, declaration.get())
                        .map(found -> problem("These bytes are a draft until this is mended", found, places)));
        Optional<String> bytes = error.isPresent()
                ? Optional.of("")
                : resolved.map(found -> bytes(found.getKey(), found.getValue(), new Form(name, choices), places));
        return bytes.map(html -> {
            Optional<DiagramResult> diagram = Diagrams.near(workspace, document, position);
            boolean showsLayout = diagram.isPresent() && LAYOUT_TAB.equals(choices.get(TAB));
            return new QueueViewResult(name, """
                    <style>%s</style>\
                    <nav>%s%s</nav>\
                    <p class="problem" role="status">%s</p>\
                    <section class="bytes"%s%s>%s</section>\
                    <section class="layout">%s</section>""".formatted(
                            STYLES,
                            tab("", name, !showsLayout),
                            diagram.map(shown -> tab(LAYOUT_TAB, "layout " + shown.layout(), showsLayout))
                                    .orElse(""),
                            problem.filter(any -> !showsLayout).orElse(""),
                            showsLayout ? " hidden" : "",
                            error.isPresent() ? " data-keep" : "",
                            html,
                            showsLayout ? svg(diagram.get(), places) : ""));
        });
    }

    private static Optional<QueueDecl> queueAround(Document document, Span cursor) {
        // A syntax error may end the queue early, and the view must not leave it for that.
        boolean damaged = !document.parsed().findings().isEmpty();
        return Stream.ofNullable(document.parsed().tree())
                .flatMap(tree -> tree.getDevices().stream())
                .<EObject>flatMap(device -> Stream.concat(Stream.of(device), device.getDeclarations().stream()))
                .filter(part -> Syntax.span(part).offset() <= cursor.offset())
                .reduce((earlier, later) -> later)
                .filter(part -> damaged || Syntax.contains(Syntax.span(part), cursor))
                .filter(QueueDecl.class::isInstance)
                .map(QueueDecl.class::cast)
                .filter(queue -> queue.getName() != null
                        && queue.getMembers().stream()
                                .noneMatch(member ->
                                        isOutsideAnyRun(member) && Syntax.contains(Syntax.span(member), cursor)));
    }

    private static boolean isOutsideAnyRun(EObject member) {
        return member instanceof RegionDecl
                || member instanceof BlankDecl
                || member instanceof ReleaseDecl
                || member instanceof ActionDecl;
    }

    private static String bytes(Device device, Queue queue, Form form, Places places) {
        return switch (queue) {
            case WorkQueue work -> RequestSection.of(device, work, form, places);
            case CompletionQueue completions -> CompletionSection.of(device, completions, form, places);
        };
    }

    private static String tab(String value, String label, boolean shown) {
        return "<button aria-pressed=\"%s\"%s>%s</button>"
                .formatted(shown, Form.chooses(Map.of(TAB, value)), escape(label));
    }

    private static String problem(String effect, Finding error, Places places) {
        return "<span%s>%s: %s: %s</span>"
                .formatted(
                        places.link(error.span()),
                        effect,
                        escape(RequestText.place(error.span())),
                        escape(error.message()));
    }

    private static String svg(DiagramResult diagram, Places places) {
        return SHAPE.matcher(diagram.svg()).replaceAll(shape -> {
            Location field =
                    diagram.shapes().get(Integer.parseInt(shape.group(1))).location();
            return field == null
                    ? ""
                    : Matcher.quoteReplacement(Places.link(field) + Places.mark(places.lineNames(field)));
        });
    }

    private static String styles() {
        try (InputStream in = Objects.requireNonNull(QueueView.class.getResourceAsStream("queue.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
