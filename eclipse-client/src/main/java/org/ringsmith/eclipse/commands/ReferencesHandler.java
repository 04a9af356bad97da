package org.ringsmith.eclipse.commands;

import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.ui.IWorkbenchPage;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.views.ReferencesQuery;

/** Lists the uses of the name at the cursor in the Search view. */
public final class ReferencesHandler extends CursorHandler {
    @Override
    void execute(Cursor cursor, IWorkbenchPage page) {
        NewSearchUI.activateSearchResultView();
        NewSearchUI.runQueryInBackground(new ReferencesQuery(cursor));
    }
}
