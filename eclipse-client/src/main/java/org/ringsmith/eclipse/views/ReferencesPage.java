package org.ringsmith.eclipse.views;

import java.util.Arrays;
import java.util.Comparator;
import org.eclipse.jface.viewers.IStructuredContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.search.ui.text.AbstractTextSearchResult;
import org.eclipse.search.ui.text.AbstractTextSearchViewPage;
import org.eclipse.search.ui.text.Match;
import org.eclipse.ui.PartInitException;
import org.ringsmith.eclipse.views.ReferencesQuery.Use;

/** Lists references in the Search view, a row for each line. */
public final class ReferencesPage extends AbstractTextSearchViewPage {
    public ReferencesPage() {
        super(FLAG_LAYOUT_FLAT);
    }

    @Override
    protected void configureTableViewer(TableViewer viewer) {
        Comparator<Use> order = Comparator.comparing(
                        (Use use) -> use.file().getFullPath().toString())
                .thenComparingInt(Use::line);
        viewer.setContentProvider(
                (IStructuredContentProvider) result -> Arrays.stream(((AbstractTextSearchResult) result).getElements())
                        .map(Use.class::cast)
                        .sorted(order)
                        .toArray());
        viewer.setLabelProvider(LabelProvider.createTextProvider(element -> {
            Use use = (Use) element;
            return use.file().getFullPath().makeRelative() + ":" + use.line() + ":  " + use.text();
        }));
    }

    @Override
    protected void configureTreeViewer(TreeViewer viewer) {
        throw new IllegalStateException("this page has only the flat layout");
    }

    @Override
    protected void elementsChanged(Object[] elements) {
        getViewer().refresh();
    }

    @Override
    protected void clear() {
        getViewer().refresh();
    }

    @Override
    protected void showMatch(Match match, int offset, int length, boolean activate) throws PartInitException {
        openAndSelect(getSite().getPage(), ((Use) match.getElement()).file(), offset, length, activate);
    }
}
