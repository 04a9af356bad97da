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
import java.util.function.Function;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PlatformUI;

/** Brings the server's answers to the UI thread without freezing it. */
public final class Ui {
    private static final int PATIENCE_MILLIS = 10_000;
    private static final int UI_PATIENCE_MILLIS = 300;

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
                    return awaitInJob(task, request, monitor, answer -> {
                        later(() -> action.accept(answer));
                        return Status.OK_STATUS;
                    });
                })
                .schedule();
    }

    /** The same, inside a job that runs already, and with the action on its thread. */
    public static <T> IStatus awaitInJob(
            String task, CompletableFuture<T> request, IProgressMonitor monitor, Function<T, IStatus> action) {
        while (!monitor.isCanceled()) {
            try {
                return action.apply(request.get(100, TimeUnit.MILLISECONDS));
            } catch (TimeoutException stillRunning) {
                // Look at the monitor again.
            } catch (ExecutionException | CancellationException e) {
                showProblem(task, messageOf(e));
                break;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        request.cancel(true);
        return Status.CANCEL_STATUS;
    }

    /**
     * For extension points that want their answer at once; empty if none comes in time. The UI thread waits only a
     * moment, and handles no events meanwhile: one might close the editor, which Eclipse uses again when this returns.
     */
    public static <T> Optional<T> await(CompletableFuture<T> request) {
        int patience = Display.getCurrent() == null ? PATIENCE_MILLIS : UI_PATIENCE_MILLIS;
        Optional<T> result = request.handle((value, failure) -> Optional.ofNullable(value))
                .completeOnTimeout(Optional.empty(), patience, TimeUnit.MILLISECONDS)
                .join();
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
