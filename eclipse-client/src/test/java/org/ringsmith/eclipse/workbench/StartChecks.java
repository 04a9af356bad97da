package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.ide.IDE;
import org.osgi.framework.Bundle;

/** What holds before any description has been opened. */
final class StartChecks {
    private StartChecks() {}

    public static void everyBundleResolves() {
        assertThat(Platform.getBundle("org.eclipse.ui").getBundleContext().getBundles())
                .filteredOn(bundle -> bundle.getState() == Bundle.INSTALLED)
                .isEmpty();
    }

    public static void serverStartsWithTheFirstDescriptionOnEclipsesJava() throws Exception {
        IFile notes = Fixture.PROJECT.getFile("notes.txt");
        Fixture.write(notes, "layout");
        User.act(() -> IDE.openEditor(User.page(), notes, "org.eclipse.ui.genericeditor.GenericEditor"));
        User.press("F3");
        User.screenshot("other-file");
        assertThat(Fixture.servers()).isEmpty();

        Fixture.open(Fixture.ERDMA);
        assertThat(Fixture.server().info().command())
                .isEqualTo(ProcessHandle.current().info().command());
    }
}
