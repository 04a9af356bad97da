package org.ringsmith.eclipse.server;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.resources.IProject;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileEvent;
import org.jspecify.annotations.Nullable;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.Ui;

/**
 * The language server as the rest of the plug-in sees it: started by first use, and again after a crash. One thread
 * does all the writing, so no caller waits and no request overtakes the edit before it.
 */
public final class Server {
    private static final int MOST_CRASHES = 5;
    private static final Duration CRASH_WINDOW = Duration.ofMinutes(3);

    private final ExecutorService sender = daemonThread("Ringsmith server writer");
    private final List<Runnable> changeListeners = new CopyOnWriteArrayList<>();
    private final OpenDocuments documents = new OpenDocuments(this::documentsChanged);
    private final Problems problems = new Problems(documents);
    private final WorkspaceWatcher watcher = new WorkspaceWatcher(this::filesChanged);
    private final ClassPaths classPaths = new ClassPaths(watcher::projects, this::classPathsChanged);
    private final AtomicLong revision = new AtomicLong();
    private final AtomicReference<@Nullable Connection> connection = new AtomicReference<>();
    private volatile List<String> tokenTypes = List.of();
    private volatile boolean used;

    // Only the sender's thread touches these.
    private final Deque<Instant> crashes = new ArrayDeque<>();
    private @Nullable String reasonForGivingUp;

    static ExecutorService daemonThread(String name) {
        return Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
    }

    public OpenDocuments documents() {
        return documents;
    }

    public ClassPaths classPaths() {
        return classPaths;
    }

    /** The open projects that have descriptions, once the server has started. */
    public Set<IProject> projects() {
        return watcher.projects();
    }

    /** Grows with each change of an open document. Edits that were computed at an older revision may not fit. */
    public long revision() {
        return revision.get();
    }

    /** The names of the semantic token types, by number. */
    public List<String> tokenTypes() {
        return tokenTypes;
    }

    /** The listener runs, on any thread, whenever the server's answers may have changed. */
    public void addChangeListener(Runnable listener) {
        changeListeners.add(listener);
    }

    public void removeChangeListener(Runnable listener) {
        changeListeners.remove(listener);
    }

    /** Has the views ask again. */
    public void announceChange() {
        changeListeners.forEach(Runnable::run);
    }

    /** Fails if the server cannot start or ends before it answers. Cancelling it cancels the request. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public <T extends @Nullable Object> CompletableFuture<T> request(
            Function<RingsmithServer, CompletableFuture<T>> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        enqueue(() -> {
            try {
                Connection current = connected();
                if (result.isDone()) {
                    return;
                }
                current.expectAnswer(result);
                CompletableFuture<T> sent = call.apply(current.remote());
                sent.whenComplete((value, failure) -> {
                    if (failure == null) {
                        result.complete(value);
                    } else {
                        result.completeExceptionally(failure);
                    }
                });
                result.whenComplete((value, failure) -> {
                    if (result.isCancelled() && !sent.isDone()) {
                        enqueue(() -> sent.cancel(true));
                    }
                });
            } catch (IOException | RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    public void restartIfUsed() {
        if (used) {
            restart();
        }
    }

    public void restart() {
        disconnect();
        enqueue(() -> {
            crashes.clear();
            reasonForGivingUp = null;
        });
        send(started -> {});
    }

    public void close() {
        sender.shutdownNow();
        watcher.stop();
        classPaths.stop();
        problems.stop();
        disconnect();
    }

    private void disconnect() {
        Connection ending = connection.getAndSet(null);
        if (ending != null) {
            ending.end();
        }
    }

    private void documentsChanged() {
        revision.incrementAndGet();
        send(synced -> {});
        announceChange();
    }

    private void classPathsChanged() {
        send(synced -> {});
        announceChange();
    }

    private void filesChanged(List<FileEvent> events) {
        classPaths.readSoon();
        send(current -> {
            current.syncFolders(watcher.folders());
            current.remote().getWorkspaceService().didChangeWatchedFiles(new DidChangeWatchedFilesParams(events));
        });
        announceChange();
    }

    private void send(Consumer<Connection> notification) {
        enqueue(() -> {
            try {
                notification.accept(connected());
            } catch (IOException alreadyShown) {
                // giveUp has told the user.
            }
        });
    }

    private void enqueue(Runnable task) {
        try {
            sender.execute(task);
        } catch (RejectedExecutionException closed) {
            // Eclipse is ending.
        }
    }

    private Connection connected() throws IOException {
        if (reasonForGivingUp != null) {
            throw new IOException(reasonForGivingUp);
        }
        Connection current = connection.get();
        if (current == null) {
            current = start();
        }
        current.syncClassPaths(classPaths.all());
        current.syncDocuments(documents.texts());
        return current;
    }

    private Connection start() throws IOException {
        used = true;
        Connection started;
        try {
            started = new Connection(new Client(problems));
        } catch (IOException | InvalidPathException e) {
            giveUp(Ui.messageOf(e));
            throw new IOException(Ui.messageOf(e), e);
        }
        connection.set(started);
        if (sender.isShutdown()) {
            disconnect();
        }
        var unused = started.onExit().thenAccept(process -> enqueue(() -> ended(started, process.exitValue())));
        problems.clear();
        watcher.start();
        classPaths.start();
        started.initialize(watcher.folders());
        tokenTypes = started.tokenTypes();
        announceChange();
        return started;
    }

    private void ended(Connection which, int status) {
        if (!connection.compareAndSet(which, null)) {
            return;
        }
        which.end();
        Instant now = Instant.now();
        crashes.removeIf(crash -> crash.isBefore(now.minus(CRASH_WINDOW)));
        crashes.add(now);
        String report =
                "The language server ended with status " + status + ". Its log is " + Connection.logFile() + ".";
        if (crashes.size() >= MOST_CRASHES) {
            giveUp(report + " It keeps failing, so it stays off until you run Restart Ringsmith Server.");
        } else {
            RingsmithPlugin.warn(report + " Starting it again.", null);
            send(restarted -> {});
        }
    }

    private void giveUp(String reason) {
        reasonForGivingUp = reason;
        problems.clear();
        Ui.showProblem("Ringsmith", reason);
    }
}
