package org.ringsmith.server.queueview;

import static org.ringsmith.generator.diagram.Markup.escape;

import com.google.gson.Gson;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Location;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.server.workspace.Workspace;

/** Ties parts of the page to the source: where a click leads, and what belongs to the cursor's line. */
final class Places {
    private static final Gson JSON = new Gson();

    private final Workspace workspace;
    private final Span cursor;
    private final Set<Location> namedOnLine;

    Places(Workspace workspace, Analysis analysis, Span cursor) {
        this.workspace = workspace;
        this.cursor = cursor;
        this.namedOnLine = analysis.symbols().uses().stream()
                .filter(use ->
                        use.from().line() == cursor.line() && use.from().file().equals(cursor.file()))
                .flatMap(use -> workspace.location(use.to()).stream())
                .collect(Collectors.toSet());
    }

    /** How many lines below the cursor's a place starts; the greatest int if it lies above it or in another file. */
    int linesBelow(Span span) {
        return span.file().equals(cursor.file()) && span.line() >= cursor.line()
                ? span.line() - cursor.line()
                : Integer.MAX_VALUE;
    }

    boolean isOnLine(Span span) {
        return linesBelow(span) == 0;
    }

    boolean lineNames(Location declaration) {
        return namedOnLine.contains(declaration);
    }

    boolean lineNames(Field field) {
        return workspace.location(field.origin().name()).filter(this::lineNames).isPresent();
    }

    /** The attribute that makes an element lead to a place, with a space before it. */
    String link(Span span) {
        return workspace.location(span).map(Places::link).orElse("");
    }

    static String link(Location location) {
        return " data-open=\"" + escape(JSON.toJson(location)) + '"';
    }

    static String mark(boolean marked) {
        return marked ? " data-marked" : "";
    }
}
