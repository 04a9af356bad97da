package org.ringsmith.eclipse.views;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ISelectionListener;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.LiveQuery;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.editor.Editors;
import org.ringsmith.eclipse.server.RingsmithServer.Diagram;

/** The diagram of the layout at the cursor. */
public final class BitLayoutView extends ViewPart {
    public static final String ID = RingsmithPlugin.ID + ".bitLayout";
    private static final String NOTHING = "Put the cursor in a layout of a .wqe file.";

    private @Nullable DiagramCanvas canvas;

    @Override
    public void createPartControl(Composite parent) {
        IWorkbenchPage page = getSite().getPage();
        DiagramCanvas created = new DiagramCanvas(parent, location -> Editors.reveal(page, location));
        canvas = created;
        setContentDescription(NOTHING);
        LiveQuery<@Nullable Diagram> query = LiveQuery.start(created.control(), this::requestDiagram, diagram -> {
            setContentDescription(diagram == null ? NOTHING : title(diagram));
            created.show(diagram);
        });
        ISelectionListener follower = (part, selection) -> {
            if (part instanceof IEditorPart) {
                query.refresh();
            }
        };
        page.addPostSelectionListener(follower);
        created.control().addDisposeListener(event -> page.removePostSelectionListener(follower));
    }

    private static String title(Diagram diagram) {
        return diagram.device().isEmpty() ? diagram.layout() : diagram.layout() + " in " + diagram.device();
    }

    private CompletableFuture<@Nullable Diagram> requestDiagram() {
        Optional<Cursor> cursor = Cursor.in(getSite().getPage().getActiveEditor());
        if (cursor.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        var params =
                new TextDocumentPositionParams(cursor.get().id(), cursor.get().position());
        return RingsmithPlugin.server().<@Nullable Diagram>request(remote -> remote.diagram(params));
    }

    @Override
    public void setFocus() {
        if (canvas != null) {
            canvas.control().setFocus();
        }
    }
}
