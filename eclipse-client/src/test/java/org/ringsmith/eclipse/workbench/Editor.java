package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.User.act;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.codemining.ICodeMining;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.text.source.inlined.LineContentAnnotation;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.texteditor.ITextEditor;

/** An open editor. Places are given as patterns, and mean the end of their first match. */
record Editor(ITextEditor part) {
    static Editor active() {
        return new Editor((ITextEditor) User.page().getActiveEditor());
    }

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

    void pressTab() {
        Event key = new Event();
        key.character = SWT.TAB;
        key.keyCode = SWT.TAB;
        part.getAdapter(ITextViewer.class).getTextWidget().notifyListeners(SWT.KeyDown, key);
    }

    /** The items of the context menu. */
    List<MenuItem> menu() {
        return items(part.getAdapter(ITextViewer.class).getTextWidget().getMenu());
    }

    static List<MenuItem> items(Menu menu) {
        menu.notifyListeners(SWT.Show, new Event());
        return List.of(menu.getItems());
    }

    /** The label that is drawn before a word, or an empty one. Eclipse has no API that tells. */
    String miningBefore(String word) throws ReflectiveOperationException {
        ISourceViewer viewer = (ISourceViewer) part.getAdapter(ITextViewer.class);
        for (Iterator<Annotation> all = viewer.getAnnotationModel().getAnnotationIterator(); all.hasNext(); ) {
            if (all.next() instanceof LineContentAnnotation drawn
                    && !drawn.isMarkedDeleted()
                    && drawn.getPosition().getOffset() == text().indexOf(word)) {
                Field minings = drawn.getClass().getDeclaredField("fMinings");
                minings.setAccessible(true);
                return ((ICodeMining) ((List<?>) minings.get(drawn)).get(0)).getLabel();
            }
        }
        return "";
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
