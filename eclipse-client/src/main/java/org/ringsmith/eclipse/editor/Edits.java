package org.ringsmith.eclipse.editor;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.RewriteSessionEditProcessor;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.DocumentChange;
import org.eclipse.ltk.core.refactoring.PerformChangeOperation;
import org.eclipse.ltk.core.refactoring.RefactoringCore;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.core.refactoring.TextChange;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.text.edits.MalformedTreeException;
import org.eclipse.text.edits.MultiTextEdit;
import org.eclipse.text.edits.ReplaceEdit;
import org.eclipse.text.undo.DocumentUndoManagerRegistry;
import org.eclipse.text.undo.IDocumentUndoManager;
import org.eclipse.ui.PlatformUI;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.server.Positions;
import org.ringsmith.eclipse.server.Uris;

/** Applies the server's edits as one step that Undo takes back: to all of their files, or to none. */
public final class Edits {
    private Edits() {}

    /**
     * Applies an edit, unless a description has changed since it was requested.
     *
     * @param saveMode of {@link TextFileChange}, for files that are open; closed ones are saved
     */
    public static void apply(String name, WorkspaceEdit edit, long revision, int saveMode) {
        if (revision != RingsmithPlugin.server().revision()) {
            Ui.showProblem(name, "The text changed in the meantime, so nothing was done. Try again.");
            return;
        }
        try {
            CompositeChange all = new CompositeChange(name);
            for (Map.Entry<String, List<TextEdit>> file : byUri(edit).entrySet()) {
                all.add(change(name, file.getKey(), file.getValue(), saveMode));
            }
            all.initializeValidationData(new NullProgressMonitor());
            PerformChangeOperation operation = new PerformChangeOperation(all);
            operation.setUndoManager(RefactoringCore.getUndoManager(), name);
            // Its lock on the files is taken without freezing the window behind a running build.
            PlatformUI.getWorkbench()
                    .getProgressService()
                    .runInUI(
                            PlatformUI.getWorkbench().getProgressService(),
                            monitor -> {
                                try {
                                    operation.run(monitor);
                                } catch (CoreException e) {
                                    throw new InvocationTargetException(e);
                                }
                            },
                            ResourcesPlugin.getWorkspace().getRoot());
            if (operation.getValidationStatus().hasFatalError()) {
                Ui.showProblem(
                        name, operation.getValidationStatus().getMessageMatchingSeverity(RefactoringStatus.FATAL));
            }
        } catch (CoreException | MalformedTreeException e) {
            Ui.showProblem(name, Ui.messageOf(e));
        } catch (InvocationTargetException e) {
            Ui.showProblem(name, Ui.messageOf(e.getTargetException()));
        } catch (InterruptedException cancelled) {
            // The user stopped waiting for the lock.
        }
    }

    /** Edits one open document, as one step of its editor's Undo. */
    public static void apply(IDocument document, List<? extends TextEdit> edits) throws BadLocationException {
        IDocumentUndoManager undo = DocumentUndoManagerRegistry.getDocumentUndoManager(document);
        undo.beginCompoundChange();
        try {
            new RewriteSessionEditProcessor(document, combined(document, edits), org.eclipse.text.edits.TextEdit.NONE)
                    .performEdits();
        } finally {
            undo.endCompoundChange();
        }
    }

    private static Map<String, List<TextEdit>> byUri(WorkspaceEdit edit) {
        // This client does not announce `documentChanges`.
        return Objects.requireNonNullElse(edit.getChanges(), Map.of());
    }

    private static TextChange change(String name, String uri, List<TextEdit> edits, int saveMode) throws CoreException {
        Optional<IDocument> open = RingsmithPlugin.server().documents().find(uri);
        Optional<IFile> file = Uris.file(uri);
        TextChange change;
        if (file.isPresent()) {
            TextFileChange inFile = new TextFileChange(name, file.get());
            inFile.setSaveMode(open.isPresent() ? saveMode : TextFileChange.KEEP_SAVE_STATE);
            change = inFile;
        } else if (open.isPresent()) {
            change = new DocumentChange(name, open.get());
        } else {
            throw new CoreException(Status.error(new File(URI.create(uri))
                    + " would change too, and is outside the workspace. Open it, then try again."));
        }
        change.setEdit(combined(change.getCurrentDocument(new NullProgressMonitor()), edits));
        return change;
    }

    private static MultiTextEdit combined(IDocument document, List<? extends TextEdit> edits) {
        String lineEnd = TextUtilities.getDefaultLineDelimiter(document);
        MultiTextEdit all = new MultiTextEdit();
        for (TextEdit edit : edits) {
            IRegion region = Positions.region(document, edit.getRange());
            all.addChild(new ReplaceEdit(
                    region.getOffset(), region.getLength(), edit.getNewText().replaceAll("\r?\n", lineEnd)));
        }
        return all;
    }
}
