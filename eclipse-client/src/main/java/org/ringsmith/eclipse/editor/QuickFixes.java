package org.ringsmith.eclipse.editor;

import java.util.List;
import org.eclipse.core.resources.IMarker;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Problems;
import org.ringsmith.eclipse.server.Server;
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
        Server server = RingsmithPlugin.server();
        long revision = server.revision();
        var id = new TextDocumentIdentifier(Uris.of(marker.getResource().getLocationURI()));
        return Problems.diagnosticOf(marker)
                .map(diagnostic ->
                        new CodeActionParams(id, diagnostic.getRange(), new CodeActionContext(List.of(diagnostic))))
                .flatMap(params -> Ui.await(
                        server.request(remote -> remote.getTextDocumentService().codeAction(params))))
                .stream()
                .flatMap(List::stream)
                .filter(action -> action.isRight() && action.getRight().getEdit() != null)
                .map(action -> new Fix(action.getRight(), revision))
                .toArray(IMarkerResolution[]::new);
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
