package org.ringsmith.server.tool;

import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.git.Revision;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.generator.html.DiffPage;
import org.ringsmith.server.tool.RingsmithService.DiffParams;
import org.ringsmith.server.tool.RingsmithService.DiffResult;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Compares a description with an older one, from another file or from Git. */
public final class Comparison {
    private Comparison() {}

    public static DiffResult run(Workspace workspace, DiffParams params) throws InputException {
        Document document = Inputs.document(workspace, params.textDocument());
        Version after = version(workspace, document);
        Version before;
        if (params.otherUri() != null && params.gitRef() == null) {
            before = version(workspace, Inputs.document(workspace, workspace.path(params.otherUri())));
        } else if (params.gitRef() != null && params.otherUri() == null) {
            before = Revision.mergeBase(document.path(), params.gitRef())
                    .load(document.path(), workspace.importPath(document.path()));
        } else {
            throw new InputException("give either another file or a Git revision to compare with");
        }
        Report report = Diff.between(before, after);
        return new DiffResult(DiffPage.of(report), report.text(), report.breaksWire());
    }

    private static Version version(Workspace workspace, Document document) throws InputException {
        return Version.of(String.valueOf(document.path().getFileName()), Inputs.valid(workspace, document));
    }
}
