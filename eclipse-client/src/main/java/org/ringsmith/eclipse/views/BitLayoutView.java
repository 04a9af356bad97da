package org.ringsmith.eclipse.views;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTError;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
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
import org.ringsmith.eclipse.server.RingsmithServer.QueueView;
import org.ringsmith.eclipse.server.RingsmithServer.QueueViewParams;

/** The diagram of the layout at the cursor, or the page of the queue there. */
public final class BitLayoutView extends ViewPart {
    public static final String ID = RingsmithPlugin.ID + ".bitLayout";
    private static final String NOTHING = "Put the cursor in a layout or a queue of a .wqe file.";
    private static final String NO_BROWSER = "The bytes of a queue need an embedded browser, such as WebKitGTK.";

    private record Answer(
            @Nullable QueueView queue, @Nullable Diagram diagram) {}

    private final Map<String, String> choices = new HashMap<>();
    private final StackLayout stack = new StackLayout();
    private @Nullable LiveQuery<Answer> query;
    private @Nullable QueuePage queuePage;
    private boolean lacksBrowser;

    @Override
    public void createPartControl(Composite parent) {
        IWorkbenchPage page = getSite().getPage();
        Composite pages = new Composite(parent, SWT.NONE);
        pages.setLayout(stack);
        DiagramCanvas canvas = new DiagramCanvas(pages, this::reveal);
        stack.topControl = canvas.control();
        setContentDescription(NOTHING);
        LiveQuery<Answer> started = LiveQuery.start(pages, this::ask, answer -> {
            stack.topControl = show(answer, pages, canvas);
            pages.layout();
        });
        query = started;
        ISelectionListener follower = (part, selection) -> {
            if (part instanceof IEditorPart) {
                started.refresh();
            }
        };
        page.addPostSelectionListener(follower);
        pages.addDisposeListener(event -> page.removePostSelectionListener(follower));
    }

    private CompletableFuture<Answer> ask() {
        Optional<Cursor> cursor = Cursor.in(getSite().getPage().getActiveEditor());
        if (cursor.isEmpty()) {
            return CompletableFuture.completedFuture(new Answer(null, null));
        }
        var place =
                new TextDocumentPositionParams(cursor.get().id(), cursor.get().position());
        var chosen = new QueueViewParams(place.getTextDocument(), place.getPosition(), Map.copyOf(choices));
        return RingsmithPlugin.server()
                .<@Nullable QueueView>request(remote -> remote.queueView(chosen))
                .thenCombine(
                        RingsmithPlugin.server().<@Nullable Diagram>request(remote -> remote.diagram(place)),
                        Answer::new);
    }

    private Control show(Answer answer, Composite pages, DiagramCanvas canvas) {
        QueueView queue = answer.queue();
        QueuePage page = queue == null ? null : queuePage(pages);
        if (queue != null && page != null) {
            setContentDescription("queue " + queue.queue());
            page.show(queue.html());
            return page.control();
        }
        Diagram diagram = answer.diagram();
        setContentDescription(queue != null ? NO_BROWSER : diagram == null ? NOTHING : title(diagram));
        canvas.show(diagram);
        return canvas.control();
    }

    /** A browser is costly, so it starts with the first queue. */
    private @Nullable QueuePage queuePage(Composite pages) {
        if (queuePage == null && !lacksBrowser) {
            try {
                queuePage = new QueuePage(pages, this::choose, this::reveal);
            } catch (SWTError noBrowser) {
                lacksBrowser = true;
            }
        }
        return queuePage;
    }

    private void choose(Map<String, String> changes) {
        choices.putAll(changes);
        Objects.requireNonNull(query).refresh();
    }

    private void reveal(Location location) {
        Editors.reveal(getSite().getPage(), location);
    }

    private static String title(Diagram diagram) {
        return diagram.device().isEmpty() ? diagram.layout() : diagram.layout() + " in " + diagram.device();
    }

    @Override
    public void setFocus() {
        if (stack.topControl != null) {
            stack.topControl.setFocus();
        }
    }
}
