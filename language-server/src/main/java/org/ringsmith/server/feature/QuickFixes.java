package org.ringsmith.server.feature;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Offers the fixes of the findings on the selected lines. Where two things clash, either one's line will do. */
public final class QuickFixes {
    private QuickFixes() {}

    public static List<CodeAction> in(Workspace workspace, Document document, CodeActionParams params) {
        List<String> only =
                params.getContext() == null ? null : params.getContext().getOnly();
        if (only != null && only.stream().noneMatch(CodeActionKind.QuickFix::startsWith)) {
            return List.of();
        }
        int firstLine = params.getRange().getStart().getLine();
        int lastLine = params.getRange().getEnd().getLine();
        Span cursor = document.at(params.getRange().getStart());
        return Diagnostics.findingsIn(workspace, document.path(), workspace.roots()).stream()
                .filter(finding -> document.holds(finding.span()))
                .filter(finding -> Stream.concat(
                                Stream.of(finding.span()),
                                finding.related().stream().map(Finding.Related::span))
                        .filter(document::holds)
                        .map(document::range)
                        .anyMatch(range -> range.getStart().getLine() <= lastLine
                                && firstLine <= range.getEnd().getLine()))
                .sorted(Comparator.comparingInt(finding -> Spans.distance(finding.span(), cursor)))
                .flatMap(finding ->
                        finding.fixes().stream().flatMap(fix -> action(workspace, document, finding, fix).stream()))
                .toList();
    }

    private static Optional<CodeAction> action(Workspace workspace, Document document, Finding finding, Fix fix) {
        return workspace
                .document(fix.edits().getFirst().span())
                .filter(target -> !target.isReadOnly())
                .map(target -> {
                    List<TextEdit> edits = fix.edits().stream()
                            .map(edit -> new TextEdit(target.range(edit.span()), edit.text()))
                            .toList();
                    CodeAction action = new CodeAction(fix.title());
                    action.setKind(CodeActionKind.QuickFix);
                    action.setDiagnostics(List.of(Diagnostics.of(workspace, document.path(), finding)));
                    action.setIsPreferred(fix.equals(finding.fixes().getFirst()));
                    action.setEdit(new WorkspaceEdit(Map.of(workspace.uri(target.path()), edits)));
                    return action;
                });
    }
}
