package org.ringsmith.eclipse.views;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ISelectionListener;
import org.eclipse.ui.IWorkbenchPage;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.editor.JavaColours;
import org.ringsmith.eclipse.server.RingsmithServer.Preview;

/** The Java file of the declaration at the cursor. */
public final class JavaPreviewView extends TextView {
    private String path = "";

    @Override
    public void createPartControl(Composite parent) {
        super.createPartControl(parent);
        setContentDescription("Put the cursor in a declaration of a .wqe file.");
        LiveQuery<Preview> query = LiveQuery.start(text(), this::requestPreview, this::show);
        IWorkbenchPage page = getSite().getPage();
        ISelectionListener follower = (part, selection) -> {
            if (part instanceof IEditorPart) {
                query.refresh();
            }
        };
        page.addPostSelectionListener(follower);
        text().addDisposeListener(event -> page.removePostSelectionListener(follower));
    }

    private CompletableFuture<Preview> requestPreview() {
        return Cursor.in(getSite().getPage().getActiveEditor())
                .map(cursor -> RingsmithPlugin.server()
                        .request(remote ->
                                remote.javaPreview(new TextDocumentPositionParams(cursor.id(), cursor.position()))))
                .orElseGet(CompletableFuture::new);
    }

    private void show(Preview preview) {
        if (preview.error() != null) {
            // Half-typed text has errors most of the time, so the last Java stays in view.
            setContentDescription(
                    (path.isEmpty() ? "" : "Out of date: ") + preview.error().replace('\n', ' '));
            return;
        }
        setContentDescription(preview.path());
        if (!preview.text().equals(text().getText())) {
            int top = preview.path().equals(path) ? text().getTopPixel() : 0;
            text().setText(preview.text());
            JavaColours.paint(text());
            text().setTopPixel(top);
        }
        path = preview.path();
    }
}
