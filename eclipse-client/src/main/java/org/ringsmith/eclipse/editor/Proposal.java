package org.ringsmith.eclipse.editor;

import java.util.Objects;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.InsertReplaceEdit;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.Positions;

/** One completion, which stays valid while the user types more of it. */
final class Proposal implements ICompletionProposal, ICompletionProposalExtension2 {
    private final CompletionItem item;
    private final Template replacement;
    private final int start;
    private final int requestedAt;
    private final int replacedAfterCursor;

    Proposal(CompletionItem item, Cursor cursor) {
        this.item = item;
        String text;
        requestedAt = cursor.offset();
        if (item.getTextEdit() == null) {
            text = Objects.requireNonNullElse(item.getInsertText(), item.getLabel());
            start = cursor.wordRegion().getOffset();
            replacedAfterCursor = 0;
        } else {
            text = item.getTextEdit().map(TextEdit::getNewText, InsertReplaceEdit::getNewText);
            IRegion region = Positions.region(
                    cursor.document(), item.getTextEdit().map(TextEdit::getRange, InsertReplaceEdit::getInsert));
            start = region.getOffset();
            replacedAfterCursor = Math.max(0, start + region.getLength() - requestedAt);
        }
        replacement = item.getInsertTextFormat() == InsertTextFormat.Snippet
                ? Template.parse(text, newLine(cursor))
                : Template.plain(text);
    }

    private static String newLine(Cursor cursor) {
        int column = cursor.position().getCharacter();
        String before = Positions.text(cursor.document(), new Region(cursor.offset() - column, column));
        return TextUtilities.getDefaultLineDelimiter(cursor.document())
                + before.substring(0, before.length() - before.stripLeading().length());
    }

    @Override
    public boolean validate(IDocument document, int offset, @Nullable DocumentEvent event) {
        String typed = Positions.text(document, new Region(start, offset - start));
        String filter = Objects.requireNonNullElse(item.getFilterText(), item.getLabel());
        return offset >= start && filter.regionMatches(true, 0, typed, 0, typed.length());
    }

    @Override
    public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
        replaceUpTo(viewer.getDocument(), offset);
        if (!replacement.places().isEmpty()) {
            try {
                LinkedPlaces.enter(viewer, replacement, start);
            } catch (BadLocationException e) {
                RingsmithPlugin.warn("The text changed under the template " + item.getLabel(), e);
            }
        }
    }

    @Override
    public void apply(IDocument document) {
        replaceUpTo(document, requestedAt);
    }

    private void replaceUpTo(IDocument document, int offset) {
        try {
            document.replace(start, offset + replacedAfterCursor - start, replacement.text());
        } catch (BadLocationException e) {
            RingsmithPlugin.warn("The text changed under the proposal " + item.getLabel(), e);
        }
    }

    @Override
    public Point getSelection(IDocument document) {
        return replacement.places().stream()
                .map(place -> new Point(start + place.offset(), place.length()))
                .findFirst()
                .orElseGet(() -> new Point(start + replacement.exit(), 0));
    }

    @Override
    public String getDisplayString() {
        return item.getDetail() == null ? item.getLabel() : item.getLabel() + " - " + item.getDetail();
    }

    @Override
    public @Nullable String getAdditionalProposalInfo() {
        if (item.getDocumentation() == null) {
            return null;
        }
        // Eclipse reads this as HTML.
        return item.getDocumentation()
                .map(plain -> plain, MarkupContent::getValue)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\n", "<br>");
    }

    @Override
    public @Nullable Image getImage() {
        return null;
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
        return null;
    }

    @Override
    public void selected(ITextViewer viewer, boolean smartToggle) {}

    @Override
    public void unselected(ITextViewer viewer) {}
}
