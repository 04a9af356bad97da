package org.ringsmith.eclipse.editor;

import java.util.concurrent.CompletableFuture;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.DefaultInformationControl;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Server;

/** Hovers, in the editor's font so that bit pictures line up. */
public final class Hovers implements ITextHover, ITextHoverExtension {
    private static final String ANSWER = RingsmithPlugin.ID + ".hover";

    @Override
    public IRegion getHoverRegion(ITextViewer viewer, int offset) {
        return Positions.word(viewer.getDocument(), offset);
    }

    @Override
    @SuppressWarnings("deprecation")
    public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
        Cursor cursor = Cursor.at(viewer.getDocument(), region.getOffset()).orElse(null);
        if (cursor == null) {
            return null;
        }
        if (Display.getCurrent() == null) {
            return Ui.await(request(cursor)).map(Hovers::textOf).orElse(null);
        }
        if (viewer.getTextWidget().getData(ANSWER) instanceof Hover answer) {
            return textOf(answer);
        }
        showWhenAnswered(viewer, cursor);
        return null;
    }

    /** F2 asks on the UI thread, which must not wait. So it gets nothing, and is repeated once the answer is here. */
    private static void showWhenAnswered(ITextViewer viewer, Cursor cursor) {
        Server server = RingsmithPlugin.server();
        long revision = server.revision();
        StyledText widget = viewer.getTextWidget();
        Point selection = viewer.getSelectedRange();
        Ui.whenAnswered("Show Hover", request(cursor), answer -> {
            if (answer != null
                    && !widget.isDisposed()
                    && widget.isVisible()
                    && revision == server.revision()
                    && selection.equals(viewer.getSelectedRange())) {
                widget.setData(ANSWER, answer);
                try {
                    viewer.getTextOperationTarget().doOperation(ISourceViewer.INFORMATION);
                } finally {
                    widget.setData(ANSWER, null);
                }
            }
        });
    }

    private static CompletableFuture<Hover> request(Cursor cursor) {
        var params = new HoverParams(cursor.id(), cursor.position());
        return RingsmithPlugin.server()
                .request(remote -> remote.getTextDocumentService().hover(params));
    }

    private static @Nullable String textOf(Hover hover) {
        MarkupContent content = hover.getContents().getRight();
        return content == null ? null : content.getValue();
    }

    @Override
    public IInformationControlCreator getHoverControlCreator() {
        return Popup::new;
    }

    private static final class Popup extends DefaultInformationControl {
        Popup(Shell parent) {
            super(parent, (String) null, new Monospaced());
        }

        /** Eclipse's limits would cut a bit picture off. */
        @Override
        public Point computeSizeConstraints(int widthInChars, int heightInChars) {
            return super.computeSizeConstraints(Math.max(widthInChars, 100), Math.max(heightInChars, 30));
        }

        @Override
        public IInformationControlCreator getInformationPresenterControlCreator() {
            return Popup::new;
        }
    }

    private static final class Monospaced implements DefaultInformationControl.IInformationPresenter {
        @Override
        @SuppressWarnings("deprecation")
        public String updatePresentation(
                Display display, String text, TextPresentation presentation, int maxWidth, int maxHeight) {
            StyleRange style = new StyleRange(0, text.length(), null, null);
            style.font = JFaceResources.getTextFont();
            presentation.addStyleRange(style);
            return text;
        }
    }
}
