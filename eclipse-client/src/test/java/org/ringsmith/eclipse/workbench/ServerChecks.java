package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.ERDMA;
import static org.ringsmith.eclipse.workbench.Fixture.awaitError;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.eventually;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PreferencesUtil;

/** A server that dies, hangs or cannot start. */
final class ServerChecks {
    private static final List<String> WAITING_JOBS = List.of("Open Declaration", "Format", "Show Hover");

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
        whileStopped(() -> {
            // More text than a pipe holds, then requests that get no answer.
            User.act(() -> editor.document().replace(0, 0, "// padding\n".repeat(10_000)));
            editor.moveTo("write Sg");
            for (String keys : List.of("F3", "M1+M2+F", "F2")) {
                User.press(keys);
            }
            editor.typeOverlap();
            eventually(() -> assertThat(jobs()).containsAll(WAITING_JOBS));
        });
        awaitError(ERDMA, "priority");
        awaitAnswers();
        // The answers were for the text before the typing, so they move nothing and show nothing.
        User.act(() -> {
            assertThat(editor.selection().getOffset()).isEqualTo(editor.after("priority = 0"));
            assertThat(User.popups()).isEmpty();
        });
    }

    public static void anEditorMayCloseBeforeItsAnswersCome() throws Exception {
        for (String keys : List.of("F2", "M1+1", "F3")) {
            Editor editor = withCursorOnAnOverlap();
            whileStopped(() -> {
                User.press(keys);
                User.act(() -> User.page().closeEditor(editor.part(), false));
            });
            awaitAnswers();
            User.act(() -> assertThat(User.page().getEditorReferences()).isEmpty());
            Fixture.reset();
        }
    }

    public static void aSlowServersFixesComeInADialog() throws Exception {
        Editor editor = withCursorOnAnOverlap();
        whileStopped(() -> {
            User.press("M1+1");
            User.choose("Wait for.*");
        });
        User.choose("(?i)move.*");
        eventually(
                () -> assertThat(editor.text()).containsPattern("] +priority").doesNotContain("[35:32] priority"));
    }

    public static void aSearchSaysThatTheServerIsMissing() {
        Editor editor = open(ERDMA);
        editor.moveTo("layout Sg");
        Fixture.server();
        chooseJava(Fixture.PROJECT.getLocation().toOSString());
        try {
            User.dismiss("Ringsmith needs Java 21 or later");
            User.press("M1+M2+G");
            User.dismiss("Ringsmith needs Java 21 or later");
        } finally {
            chooseJava(System.getProperty("java.home"));
        }
    }

    private static Editor withCursorOnAnOverlap() {
        Editor editor = open(ERDMA);
        editor.typeOverlap();
        awaitError(ERDMA, "priority");
        eventually(() -> assertThat(editor.underlined()).isNotEmpty());
        editor.moveTo("\\[35:32] pri");
        return editor;
    }

    private static void whileStopped(User.Action action) throws Exception {
        long server = Fixture.server().pid();
        Fixture.shell("kill -STOP " + server);
        try {
            action.run();
        } finally {
            Fixture.shell("kill -CONT " + server);
        }
    }

    private static List<String> jobs() {
        return Arrays.stream(Job.getJobManager().find(null)).map(Job::getName).toList();
    }

    /** A job hands its answer to the UI thread before it ends, so the next action comes after the answer. */
    private static void awaitAnswers() {
        eventually(() -> assertThat(jobs()).doesNotContainAnyElementsOf(WAITING_JOBS));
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
