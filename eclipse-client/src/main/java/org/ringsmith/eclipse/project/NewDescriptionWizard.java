package org.ringsmith.eclipse.project;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.WizardNewFileCreationPage;
import org.eclipse.ui.ide.IDE;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;
import org.ringsmith.eclipse.editor.Editors;
import org.ringsmith.eclipse.server.RingsmithServer.NewDescriptionParams;
import org.ringsmith.eclipse.server.RingsmithServer.TextAnswer;

/** File &gt; New &gt; Ringsmith Description. The server writes the text. */
public final class NewDescriptionWizard extends Wizard implements INewWizard {
    private static final String TITLE = "New Ringsmith Description";

    private @Nullable Page page;

    @Override
    public void init(IWorkbench workbench, IStructuredSelection selection) {
        setWindowTitle(TITLE);
        setNeedsProgressMonitor(true);
        page = new Page(selection);
    }

    @Override
    public void addPages() {
        addPage(page);
    }

    @Override
    public boolean performFinish() {
        Page filled = Objects.requireNonNull(page);
        var params = new NewDescriptionParams(filled.getFileName(), filled.packageName);
        CompletableFuture<TextAnswer> answer =
                RingsmithPlugin.server().request(remote -> remote.newDescription(params));
        try {
            getContainer().run(true, true, monitor -> Ui.awaitInJob(TITLE, answer, monitor, text -> Status.OK_STATUS));
            if (!answer.isDone() || answer.isCompletedExceptionally()) {
                return false;
            }
            if (answer.join().error() != null) {
                filled.setErrorMessage(answer.join().error());
                return false;
            }
            filled.contents = answer.join().text();
            IFile file = filled.createNewFile();
            if (file != null) {
                IDE.openEditor(Editors.activePage(), file);
            }
            return file != null;
        } catch (InvocationTargetException | PartInitException e) {
            filled.setErrorMessage(Ui.messageOf(e));
            return false;
        } catch (InterruptedException cancelled) {
            return false;
        }
    }

    private static final class Page extends WizardNewFileCreationPage {
        private String packageName = "";
        private String contents = "";

        Page(IStructuredSelection selection) {
            super("file", selection);
            setTitle("Ringsmith Description");
            setDescription("Creates a description of a device that is named after the file.");
            setFileExtension("wqe");
        }

        /** The package takes the place of the controls for links, which a new text has no use for. */
        @Override
        protected void createAdvancedControls(Composite parent) {
            Composite row = new Composite(parent, SWT.NONE);
            GridLayoutFactory.fillDefaults().numColumns(2).applyTo(row);
            GridDataFactory.fillDefaults().applyTo(row);
            new Label(row, SWT.NONE).setText("Java &package:");
            Text box = new Text(row, SWT.BORDER);
            box.setMessage("com.acme (optional)");
            GridDataFactory.fillDefaults().grab(true, false).applyTo(box);
            box.addModifyListener(event -> {
                packageName = box.getText();
                setPageComplete(validatePage());
            });
        }

        @Override
        protected IStatus validateLinkedResource() {
            return Status.OK_STATUS;
        }

        @Override
        protected void createLinkTarget() {}

        @Override
        protected InputStream getInitialContents() {
            return new ByteArrayInputStream(contents.getBytes(StandardCharsets.UTF_8));
        }
    }
}
