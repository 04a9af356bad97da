package org.ringsmith.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.jface.bindings.Binding;
import org.eclipse.jface.bindings.keys.KeySequence;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.keys.IBindingService;

/** Does to the workbench what a user would, from the checks' own thread. */
final class User {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("ringsmith.patience", 60));

    interface Action {
        void run() throws Exception;
    }

    private User() {}

    static Display display() {
        return PlatformUI.getWorkbench().getDisplay();
    }

    static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    static Shell window() {
        return page().getWorkbenchWindow().getShell();
    }

    /** Computes on the UI thread. */
    static <T> T see(Callable<T> question) {
        FutureTask<T> task = new FutureTask<>(question);
        display().asyncExec(task);
        try {
            return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new AssertionError(e.getCause().getMessage(), e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new IllegalStateException("the UI thread is blocked", e);
        }
    }

    static void act(Action action) {
        see(() -> {
            action.run();
            return null;
        });
    }

    /** Repeats an action on the UI thread until it passes. */
    static void eventually(Action assertion) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                act(assertion);
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
                LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
            }
        }
    }

    /** Runs the command that the keys are bound to where the focus is. */
    static void press(String keys) {
        eventually(() -> {
            window().forceActive();
            Binding binding = PlatformUI.getWorkbench()
                    .getService(IBindingService.class)
                    .getPerfectMatch(KeySequence.getInstance(keys));
            assertThat(binding).as("binding of " + keys).isNotNull();
            run(binding.getParameterizedCommand().getId());
        });
    }

    /** Does not wait, since the command may open a dialog. */
    static void run(String command) {
        display()
                .asyncExec(() -> SafeRunner.run(() -> {
                    PlatformUI.getWorkbench().getService(IHandlerService.class).executeCommand(command, null);
                }));
    }

    static <T> List<T> controls(Control root, Class<T> type) {
        List<T> found = new ArrayList<>();
        if (type.isInstance(root) && root.isVisible()) {
            found.add(type.cast(root));
        }
        if (root instanceof Composite composite) {
            Arrays.stream(composite.getChildren()).forEach(child -> found.addAll(controls(child, type)));
        }
        return found;
    }

    static List<Shell> popups() {
        return Arrays.stream(display().getShells())
                .filter(shell -> shell.isVisible() && !shell.equals(window()))
                .toList();
    }

    static <T> List<T> inPopups(Class<T> type) {
        return popups().stream()
                .flatMap(shell -> controls(shell, type).stream())
                .toList();
    }

    /** Double-clicks the first row of a pop-up list that matches, and returns its text. */
    static String choose(String pattern) {
        AtomicReference<String> chosen = new AtomicReference<>();
        eventually(() -> {
            List<TableItem> rows = inPopups(Table.class).stream()
                    .flatMap(table -> Arrays.stream(table.getItems()))
                    .toList();
            assertThat(rows).extracting(TableItem::getText).anyMatch(text -> text.matches(pattern), pattern);
            TableItem row = rows.stream()
                    .filter(item -> item.getText().matches(pattern))
                    .findFirst()
                    .orElseThrow();
            chosen.set(row.getText());
            Table table = row.getParent();
            table.setSelection(row);
            table.notifyListeners(SWT.Selection, new Event());
            display().asyncExec(() -> table.notifyListeners(SWT.DefaultSelection, new Event()));
        });
        return chosen.get();
    }

    /** Fills in the one text box of a dialog, and confirms. */
    static void answer(String text) {
        eventually(() -> {
            Text box = inPopups(Text.class).stream()
                    .filter(Text::getEditable)
                    .findFirst()
                    .orElseThrow();
            box.setText(text);
            box.getShell().getDefaultButton().notifyListeners(SWT.Selection, new Event());
        });
    }

    static void dismiss(String message) {
        Shell dialog = dialogSaying(message);
        act(dialog::close);
    }

    static void confirm(String message) {
        Shell dialog = dialogSaying(message);
        act(() -> dialog.getDefaultButton().notifyListeners(SWT.Selection, new Event()));
    }

    /** Does not wait, since the button may run a job or open another dialog. */
    static void clickDefault(Shell dialog) {
        Button button = dialog.getDefaultButton();
        assertThat(button.isEnabled()).as(button.getText()).isTrue();
        display().asyncExec(() -> button.notifyListeners(SWT.Selection, new Event()));
    }

    static Shell dialogSaying(String message) {
        eventually(() -> assertThat(inPopups(Label.class))
                .extracting(Label::getText)
                .anyMatch(text -> text.contains(message), message));
        return see(() -> inPopups(Label.class).stream()
                .filter(label -> label.getText().contains(message))
                .findFirst()
                .orElseThrow()
                .getShell());
    }

    static ImageData picture(Composite control) {
        Point corner = control instanceof Shell ? control.getLocation() : control.toDisplay(0, 0);
        Point end = control.toDisplay(control.getClientArea().width, control.getClientArea().height);
        Point size = new Point(end.x - corner.x, end.y - corner.y);
        Image image = new Image(display(), size.x, size.y);
        GC gc = new GC(display());
        gc.copyArea(image, corner.x, corner.y);
        gc.dispose();
        ImageData data = image.getImageData();
        image.dispose();
        return data;
    }

    static void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(
                Path.of(System.getProperty("ringsmith.root"), "eclipse-client/target/screenshots"));
        // Lets pending repaints finish.
        LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
        ImageLoader loader = new ImageLoader();
        loader.data = new ImageData[] {see(() -> picture(window()))};
        act(() -> loader.save(folder.resolve(name + ".png").toString(), SWT.IMAGE_PNG));
    }
}
