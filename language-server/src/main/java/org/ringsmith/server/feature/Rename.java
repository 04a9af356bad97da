package org.ringsmith.server.feature;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Renames across files and generations. The result is analysed first, and refused unless every name means what it did. */
public final class Rename {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private final Workspace workspace;
    private final String oldName;
    private final String newName;
    /** By file, each in the order of its text. */
    private final Map<String, List<Span>> places;

    private Rename(Workspace workspace, String oldName, String newName, List<Span> spans) {
        this.workspace = workspace;
        this.oldName = oldName;
        this.newName = newName;
        this.places = spans.stream().collect(Collectors.groupingBy(Span::file));
    }

    public static Range prepare(Workspace workspace, Document document, Position position) {
        Span name = nameAt(workspace, document, position);
        new Occurrences(List.of(workspace.analysis(document.path())))
                .of(name)
                .forEach(span -> editable(workspace, span));
        return document.range(name);
    }

    public static WorkspaceEdit to(Workspace workspace, Document document, Position position, String newName) {
        Span name = nameAt(workspace, document, position);
        if (!NAME.matcher(newName).matches() || newName.equals("_")) {
            throw refusal("'" + newName + "' is not a name: use letters, digits and '_', and start with no digit");
        }
        List<Span> spans = Occurrences.inWorkspace(workspace, document).of(name);
        return new Rename(workspace, document.parsed().source().text(name), newName, spans).edit(document);
    }

    private static Span nameAt(Workspace workspace, Document document, Position position) {
        return new Names(workspace.analysis(document.path()))
                .at(document.at(position))
                .filter(span -> document.tokenAt(span.offset())
                        .filter(token -> token.kind() == Token.Kind.NAME)
                        .isPresent())
                .orElseThrow(() -> refusal("there is no declared name here"));
    }

    private static Document editable(Workspace workspace, Span span) {
        return workspace
                .document(span)
                .filter(holder -> !holder.isReadOnly())
                .orElseThrow(() -> refusal("this name belongs to a library, and cannot be changed"));
    }

    private WorkspaceEdit edit(Document origin) {
        Map<String, List<TextEdit>> edits = new TreeMap<>();
        Map<Path, String> texts = new HashMap<>();
        for (List<Span> spans : places.values()) {
            Document document = editable(workspace, spans.getFirst());
            edits.put(
                    workspace.uri(document.path()),
                    spans.stream()
                            .map(span -> new TextEdit(document.range(span), newName))
                            .toList());
            Fix fix = new Fix(
                    "", spans.stream().map(span -> new Fix.Edit(span, newName)).toList());
            texts.put(document.path(), fix.applyTo(document.text().content()));
        }
        Set<Path> roots = new LinkedHashSet<>(List.of(origin.path()));
        roots.addAll(workspace.roots());
        for (Path root : roots) {
            workspace
                    .finishedAnalysis(root)
                    .filter(before -> !Collections.disjoint(before.files().keySet(), places.keySet()))
                    .ifPresent(before -> {
                        before.files().values().forEach(this::checkReadable);
                        compare(before, workspace.analysisWith(texts, root));
                    });
        }
        return new WorkspaceEdit(edits);
    }

    /** A use in text that does not parse would be missed. */
    private void checkReadable(ParsedFile file) {
        if (file.isRefused() || file.skippedWords().contains(oldName)) {
            throw refusal("mend the syntax error at "
                    + place(file.findings().getFirst().span()) + " first");
        }
    }

    private void compare(Analysis before, Analysis after) {
        Set<String> known = before.findings().stream()
                .map(finding -> finding.code().id() + " " + moved(finding.span()))
                .collect(Collectors.toSet());
        for (Finding finding : after.findings()) {
            if (finding.isError() && !known.contains(finding.code().id() + " " + key(finding.span()))) {
                throw refusal("'" + newName + "' would cause an error at " + place(finding.span()) + ": "
                        + finding.message());
            }
        }
        Set<String> meanings = links(before)
                .map(link -> moved(link.from()) + " " + moved(link.to()))
                .collect(Collectors.toSet());
        Set<String> bound = links(before).map(link -> moved(link.from())).collect(Collectors.toSet());
        // A name that was unknown may come to be known; a declaration may not come to replace another.
        Stream.concat(
                        after.symbols().uses().stream().filter(link -> bound.contains(key(link.from()))),
                        after.symbols().overrides().stream())
                .filter(link -> !meanings.contains(key(link.from()) + " " + key(link.to())))
                .findFirst()
                .ifPresent(link -> {
                    throw refusal("'" + newName + "' is taken: the name at " + place(link.from())
                            + " would come to mean the one at " + place(link.to()));
                });
        Set<String> stillBound = links(after).map(link -> key(link.from())).collect(Collectors.toSet());
        links(before)
                .map(Link::from)
                .filter(use -> !stillBound.contains(moved(use)))
                .findFirst()
                .ifPresent(use -> {
                    throw refusal("'" + newName + "' has a meaning of its own at " + place(use));
                });
    }

    private static Stream<Link> links(Analysis analysis) {
        return Stream.concat(analysis.symbols().uses().stream(), analysis.symbols().overrides().stream());
    }

    private static String key(Span span) {
        return span.file() + ":" + span.offset();
    }

    /** The key that a span has once the names before it are replaced. */
    private String moved(Span span) {
        int found = Collections.binarySearch(places.getOrDefault(span.file(), List.of()), span, Spans.ORDER);
        int earlier = found >= 0 ? found : -found - 1;
        return span.file() + ":" + (span.offset() + earlier * (newName.length() - oldName.length()));
    }

    private static String place(Span span) {
        return span.file().replaceFirst(".*[/\\\\]", "") + ":" + span.line();
    }

    private static ResponseErrorException refusal(String message) {
        return new ResponseErrorException(new ResponseError(ResponseErrorCode.RequestFailed, message, null));
    }
}
