package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.browser.Browser;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.ui.IWorkbenchPart2;
import org.eclipse.ui.PartInitException;

/** The Bit Layout view, while the cursor is in a queue. */
final class QueueViewChecks {
    private static final String VIEW = "org.ringsmith.eclipse.bitLayout";
    private static final String MARKED = "document.querySelector('tr[data-marked] .value')";

    private QueueViewChecks() {}

    public static void inABrowserAQueueShowsItsBytesAndLeadsBack() throws Exception {
        Editor editor = Fixture.open(Fixture.ERDMA);
        act(() -> Fixture.inView(VIEW, Canvas.class));
        editor.moveTo("fence += fence");
        eventually(
                () -> assertThat(inPage("return " + MARKED + "?.textContent")).isEqualTo("0"));
        act(() -> inPage("""
                const list = document.getElementsByName('SendQueue/fence')[0];
                list.value = 'true';
                list.dispatchEvent(new Event('input', { bubbles: true }));
                return ''"""));
        eventually(
                () -> assertThat(inPage("return " + MARKED + "?.textContent")).isEqualTo("1"));
        User.screenshot("request");

        editor.type("fence += (?=fence)", "!");
        eventually(
                () -> assertThat(inPage("return " + MARKED + "?.textContent")).isEqualTo("0"));
        act(() -> inPage(MARKED + ".click(); return ''"));
        eventually(() -> assertThat(editor.selection().getText()).isEqualTo("fence"));

        editor.moveTo("layout Cqe");
        eventually(() -> assertThat(Fixture.inView(VIEW, Browser.class)).isEmpty());
    }

    public static void withoutABrowserAQueueShowsItsLayoutAndSaysWhy() throws Exception {
        Editor editor = Fixture.open(Fixture.ERDMA);
        act(() -> Fixture.inView(VIEW, Canvas.class));
        editor.moveTo("fence += fence");
        eventually(() -> {
            assertThat(description()).contains("WebKitGTK");
            assertThat(Fixture.inView(VIEW, Browser.class)).isEmpty();
            assertThat(tooltips()).anyMatch(text -> text.contains("hdr.opcode"));
        });
        User.screenshot("no-browser");

        editor.moveTo("layout Cqe");
        eventually(() -> assertThat(description()).isEqualTo("Cqe in erdma"));
    }

    private static String description() {
        return ((IWorkbenchPart2) User.page().findView(VIEW)).getContentDescription();
    }

    /** What the pointer finds on its way down the left of the diagram. */
    private static List<String> tooltips() throws PartInitException {
        Canvas diagram = Fixture.inView(VIEW, Canvas.class).get(0);
        List<String> texts = new ArrayList<>();
        for (int y = 0; y < diagram.getSize().y; y += 10) {
            Event move = new Event();
            move.x = diagram.getSize().x / 6;
            move.y = y;
            diagram.notifyListeners(SWT.MouseMove, move);
            texts.add(String.valueOf(diagram.getToolTipText()));
        }
        return texts;
    }

    private static String inPage(String script) throws PartInitException {
        List<Browser> browsers = Fixture.inView(VIEW, Browser.class);
        assertThat(browsers).hasSize(1);
        return String.valueOf(browsers.get(0).evaluate(script));
    }
}
