package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.User.act;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.ui.texteditor.ITextEditor;

/** An open editor. Places are given as patterns, and mean the end of their first match. */
record Editor(ITextEditor part) {
    IDocument document() {
        return part.getDocumentProvider().getDocument(part.getEditorInput());
    }

    String text() {
        return document().get();
    }

    int after(String pattern) {
        Matcher match = Pattern.compile(pattern).matcher(text());
        assertThat(match.find()).as("the text has %s", pattern).isTrue();
        return match.end();
    }

    void moveTo(String pattern) {
        act(() -> {
            User.page().activate(part);
            part.selectAndReveal(after(pattern), 0);
        });
    }

    void type(String pattern, String typed) {
        act(() -> {
            int offset = after(pattern);
            for (int i = 0; i < typed.length(); i++) {
                document().replace(offset++, 0, typed.substring(i, i + 1));
            }
            part.selectAndReveal(offset, 0);
        });
    }

    /** In one edit, so that no marker stands for half of the line and is replaced while a check uses it. */
    void typeOverlap() {
        act(() -> {
            String line = "\n      [35:32] priority = 0";
            int offset = after("\\[63:56] +list_length.*");
            document().replace(offset, 0, line);
            part.selectAndReveal(offset + line.length(), 0);
        });
    }

    ITextSelection selection() {
        return (ITextSelection) part.getSelectionProvider().getSelection();
    }

    StyleRange styleBefore(String pattern) {
        return part.getAdapter(ITextViewer.class).getTextWidget().getStyleRangeAtOffset(after(pattern) - 1);
    }

    /** The text under each error squiggle. */
    List<String> underlined() throws BadLocationException {
        IAnnotationModel model = part.getDocumentProvider().getAnnotationModel(part.getEditorInput());
        List<String> texts = new ArrayList<>();
        for (Iterator<Annotation> all = model.getAnnotationIterator(); all.hasNext(); ) {
            Annotation annotation = all.next();
            if (annotation.getType().endsWith(".error")) {
                texts.add(document()
                        .get(
                                model.getPosition(annotation).getOffset(),
                                model.getPosition(annotation).getLength()));
            }
        }
        return texts;
    }
}
