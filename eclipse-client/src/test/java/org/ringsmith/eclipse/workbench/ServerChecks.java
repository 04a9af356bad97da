package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.ERDMA;
import static org.ringsmith.eclipse.workbench.Fixture.awaitError;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.eventually;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PreferencesUtil;

/** A server that dies, hangs or cannot start. */
final class ServerChecks {
    private ServerChecks() {}

    public static void aKilledServerReturnsWithTheUnsavedText() throws Exception {
        Editor editor = open(ERDMA);
        editor.typeOverlap();
        awaitError(ERDMA, "overlap");
        IMarker before = Fixture.markers(ERDMA).get(0);
        ProcessHandle killed = Fixture.server();
        killed.destroyForcibly();
        eventually(() -> assertThat(Fixture.servers()).hasSize(1).doesNotContain(killed));
        eventually(() -> assertThat(Fixture.markers(ERDMA)).isNotEmpty().doesNotContain(before));
        awaitError(ERDMA, "priority");
        assertThat(ERDMA.readString()).doesNotContain("priority");
    }

    public static void aStoppedServerDoesNotFreezeTheEditor() throws Exception {
        Editor editor = open(ERDMA);
        long server = Fixture.server().pid();
        Fixture.shell("kill -STOP " + server);
        try {
            // More text than a pipe holds, then requests that get no answer.
            User.act(() -> editor.document().replace(0, 0, "// padding\n".repeat(10_000)));
            editor.moveTo("write Sg");
            for (String keys : List.of("F3", "M1+M2+F", "F2")) {
                User.press(keys);
            }
            // Well short of the time after which the plug-in gives a request up.
            Instant start = Instant.now();
            editor.typeOverlap();
            assertThat(Duration.between(start, Instant.now())).isLessThan(Duration.ofSeconds(9));
        } finally {
            Fixture.shell("kill -CONT " + server);
        }
        awaitError(ERDMA, "priority");
    }

    public static void thePreferenceChoosesTheJava() throws Exception {
        open(ERDMA).typeOverlap();
        chooseJava(Fixture.PROJECT.getLocation().toOSString());
        User.dismiss("Ringsmith needs Java 21 or later");
        eventually(() -> assertThat(Fixture.servers()).isEmpty());
        eventually(() -> assertThat(Fixture.errors(ERDMA)).isEmpty());
        chooseJava(System.getProperty("java.home"));
        awaitError(ERDMA, "priority");
    }

    public static void theImportPathReachesTheServer() throws Exception {
        Path library = Files.createDirectory(Path.of(System.getProperty("ringsmith.results"), "shared layouts"));
        Files.writeString(library.resolve("common.wqe"), "layout Common { a: u8 }");
        Fixture.write(Fixture.NEXT, "import \"common.wqe\"\nlayout Marker size 9 { a: u8 }");
        awaitError(Fixture.NEXT, "common.wqe");
        InstanceScope.INSTANCE.getNode("org.ringsmith.eclipse").put("importPath", library + File.pathSeparator);
        eventually(() -> assertThat(Fixture.errors(Fixture.NEXT))
                .singleElement()
                .asString()
                .contains("Marker"));
    }

    private static void chooseJava(String home) {
        User.display()
                .asyncExec(() -> PreferencesUtil.createPreferenceDialogOn(
                                User.window(), "org.ringsmith.eclipse.preferences", null, null)
                        .open());
        eventually(() -> {
            Text folder = User.inPopups(Text.class).stream()
                    .filter(text -> (text.getStyle() & SWT.SEARCH) == 0)
                    .reduce((first, last) -> last)
                    .orElseThrow();
            folder.setText(home);
            folder.getShell().getDefaultButton().notifyListeners(SWT.Selection, new Event());
        });
    }
}
