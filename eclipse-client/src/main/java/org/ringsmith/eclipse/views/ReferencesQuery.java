package org.ringsmith.eclipse.views;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.search.ui.ISearchQuery;
import org.eclipse.search.ui.ISearchResult;
import org.eclipse.search.ui.text.AbstractTextSearchResult;
import org.eclipse.search.ui.text.IEditorMatchAdapter;
import org.eclipse.search.ui.text.IFileMatchAdapter;
import org.eclipse.search.ui.text.Match;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Cursor;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Server;
import org.ringsmith.eclipse.server.Uris;

/** Finds references for the Search view. */
public final class ReferencesQuery implements ISearchQuery {
    /** A line of the result. */
    record Use(IFile file, int line, String text) {}

    private final ReferenceParams params;
    private final String name;
    private final Result result = new Result();

    public ReferencesQuery(Cursor cursor) {
        params = new ReferenceParams(cursor.id(), cursor.position(), new ReferenceContext(true));
        name = cursor.word();
    }

    @Override
    public IStatus run(IProgressMonitor monitor) {
        result.removeAll();
        Server server = RingsmithPlugin.server();
        return Ui.awaitInJob(
                "References",
                server.request(remote -> remote.getTextDocumentService().references(params)),
                monitor,
                locations -> locations == null ? Status.OK_STATUS : list(locations, server));
    }

    private IStatus list(List<? extends Location> locations, Server server) {
        Map<IFile, IDocument> texts = new HashMap<>();
        try {
            for (Location location : locations) {
                IFile file = Uris.file(location.getUri()).orElse(null);
                if (file != null) {
                    IDocument text = texts.containsKey(file)
                            ? texts.get(file)
                            : server.documents().snapshot(file);
                    texts.put(file, text);
                    result.addMatch(match(file, text, location.getRange()));
                }
            }
            return Status.OK_STATUS;
        } catch (CoreException e) {
            return e.getStatus();
        }
    }

    private static Match match(IFile file, IDocument text, Range range) {
        int line = range.getStart().getLine();
        IRegion wholeLine = Positions.region(text, new Range(new Position(line, 0), new Position(line + 1, 0)));
        IRegion region = Positions.region(text, range);
        return new Match(
                new Use(file, line + 1, Positions.text(text, wholeLine).strip()),
                region.getOffset(),
                region.getLength());
    }

    @Override
    public String getLabel() {
        return "References to '" + name + "'";
    }

    @Override
    public boolean canRerun() {
        return false;
    }

    @Override
    public boolean canRunInBackground() {
        return true;
    }

    @Override
    public ISearchResult getSearchResult() {
        return result;
    }

    /** Named in plugin.xml, which gives it its page. */
    public final class Result extends AbstractTextSearchResult {
        @Override
        public String getLabel() {
            return ReferencesQuery.this.getLabel() + ": " + getMatchCount();
        }

        @Override
        public String getTooltip() {
            return getLabel();
        }

        @Override
        public @Nullable ImageDescriptor getImageDescriptor() {
            return null;
        }

        @Override
        public ISearchQuery getQuery() {
            return ReferencesQuery.this;
        }

        @Override
        public @Nullable IEditorMatchAdapter getEditorMatchAdapter() {
            return null;
        }

        @Override
        public @Nullable IFileMatchAdapter getFileMatchAdapter() {
            return null;
        }
    }
}
