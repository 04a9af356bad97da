package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.Fixture.ERDMA;
import static org.ringsmith.eclipse.workbench.Fixture.NEXT;
import static org.ringsmith.eclipse.workbench.Fixture.PROJECT;
import static org.ringsmith.eclipse.workbench.Fixture.inView;
import static org.ringsmith.eclipse.workbench.Fixture.open;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;
import static org.ringsmith.eclipse.workbench.User.page;
import static org.ringsmith.eclipse.workbench.User.press;

import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IWorkbenchPart2;
import org.eclipse.ui.IWorkbenchWizard;
import org.eclipse.ui.PlatformUI;

/** Writing a description and finding one's way in it: the wizard, templates, offsets, symbols and previews. */
final class AuthoringChecks {
    private static final String PREVIEW = "org.ringsmith.eclipse.javaPreview";
    private static final String DECODED = "org.ringsmith.eclipse.decoded";

    private AuthoringChecks() {}

    public static void theWizardRefusesABadPackageAndThenMakesADevice() {
        User.display()
                .asyncExec(() -> SafeRunner.run(() -> {
                    IWorkbenchWizard wizard = PlatformUI.getWorkbench()
                            .getNewWizardRegistry()
                            .findWizard("org.ringsmith.eclipse.newDescription")
                            .createWizard();
                    wizard.init(PlatformUI.getWorkbench(), new StructuredSelection(PROJECT));
                    new WizardDialog(User.window(), wizard).open();
                }));
        finishWizard("My NIC", "com..acme");
        eventually(() -> assertThat(User.inPopups(Text.class))
                .anyMatch(box -> box.getText().contains("no package name")));
        assertThat(PROJECT.getFile("My NIC.wqe").exists()).isFalse();
        finishWizard("My NIC", "com.acme");
        eventually(() -> {
            assertThat(page().getActiveEditor().getTitle()).isEqualTo("My NIC.wqe");
            assertThat(Editor.active().text()).startsWith("package com.acme\n\ndevice my_nic {");
        });
    }

    private static void finishWizard(String file, String packageName) {
        eventually(() -> {
            List<Text> boxes =
                    User.inPopups(Text.class).stream().filter(Text::getEditable).toList();
            boxes.get(boxes.size() - 2).setText(file);
            boxes.get(boxes.size() - 1).setText(packageName);
            User.clickDefault(boxes.get(0).getShell());
        });
    }

    public static void aTemplateIsIndentedAndTabVisitsItsPlaces() {
        // Xvfb has no window manager, so the window loses the focus around a pop-up, and that would end the template.
        Listener keepFocus = event -> event.type = SWT.None;
        act(() -> User.display().addFilter(SWT.Deactivate, keepFocus));
        try {
            fillInALayout();
        } finally {
            act(() -> User.display().removeFilter(SWT.Deactivate, keepFocus));
        }
    }

    private static void fillInALayout() {
        Editor editor = open(NEXT);
        editor.type("extends erdma \\{", "\n  lay");
        press("M1+SPACE");
        User.choose("layout - A descriptor.*");
        eventually(() -> {
            assertThat(editor.text()).contains("\n  layout Segment size 8 {\n    addr: le64\n  }\n");
            assertThat(editor.selection().getText()).isEqualTo("Segment");
        });
        for (String typed : List.of("Doorbell", "4", "index")) {
            act(() -> {
                editor.document()
                        .replace(
                                editor.selection().getOffset(),
                                editor.selection().getLength(),
                                typed);
                editor.pressTab();
            });
        }
        User.choose("be32");
        eventually(() -> assertThat(editor.text()).contains("layout Doorbell size 4 {\n    index: be32\n  }"));
    }

    public static void offsetsFollowAnImportedFileAndCanBeHidden() throws Exception {
        Editor editor = open(NEXT);
        eventually(() -> assertThat(editor.miningBefore("second")).isEqualTo("0x10 "));
        User.screenshot("offsets");
        Fixture.write(ERDMA, Fixture.erdmaText().replaceFirst("layout Sge[^{]*\\{", "layout Sge { more: le64"));
        eventually(() -> assertThat(editor.miningBefore("second")).isEqualTo("0x18 "));
        IEclipsePreferences preferences = InstanceScope.INSTANCE.getNode("org.ringsmith.eclipse");
        preferences.putBoolean("showOffsets", false);
        try {
            eventually(() -> assertThat(editor.miningBefore("second")).isEmpty());
        } finally {
            preferences.remove("showOffsets");
        }
    }

    public static void quickOutlineAndSymbolSearchLeadToDeclarations() {
        Editor editor = open(NEXT);
        press("M1+O");
        eventually(() -> assertThat(User.inPopups(Table.class).get(0).getItems())
                .extracting(TableItem::getText)
                .anyMatch(row -> row.startsWith("    Pair")));
        enterInPopup("SEC");
        eventually(() -> assertThat(editor.selection().getText()).isEqualTo("second"));
        press("M1+M2+T");
        enterInPopup("sge");
        awaitCursorAfter("erdma.wqe", "layout Sge");
    }

    /** Enter comes before the list has caught up with the typing. */
    private static void enterInPopup(String typed) {
        eventually(() -> {
            Text box = User.inPopups(Text.class).get(0);
            box.setText(typed);
            box.notifyListeners(SWT.DefaultSelection, new Event());
        });
    }

    static void awaitCursorAfter(String file, String pattern) {
        eventually(() -> {
            Editor opened = Editor.active();
            assertThat(opened.part().getTitle()).isEqualTo(file);
            assertThat(opened.selection().getOffset() + opened.selection().getLength())
                    .isEqualTo(opened.after(pattern));
        });
    }

    public static void thePreviewFollowsTypingAndOutlastsErrors() throws Exception {
        Editor editor = open(NEXT);
        act(() -> inView(PREVIEW, StyledText.class));
        try {
            editor.type("second: Sge", "  third: le32");
            awaitView(PREVIEW, "org/example/next/Pair.java", "setThird");
            User.screenshot("preview");
            editor.type("third: le32", "x");
            awaitView(PREVIEW, "Out of date", "setThird");
        } finally {
            act(() -> page().hideView(page().findView(PREVIEW)));
        }
    }

    public static void aSelectedDumpIsDecoded() throws Exception {
        IFile log = PROJECT.getFile("kernel.txt");
        String dump = """
                [  812.004711] cqe: 00000000: 80 02 00 0a 00 00 00 07 00 0a cd 02 00 00 00 00
                [  812.004713] cqe: 00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
                """;
        String above = "[  812.004700] link up\n";
        Fixture.write(log, above + dump + "00000000: 11223344 55667788 40000000 00000000\n");
        Editor editor = open(log);
        act(() -> editor.part().selectAndReveal(above.length(), dump.length()));
        eventually(() -> assertThat(editor.menu()).extracting(MenuItem::getText).contains("Decode Selection..."));
        User.run("org.ringsmith.eclipse.decode");
        User.choose("erdma");
        awaitView(DECODED, "Decoded as erdma", "invalid key");
        act(() -> {
            StyledText report = Fixture.inView(DECODED, StyledText.class).get(0);
            assertThat(report.getText()).contains("line 2");
            assertThat(report.getWordWrap()).isTrue();
        });

        editor.moveTo("");
        int rest = above.length() + dump.length();
        act(() -> editor.part().selectAndReveal(rest, editor.text().length() - rest));
        User.run("org.ringsmith.eclipse.decodeAsLayout");
        User.choose("next");
        User.dialogSaying("A layout of next");
        User.answer("Sge");
        awaitView(DECODED, "Sge of next", "addr");
        chooseOption("BE");
        awaitView(DECODED, "Sge of next", "8877665544332211");
        chooseOption("LE");
        awaitView(DECODED, "Sge of next", "5566778811223344");
    }

    private static void chooseOption(String label) {
        act(() -> {
            IActionBars bars = page().findView(DECODED).getViewSite().getActionBars();
            for (IContributionItem item : bars.getToolBarManager().getItems()) {
                if (item instanceof ActionContributionItem tool
                        && tool.getAction().getText().equals(label)) {
                    tool.getAction().setChecked(true);
                    tool.getAction().run();
                }
            }
        });
    }

    private static void awaitView(String id, String description, String text) {
        eventually(() -> {
            assertThat(((IWorkbenchPart2) page().findView(id)).getContentDescription())
                    .startsWith(description);
            assertThat(inView(id, StyledText.class).get(0).getText().replace("_", ""))
                    .contains(text);
        });
    }
}
