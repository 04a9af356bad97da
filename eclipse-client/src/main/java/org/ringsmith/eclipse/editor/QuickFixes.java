package org.ringsmith.eclipse.editor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.resources.IMarker;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Problems;
import org.ringsmith.eclipse.server.Uris;

/** The server's fixes for a marker, for Ctrl+1 in the editor and in the Problems view. */
public final class QuickFixes implements IMarkerResolutionGenerator2 {
    /** Eclipse asks this for each marker that it paints, too often to ask the server. */
    @Override
    public boolean hasResolutions(IMarker marker) {
        return true;
    }

    @Override
    public IMarkerResolution[] getResolutions(IMarker marker) {
        Diagnostic diagnostic = Problems.diagnosticOf(marker).orElse(null);
        if (diagnostic == null) {
            return new IMarkerResolution[0];
        }
        var id = new TextDocumentIdentifier(Uris.of(marker.getResource().getLocationURI()));
        var question = new Question(
                new CodeActionParams(id, diagnostic.getRange(), new CodeActionContext(List.of(diagnostic))),
                RingsmithPlugin.server().revision());
        return Ui.await(question.ask()).map(question::fixesIn).orElseGet(() -> new IMarkerResolution[] {question});
    }

    /** Stands in for the fixes if the server has not answered in time. It asks again, and offers them in a dialog. */
    private record Question(CodeActionParams params, long revision) implements IMarkerResolution {
        private static final String TITLE = "Quick Fix";

        CompletableFuture<List<Either<Command, CodeAction>>> ask() {
            return RingsmithPlugin.server()
                    .request(remote -> remote.getTextDocumentService().codeAction(params));
        }

        IMarkerResolution[] fixesIn(List<Either<Command, CodeAction>> answer) {
            return answer.stream()
                    .filter(action -> action.isRight() && action.getRight().getEdit() != null)
                    .map(action -> new Fix(action.getRight(), revision))
                    .toArray(IMarkerResolution[]::new);
        }

        @Override
        public String getLabel() {
            return "Wait for the language server's fixes...";
        }

        @Override
        public void run(IMarker marker) {
            Ui.whenAnswered(TITLE, ask(), answer -> {
                var dialog = new ElementListSelectionDialog(
                        PlatformUI.getWorkbench().getModalDialogShellProvider().getShell(),
                        LabelProvider.createTextProvider(fix -> ((IMarkerResolution) fix).getLabel()));
                dialog.setTitle(TITLE);
                dialog.setMessage("Choose a fix:");
                dialog.setEmptyListMessage("This problem has no quick fix.");
                dialog.setHelpAvailable(false);
                dialog.setElements(fixesIn(answer));
                if (dialog.open() == Window.OK && dialog.getFirstResult() instanceof IMarkerResolution fix) {
                    fix.run(marker);
                }
            });
        }
    }

    private record Fix(CodeAction action, long revision) implements IMarkerResolution {
        @Override
        public String getLabel() {
            return action.getTitle();
        }

        @Override
        public void run(IMarker marker) {
            Edits.apply(getLabel(), action.getEdit(), revision, TextFileChange.LEAVE_DIRTY);
        }
    }
}
