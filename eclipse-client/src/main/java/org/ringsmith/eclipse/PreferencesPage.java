package org.ringsmith.eclipse;

import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.BooleanFieldEditor;
import org.eclipse.jface.preference.DirectoryFieldEditor;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.jface.preference.PathEditor;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.preferences.ScopedPreferenceStore;

/** Preferences &gt; Ringsmith. */
public final class PreferencesPage extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {
    public PreferencesPage() {
        super(GRID);
    }

    @Override
    public void init(IWorkbench workbench) {
        setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, RingsmithPlugin.ID));
        setDescription("The language server needs Java 21 or later. Leave the folder empty to use Eclipse's own Java.");
    }

    @Override
    protected void createFieldEditors() {
        addField(new DirectoryFieldEditor(
                RingsmithPlugin.JAVA_HOME_PREFERENCE, "&Java folder:", getFieldEditorParent()));
        addField(new PathEditor(
                RingsmithPlugin.IMPORT_PATH_PREFERENCE,
                "&Import path:",
                "A folder of descriptions",
                getFieldEditorParent()));
        addField(new BooleanFieldEditor(
                RingsmithPlugin.OFFSETS_PREFERENCE, "Show &offsets and sizes in the text", getFieldEditorParent()));
    }
}
