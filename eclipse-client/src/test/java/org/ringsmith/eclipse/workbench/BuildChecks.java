package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.awaitError;
import static org.ringsmith.eclipse.workbench.Fixture.errors;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;
import static org.ringsmith.eclipse.workbench.User.page;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** Generation on save, and the way back from what it generates. The Java tools are not installed yet. */
final class BuildChecks {
    private BuildChecks() {}

    public static void aProjectThatOptsInGeneratesOnSave() throws Exception {
        IProject project = Fixture.newProject("on save");
        try {
            IFile description = project.getFile("acme.wqe");
            IFile java = project.getFile("gen/java/acme/Probe.java");
            Fixture.write(description, "device acme {\n  layout Probe { first: le32 }\n}\n");
            generateOnSave(project, true, "gen/java");
            eventually(() -> assertThat(java.readString()).contains("setFirst"));

            Editor editor = open(description);
            editor.type("first: le32", "  last_word: le32");
            act(() -> page().saveEditor(editor.part(), false));
            eventually(() -> assertThat(java.readString()).contains("setLastWord"));

            Editor generated = new Editor(
                    User.see(() -> (ITextEditor) IDE.openEditor(page(), java, "org.eclipse.ui.DefaultTextEditor")));
            generated.moveTo("void setLast");
            eventually(() ->
                    assertThat(generated.menu()).extracting(MenuItem::getText).contains("Open Description"));
            User.run("org.ringsmith.eclipse.openDescription");
            AuthoringChecks.awaitCursorAfter("acme.wqe", "last_word");
            act(() -> page().closeAllEditors(false));

            Fixture.write(description, "device acme { layout Probe { first: Missing } }");
            awaitError(project, "The Java in gen/java is out of date");
            assertThat(java.readString()).contains("setLastWord");
            Fixture.write(description, "device bolt { layout Probe { first: le32 } }");
            eventually(() -> {
                assertThat(project.getFile("gen/java/bolt/Probe.java").exists()).isTrue();
                assertThat(java.exists()).isFalse();
                assertThat(errors(project)).isEmpty();
            });

            generateOnSave(project, false, "gen/java");
            eventually(() -> assertThat(project.getDescription().getBuildSpec()).isEmpty());
        } finally {
            project.delete(true, null);
        }
    }

    static void generateOnSave(IProject project, boolean wanted, String folder) {
        User.display()
                .asyncExec(() -> PreferencesUtil.createPropertyDialogOn(
                                User.window(), project, "org.ringsmith.eclipse.project", null, null)
                        .open());
        eventually(() -> {
            Button onSave = User.inPopups(Button.class).stream()
                    .filter(button -> button.getText().contains("on save"))
                    .findFirst()
                    .orElseThrow();
            onSave.setSelection(wanted);
            onSave.notifyListeners(SWT.Selection, new Event());
            User.controls(onSave.getParent(), Text.class).get(0).setText(folder);
            User.clickDefault(onSave.getShell());
        });
    }
}
