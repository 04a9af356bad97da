package org.ringsmith.eclipse.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.lsp4j.Location;
import org.eclipse.swt.SWT;
import org.eclipse.swt.browser.Browser;
import org.eclipse.swt.browser.BrowserFunction;
import org.eclipse.swt.browser.ProgressListener;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.Ui;

/** The server's page of a queue, in a browser that runs the same script as VS Code does. */
final class QueuePage {
    private static final Gson JSON = new Gson();

    private record Message(
            @Nullable Map<String, String> choose, @Nullable Location open) {}

    private final Browser browser;
    private String html = "";
    private boolean loaded;

    /** Throws an {@link org.eclipse.swt.SWTError} if this system has no browser. */
    QueuePage(Composite parent, Consumer<Map<String, String>> choose, Consumer<Location> open) {
        browser = new Browser(parent, SWT.NONE);
        // The browser keeps the function, and disposes of it.
        var unused = new BrowserFunction(browser, "tellEclipse") {
            @Override
            public @Nullable Object function(Object[] arguments) {
                Message message = JSON.fromJson((String) arguments[0], Message.class);
                // The page waits for this call, so nothing that calls the page may happen within it.
                Ui.later(() -> {
                    if (message.choose() != null) {
                        choose.accept(message.choose());
                    } else if (message.open() != null) {
                        open.accept(message.open());
                    }
                });
                return null;
            }
        };
        // Its Reload and Back would lose the page.
        browser.addMenuDetectListener(event -> event.doit = false);
        browser.addProgressListener(ProgressListener.completedAdapter(event -> {
            loaded = true;
            Ui.later(() -> show(html));
        }));
        Color background = parent.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND);
        browser.setText("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <script type="module">
                %s
                window.showQueue = queueView((message) => tellEclipse(JSON.stringify(message)));
                </script>
                </head>
                <body class="%s" style="background: rgb(%d, %d, %d)"></body>
                </html>
                """.formatted(
                        script(),
                        Ui.isDark(background) ? "dark" : "light",
                        background.getRed(),
                        background.getGreen(),
                        background.getBlue()));
    }

    private static String script() {
        try (InputStream in = Objects.requireNonNull(QueuePage.class.getResourceAsStream("queue.js"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Control control() {
        return browser;
    }

    void show(String newHtml) {
        html = newHtml;
        if (loaded && !browser.isDisposed()) {
            browser.execute("window.showQueue?.(" + JSON.toJson(html) + ")");
        }
    }
}
