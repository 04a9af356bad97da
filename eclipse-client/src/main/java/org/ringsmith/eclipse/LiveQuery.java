package org.ringsmith.eclipse;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Keeps a control up to date: asks again shortly after any description changes, and shows only the newest answer. */
public final class LiveQuery<T> {
    private static final int DELAY_MILLIS = 120;

    private final Control control;
    private final Supplier<CompletableFuture<T>> question;
    private final Consumer<T> show;
    private final Runnable ask = this::ask;
    private @Nullable CompletableFuture<T> newest;

    private LiveQuery(Control control, Supplier<CompletableFuture<T>> question, Consumer<T> show) {
        this.control = control;
        this.question = question;
        this.show = show;
    }

    /** Runs until the control is disposed. */
    public static <T> LiveQuery<T> start(Control control, Supplier<CompletableFuture<T>> question, Consumer<T> show) {
        LiveQuery<T> query = new LiveQuery<>(control, question, show);
        Runnable listener = () -> Ui.later(query::refresh);
        RingsmithPlugin.server().addChangeListener(listener);
        control.addDisposeListener(event -> RingsmithPlugin.server().removeChangeListener(listener));
        query.refresh();
        return query;
    }

    public void refresh() {
        if (newest != null) {
            newest.cancel(true);
            newest = null;
        }
        if (!control.isDisposed()) {
            control.getDisplay().timerExec(DELAY_MILLIS, ask);
        }
    }

    // After a failure the last answer stays: a restarted server counts as a change.
    @SuppressWarnings({"FutureReturnValueIgnored", "ReferenceEquality"})
    private void ask() {
        if (control.isDisposed()) {
            return;
        }
        CompletableFuture<T> request = question.get();
        newest = request;
        request.thenAccept(answer -> Ui.later(() -> {
            if (request == newest && !control.isDisposed()) {
                show.accept(answer);
            }
        }));
    }
}
