package org.ringsmith.eclipse;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.custom.BusyIndicator;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PlatformUI;

/** Brings the server's answers to the UI thread without ever blocking it. */
public final class Ui {
    private static final int PATIENCE_SECONDS = 10;

    private Ui() {}

    /** Runs on the UI thread, unless the workbench has ended. */
    public static void later(Runnable action) {
        if (PlatformUI.isWorkbenchRunning() && !PlatformUI.getWorkbench().isClosing()) {
            PlatformUI.getWorkbench().getDisplay().asyncExec(action);
        }
    }

    /** For what the user asked for: shows a cancellable job meanwhile, and a dialog on failure. */
    public static <T> void whenAnswered(String task, CompletableFuture<T> request, Consumer<T> action) {
        Job.create(task, monitor -> {
                    while (!monitor.isCanceled()) {
                        try {
                            T answer = request.get(100, TimeUnit.MILLISECONDS);
                            later(() -> action.accept(answer));
                            return Status.OK_STATUS;
                        } catch (TimeoutException stillRunning) {
                            // Look at the monitor again.
                        } catch (ExecutionException | CancellationException e) {
                            showProblem(task, messageOf(e));
                            return Status.OK_STATUS;
                        } catch (InterruptedException e) {
                            Thread.currentThread().interrupt();
                            break;
                        }
                    }
                    request.cancel(true);
                    return Status.CANCEL_STATUS;
                })
                .schedule();
    }

    /** For extension points that want their answer at once. On the UI thread, events are still handled meanwhile. */
    public static <T> Optional<T> await(CompletableFuture<T> request) {
        CompletableFuture<Optional<T>> answer = request.handle((value, failure) -> Optional.ofNullable(value))
                .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (Display.getCurrent() != null) {
            BusyIndicator.showWhile(answer);
        }
        Optional<T> result = answer.join();
        request.cancel(true);
        return result;
    }

    /** A problem that the user can mend, so it stays out of the error log. */
    public static void showProblem(String title, String message) {
        later(() -> MessageDialog.openError(
                PlatformUI.getWorkbench().getModalDialogShellProvider().getShell(), title, message));
    }

    public static void showStatus(IWorkbenchPage page, String message) {
        IWorkbenchPart part = page.getActivePart();
        if (part instanceof IEditorPart editor) {
            editor.getEditorSite().getActionBars().getStatusLineManager().setMessage(message);
        } else if (part instanceof IViewPart view) {
            view.getViewSite().getActionBars().getStatusLineManager().setMessage(message);
        }
    }

    public static String messageOf(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && (failure instanceof ExecutionException || failure instanceof CompletionException)) {
            return messageOf(cause);
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    public static boolean isDark(Color background) {
        return background.getRed() + background.getGreen() + background.getBlue() < 3 * 128;
    }

    public static Color color(int rgb) {
        return new Color(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
    }
}
