package org.ringsmith.eclipse.editor;

import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.hyperlink.AbstractHyperlinkDetector;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.ui.IWorkbenchPage;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;

/** F3 and Ctrl+click. Eclipse looks for links on the UI thread, so the server is asked only when one is followed. */
public final class Definitions extends AbstractHyperlinkDetector {
    @Override
    public IHyperlink @Nullable [] detectHyperlinks(ITextViewer viewer, IRegion region, boolean canShowSeveral) {
        return Cursor.at(viewer.getDocument(), region.getOffset())
                .filter(cursor -> !cursor.word().isEmpty())
                .map(cursor -> new IHyperlink[] {new DefinitionLink(cursor)})
                .orElse(null);
    }

    private record DefinitionLink(Cursor cursor) implements IHyperlink {
        @Override
        public IRegion getHyperlinkRegion() {
            return cursor.wordRegion();
        }

        @Override
        public String getTypeLabel() {
            return getHyperlinkText();
        }

        @Override
        public String getHyperlinkText() {
            return "Open Declaration";
        }

        @Override
        public void open() {
            IWorkbenchPage page = Editors.activePage();
            long revision = RingsmithPlugin.server().revision();
            var params = new DefinitionParams(cursor.id(), cursor.position());
            Ui.whenAnswered(
                    getHyperlinkText(),
                    RingsmithPlugin.server()
                            .request(remote -> remote.getTextDocumentService().definition(params)),
                    answer -> {
                        if (revision != RingsmithPlugin.server().revision()) {
                            Ui.showStatus(page, "Not opened: the text changed in the meantime");
                        } else if (answer == null
                                || answer.getLeft() == null
                                || answer.getLeft().isEmpty()) {
                            Ui.showStatus(page, "'" + cursor.word() + "' has no declaration");
                        } else {
                            Editors.reveal(page, answer.getLeft().get(0));
                        }
                    });
        }
    }
}
