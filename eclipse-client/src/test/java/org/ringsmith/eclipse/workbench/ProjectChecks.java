package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.ERDMA;
import static org.ringsmith.eclipse.workbench.Fixture.NEXT;
import static org.ringsmith.eclipse.workbench.Fixture.PROJECT;
import static org.ringsmith.eclipse.workbench.Fixture.awaitError;
import static org.ringsmith.eclipse.workbench.Fixture.errors;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;
import static org.ringsmith.eclipse.workbench.User.page;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.swt.browser.Browser;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbenchPart2;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** What spans files: problems in closed ones, moves, generation and comparison. */
final class ProjectChecks {
    private static final String COMPARISON = "org.ringsmith.eclipse.comparison";
    private static final String BROKEN = "\uFEFF// \uD83D\uDE00\r\nlayout A { a: Missing }\r\n";

    private ProjectChecks() {}

    public static void unsavedTextBreaksAClosedFileUntilItIsDiscarded() {
        open(ERDMA).type("device erdma", "_old");
        awaitError(NEXT, "erdma");
        eventually(() -> assertThat(Fixture.inView(IPageLayout.ID_PROBLEM_VIEW, Tree.class)
                        .get(0)
                        .getItem(0)
                        .getText())
                .startsWith("Errors"));
        act(() -> page().closeAllEditors(false));
        eventually(() -> assertThat(errors(PROJECT)).isEmpty());
    }

    public static void problemsComeAndGoWithAProject() throws Exception {
        IProject other = Fixture.newProject("other #2");
        IFile file = other.getFile("broken.wqe");
        Fixture.write(file, BROKEN);
        awaitError(file, "Missing");
        assertThat(Fixture.markers(file).get(0).getAttribute(IMarker.CHAR_START, 0))
                .isEqualTo(BROKEN.substring(1).indexOf("Missing"));
        other.close(null);
        other.open(null);
        awaitError(file, "Missing");
        other.delete(true, null);
    }

    public static void movingAnOpenFileKeepsItLive() throws Exception {
        Editor editor = open(ERDMA);
        IFile moved = PROJECT.getFile("moved.wqe");
        act(() -> ERDMA.move(moved.getFullPath(), true, null));
        awaitError(NEXT, "erdma.wqe");
        editor.typeOverlap();
        awaitError(moved, "overlap");
    }

    public static void aFileOutsideTheWorkspaceGetsSquiggles() throws Exception {
        Path file = Files.writeString(Path.of(System.getProperty("ringsmith.results"), "lone file.wqe"), BROKEN);
        Editor editor =
                new Editor(User.see(() -> (ITextEditor) IDE.openEditorOnFileStore(page(), EFS.getStore(file.toUri()))));
        eventually(() -> assertThat(editor.underlined()).containsExactly("Missing"));
        editor.type("}", " layout Missing { b: u8 }");
        eventually(() -> assertThat(editor.underlined()).isEmpty());
    }

    public static void generateWritesJavaIntoTheProject() {
        open(ERDMA);
        User.run("org.ringsmith.eclipse.generate");
        User.answer("generated java/main");
        eventually(() -> assertThat(
                        PROJECT.getFolder("generated java/main/org/example").exists())
                .isTrue());
        assertThat(PROJECT.getFolder("generated java").getLocation().toPath())
                .isDirectoryRecursivelyContaining("glob:**/Pair.java");
    }

    public static void generateRefusesABrokenProject() {
        open(ERDMA).typeOverlap();
        User.run("org.ringsmith.eclipse.generate");
        User.answer("refused");
        User.dismiss("priority");
        assertThat(PROJECT.getFolder("refused").getLocation().toPath()).doesNotExist();
    }

    public static void compareWithHeadSeesUnsavedText() throws Exception {
        open(ERDMA).type("\\[63:56] +list_length.*", "\n      [19:16] priority = 0");
        User.run("org.ringsmith.eclipse.compareWithHead");
        awaitComparison("erdma.wqe against HEAD: the wire format is compatible", "priority");
    }

    public static void compareWithAFileSeesABreak() throws Exception {
        Fixture.write(PROJECT.getFile("older.wqe"), Fixture.erdmaText().replaceFirst("\\[26]( +direct)", "[21]$1"));
        open(ERDMA);
        User.run("org.ringsmith.eclipse.compareWithFile");
        User.choose("older.wqe.*");
        awaitComparison("erdma.wqe against my driver/older.wqe: the wire format breaks", "direct");
        User.screenshot("comparison");
    }

    public static void withoutABrowserAComparisonIsText() throws Exception {
        compareWithHeadSeesUnsavedText();
        act(() -> assertThat(Fixture.inView(COMPARISON, StyledText.class)).hasSize(1));
    }

    private static void awaitComparison(String verdict, String field) {
        eventually(() -> {
            assertThat(((IWorkbenchPart2) page().findView(COMPARISON)).getContentDescription())
                    .isEqualTo(verdict);
            assertThat(Stream.concat(
                            Fixture.inView(COMPARISON, Browser.class).stream().map(Browser::getText),
                            Fixture.inView(COMPARISON, StyledText.class).stream()
                                    .map(StyledText::getText)))
                    .singleElement()
                    .asString()
                    .contains(field);
        });
    }
}
