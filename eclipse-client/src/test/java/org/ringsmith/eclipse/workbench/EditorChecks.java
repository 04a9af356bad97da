package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.ERDMA;
import static org.ringsmith.eclipse.workbench.Fixture.NEXT;
import static org.ringsmith.eclipse.workbench.Fixture.inView;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;
import static org.ringsmith.eclipse.workbench.User.page;
import static org.ringsmith.eclipse.workbench.User.press;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.core.resources.IFile;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbenchPart2;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.texteditor.ITextEditor;

/** The features of the editor, each through its usual keys. */
final class EditorChecks {
    private static final String BIT_LAYOUT = "org.ringsmith.eclipse.bitLayout";

    private EditorChecks() {}

    public static void highlightingTellsKeywordsFromNames() {
        Editor editor = open(NEXT);
        editor.type("second: Sge", "  size: le32 /* layout */");
        eventually(() -> {
            assertThat(editor.styleBefore("layout").fontStyle).isEqualTo(SWT.BOLD);
            assertThat(editor.styleBefore("size").foreground)
                    .isNotNull()
                    .isEqualTo(editor.styleBefore("first").foreground);
            assertThat(editor.styleBefore("size").fontStyle).isEqualTo(SWT.NORMAL);
            assertThat(editor.styleBefore("\\* layout").foreground.getRGB()).isEqualTo(new RGB(0x3f, 0x7f, 0x5f));
            assertThat(editor.styleBefore("\"erdma").foreground.getRGB()).isEqualTo(new RGB(0x2a, 0x00, 0xff));
        });
    }

    public static void overlapIsMarkedDrawnAndFixed() throws Exception {
        Editor editor = open(ERDMA);
        act(() -> inView(BIT_LAYOUT, Canvas.class));
        editor.typeOverlap();
        Fixture.awaitError(ERDMA, "overlap");
        eventually(() ->
                assertThat(editor.underlined()).anyMatch(text -> "[35:32] priority".contains(text) && !text.isEmpty()));
        eventually(() -> assertThat(redPixels(diagram())).hasSizeGreaterThan(200));
        act(() -> inView(IPageLayout.ID_PROBLEM_VIEW, Tree.class));
        eventually(() -> {
            Tree problems = inView(IPageLayout.ID_PROBLEM_VIEW, Tree.class).get(0);
            problems.getColumn(0).setWidth(620);
            expand(problems.getItem(0));
            assertThat(Fixture.rows(problems.getItems())).anyMatch(row -> row.contains("priority"));
        });
        User.screenshot("overlap");

        editor.moveTo("\\[35:32] pri");
        press("M1+1");
        if (User.choose("(?i)move.*|Wait for.*").startsWith("Wait for")) {
            User.choose("(?i)move.*");
        }
        eventually(() -> assertThat(editor.text())
                .containsPattern("\\[\\d+:\\d+] +priority")
                .doesNotContain("[35:32] priority"));
        eventually(() -> assertThat(editor.underlined()).isEmpty());
        eventually(() -> assertThat(redPixels(diagram())).isEmpty());
        assertThat(ERDMA.readString()).isEqualTo(Fixture.erdmaText());
    }

    public static void bitLayoutFollowsTheCursorAndLeadsBack() {
        Editor editor = open(ERDMA);
        act(() -> inView(BIT_LAYOUT, Canvas.class));
        for (String layout : List.of("Cqe", "Sge")) {
            editor.moveTo("layout " + layout);
            eventually(() -> assertThat(((IWorkbenchPart2) page().findView(BIT_LAYOUT)).getContentDescription())
                    .isEqualTo(layout + " in erdma"));
        }
        act(() -> {
            Set<String> reached = new LinkedHashSet<>();
            Event click = new Event();
            click.button = 1;
            click.x = diagram().getSize().x / 3;
            for (click.y = 0; click.y < diagram().getSize().y; click.y += 10) {
                diagram().notifyListeners(SWT.MouseUp, click);
                reached.add(editor.selection().getText());
            }
            assertThat(reached).contains("addr", "key");
        });
    }

    private static Canvas diagram() throws PartInitException {
        return inView(BIT_LAYOUT, Canvas.class).get(0);
    }

    private static List<RGB> redPixels(Canvas control) {
        ImageData picture = User.picture(control);
        int[] pixels = new int[picture.width * picture.height];
        picture.getPixels(0, 0, pixels.length, pixels, 0);
        return Arrays.stream(pixels)
                .mapToObj(picture.palette::getRGB)
                .filter(rgb -> rgb.red > 220 && rgb.green < 140 && Math.abs(rgb.green - rgb.blue) < 12)
                .toList();
    }

    private static void expand(TreeItem item) {
        Event event = new Event();
        event.item = item;
        item.getParent().notifyListeners(SWT.Expand, event);
        item.setExpanded(true);
    }

    public static void contextMenuHasTheCommandsOnlyInDescriptions() throws Exception {
        Editor editor = open(ERDMA);
        eventually(() -> assertThat(ringsmithMenu(editor))
                .contains(
                        "Format",
                        "Rename...",
                        "Show Bit Layout",
                        "Preview Generated Java",
                        "Generate Java...",
                        "Compare Layouts with HEAD"));
        IFile notes = Fixture.PROJECT.getFile("notes.txt");
        Fixture.write(notes, "");
        Editor other = open(notes);
        eventually(() -> assertThat(ringsmithMenu(other)).isEmpty());
    }

    private static List<String> ringsmithMenu(Editor editor) {
        return editor.menu().stream()
                .filter(item -> item.getText().equals("Ringsmith"))
                .flatMap(item -> Editor.items(item.getMenu()).stream())
                .map(item -> item.getText().replaceFirst("\t.*", ""))
                .toList();
    }

    public static void completionOffersTypes() {
        Editor editor = open(NEXT);
        editor.type("second: Sge", "  third: S");
        press("M1+SPACE");
        User.choose("Sink.*");
        eventually(() -> assertThat(editor.text()).contains("third: Sink }"));
    }

    public static void hoverGivesTheMask() throws Exception {
        open(ERDMA).moveTo("\\[31:27] +opc");
        press("F2");
        eventually(() -> assertThat(User.inPopups(StyledText.class))
                .extracting(StyledText::getText)
                .singleElement()
                .asString()
                .containsPattern("(?i)f800_?0000")
                .doesNotContain("```", "**"));
        User.screenshot("hover");
    }

    public static void definitionOpensTheOtherFile() {
        open(NEXT).moveTo("first: Sg");
        press("F3");
        AuthoringChecks.awaitCursorAfter("erdma.wqe", "layout Sge");
    }

    public static void referencesAreListedInTheSearchView() throws Exception {
        open(ERDMA).moveTo("layout Sg");
        press("M1+M2+G");
        eventually(() -> assertThat(inView("org.eclipse.search.ui.views.SearchView", Table.class)
                        .get(0)
                        .getItems())
                .extracting(TableItem::getText)
                .anyMatch(row -> row.matches("my driver/erdma.wqe:.*write Sge.*"))
                .anyMatch(row -> row.startsWith("my driver/next.wqe:6:")));
        User.screenshot("references");
        act(() -> {
            Table table = inView("org.eclipse.search.ui.views.SearchView", Table.class)
                    .get(0);
            table.setSelection(table.getItemCount() - 1);
            table.notifyListeners(SWT.DefaultSelection, new Event());
        });
        eventually(() -> {
            assertThat(page().getActiveEditor().getTitle()).isEqualTo("next.wqe");
            assertThat(new Editor((ITextEditor) page().getActiveEditor())
                            .selection()
                            .getText())
                    .isEqualTo("Sge");
        });
    }

    public static void renameReachesAClosedFileAndCanBeUndone() {
        Editor editor = open(ERDMA);
        editor.moveTo("layout Sg");
        press("M2+M3+R");
        User.answer("Segment");
        eventually(() -> {
            assertThat(editor.text())
                    .contains("layout Segment", "write Segment")
                    .doesNotContain("write Sge");
            assertThat(NEXT.readString()).contains("first: Segment  second: Segment");
        });
        press("M1+Z");
        User.confirm("Undoing 'Rename Sge'");
        eventually(() -> assertThat(NEXT.readString()).isEqualTo(Fixture.NEXT_TEXT));
        eventually(() -> assertThat(editor.text()).isEqualTo(Fixture.erdmaText()));
    }

    public static void renameToABadNameIsRefused() {
        Editor editor = open(ERDMA);
        editor.moveTo("layout Sg");
        press("M2+M3+R");
        User.answer("2 words");
        User.dismiss("2 words");
        act(() -> assertThat(editor.text()).isEqualTo(Fixture.erdmaText()));
    }

    public static void outlineFollowsTypingAndLeadsBack() {
        Editor editor = open(NEXT);
        editor.type("extends erdma \\{", "\n  layout Probe { value: le32 }");
        eventually(() -> {
            Tree tree = inView(IPageLayout.ID_OUTLINE, Tree.class).get(0);
            assertThat(Fixture.rows(tree.getItems())).anyMatch(row -> row.startsWith("Probe"));
            Event click = new Event();
            click.item = tree.getItem(tree.getItemCount() - 1).getItem(1);
            tree.setSelection((TreeItem) click.item);
            tree.notifyListeners(SWT.Selection, click);
            assertThat(editor.selection().getText()).isEqualTo("Pair");
        });
    }

    public static void formattingKeepsLineEndsAndIsOneUndo() throws Exception {
        String untidy = "device plain {\r\nlayout A {\r\n a :le32\r\n       long_name:le32 // why\r\n}\r\n}\r\n";
        Fixture.write(NEXT, "\uFEFF" + untidy);
        Editor editor = open(NEXT);
        press("M1+M2+F");
        eventually(() ->
                assertThat(editor.text()).contains("{\r\n    a:         le32\r\n    long_name: le32", "// why\r\n"));
        press("M1+Z");
        eventually(() -> assertThat(editor.text()).isEqualTo(untidy));
    }
}
