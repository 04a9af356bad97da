package org.ringsmith.eclipse.project;

import java.util.Optional;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PropertyPage;
import org.ringsmith.eclipse.Ui;

/** A project's Properties &gt; Ringsmith. */
public final class ProjectPage extends PropertyPage {
    private Optional<String> saved = Optional.empty();
    private Optional<String> chosen = Optional.empty();

    @Override
    protected Control createContents(Composite parent) {
        noDefaultAndApplyButton();
        try {
            saved = Builder.outputFolderOf(project());
        } catch (CoreException e) {
            setErrorMessage(Ui.messageOf(e));
        }
        Composite page = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).applyTo(page);
        Button onSave = new Button(page, SWT.CHECK);
        onSave.setText("&Generate Java on save");
        onSave.setSelection(saved.isPresent());
        GridDataFactory.fillDefaults().span(2, 1).applyTo(onSave);
        new Label(page, SWT.NONE).setText("&Output folder:");
        Text folder = new Text(page, SWT.BORDER);
        folder.setText(saved.orElse(OutputFolder.DEFAULT));
        GridDataFactory.fillDefaults().grab(true, false).applyTo(folder);
        Label note = new Label(page, SWT.WRAP);
        note.setText("In a Java project, the folder becomes a source folder."
                + " A project that runs Ringsmith's Maven plugin generates on save without this.");
        GridDataFactory.fillDefaults().span(2, 1).hint(300, SWT.DEFAULT).applyTo(note);

        Listener update = event -> choose(onSave.getSelection(), folder);
        onSave.addListener(SWT.Selection, update);
        folder.addListener(SWT.Modify, update);
        choose(onSave.getSelection(), folder);
        return page;
    }

    private void choose(boolean onSave, Text folder) {
        folder.setEnabled(onSave);
        chosen = onSave ? Optional.of(folder.getText().strip()) : Optional.empty();
        String problem = onSave ? OutputFolder.problemWith(folder.getText()) : null;
        setErrorMessage(problem);
        setValid(problem == null);
    }

    private IProject project() {
        return Adapters.adapt(getElement(), IProject.class);
    }

    @Override
    public boolean performOk() {
        if (!chosen.equals(saved)) {
            IProject project = project();
            Optional<String> folder = chosen;
            Job.create("Configure " + project.getName(), (ICoreRunnable)
                            monitor -> project.getWorkspace().run(batch -> Builder.configure(project, folder), monitor))
                    .schedule();
            saved = chosen;
        }
        return true;
    }
}
