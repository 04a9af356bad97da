package org.ringsmith.eclipse.editor;

import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.DefaultInformationControl;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Positions;

/** Hovers, in the editor's font so that bit pictures line up. */
public final class Hovers implements ITextHover, ITextHoverExtension {
    @Override
    public IRegion getHoverRegion(ITextViewer viewer, int offset) {
        return Positions.word(viewer.getDocument(), offset);
    }

    @Override
    @SuppressWarnings("deprecation")
    public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
        return Cursor.at(viewer.getDocument(), region.getOffset())
                .map(cursor -> new HoverParams(cursor.id(), cursor.position()))
                .flatMap(params -> Ui.await(RingsmithPlugin.server()
                        .request(remote -> remote.getTextDocumentService().hover(params))))
                .map(hover -> hover.getContents().getRight())
                .map(MarkupContent::getValue)
                .orElse(null);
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
