package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.eclipse.workbench.User.act;
import static org.ringsmith.eclipse.workbench.User.eventually;

import java.util.List;
import org.eclipse.swt.browser.Browser;
import org.eclipse.swt.widgets.Canvas;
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

    private static String inPage(String script) throws PartInitException {
        List<Browser> browsers = Fixture.inView(VIEW, Browser.class);
        assertThat(browsers).hasSize(1);
        return String.valueOf(browsers.get(0).evaluate(script));
    }
}
