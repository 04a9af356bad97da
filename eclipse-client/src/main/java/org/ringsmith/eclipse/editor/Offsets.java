package org.ringsmith.eclipse.editor;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.codemining.AbstractCodeMiningProvider;
import org.eclipse.jface.text.codemining.ICodeMining;
import org.eclipse.jface.text.codemining.LineContentCodeMining;
import org.eclipse.jface.text.source.ISourceViewerExtension5;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Server;

/** The server's inlay hints, as code minings: offsets, sizes and implied values. */
public final class Offsets extends AbstractCodeMiningProvider {
    /** Eclipse asks again only after an edit of the file itself, but hints also follow what it imports. */
    static void keepFresh(ITextViewer viewer) {
        if (viewer instanceof ISourceViewerExtension5 mined) {
            LiveQuery.start(
                    viewer.getTextWidget(),
                    () -> CompletableFuture.completedFuture(mined),
                    ISourceViewerExtension5::updateCodeMinings);
        }
    }

    @Override
    public CompletableFuture<List<? extends ICodeMining>> provideCodeMinings(
            ITextViewer viewer, IProgressMonitor monitor) {
        IDocument document = viewer.getDocument();
        Server server = RingsmithPlugin.server();
        Optional<TextDocumentIdentifier> id = server.documents().identify(document);
        if (id.isEmpty() || !RingsmithPlugin.showsOffsets()) {
            return CompletableFuture.completedFuture(List.of());
        }
        var params = new InlayHintParams(
                id.get(), new Range(new Position(0, 0), Positions.position(document, document.getLength())));
        // After a failure there are none, until the restarted server counts as a change.
        return server.request(remote -> remote.getTextDocumentService().inlayHint(params))
                .handle((hints, failure) -> hints == null || monitor.isCanceled()
                        ? List.of()
                        : hints.stream().map(hint -> mining(document, hint)).toList());
    }

    private ICodeMining mining(IDocument document, InlayHint hint) {
        var place = new org.eclipse.jface.text.Position(Positions.offset(document, hint.getPosition()), 1);
        LineContentCodeMining mining = new LineContentCodeMining(place, this) {};
        mining.setLabel((Boolean.TRUE.equals(hint.getPaddingLeft()) ? " " : "")
                + hint.getLabel().getLeft()
                + (Boolean.TRUE.equals(hint.getPaddingRight()) ? " " : ""));
        return mining;
    }
}
