package org.ringsmith.server;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * The one thread that touches the workspace. Messages are handled in the order of arrival; background work is done a
 * step at a time while none waits, so a burst of edits is analysed once.
 */
final class Worker {
    private static final long STACK_BYTES = 64L << 20;
    /** A step that fails may fail again at once, so after this many the background work waits for the next message. */
    private static final int MOST_FAILURES_IN_A_ROW = 10;

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final BooleanSupplier backgroundStep;

    /** The step returns whether it found something to do. */
    Worker(BooleanSupplier backgroundStep) {
        this.backgroundStep = backgroundStep;
    }

    void start() {
        Thread.ofPlatform().name("worker").daemon().stackSize(STACK_BYTES).start(this::loop);
    }

    void execute(Runnable task) {
        tasks.add(task);
    }

    /** A request that is cancelled while it waits is never started. */
    <T> CompletableFuture<T> submit(Supplier<T> request) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        execute(() -> {
            try {
                if (!answer.isDone()) {
                    answer.complete(request.get());
                }
            } catch (ResponseErrorException refusal) {
                answer.completeExceptionally(refusal);
            } catch (RuntimeException | Error e) {
                answer.completeExceptionally(new ResponseErrorException(
                        new ResponseError(ResponseErrorCode.InternalError, "internal error: " + e, null)));
                throw e;
            }
        });
        return answer;
    }

    private void loop() {
        int failures = 0;
        while (true) {
            try {
                if (!tasks.isEmpty() || failures >= MOST_FAILURES_IN_A_ROW || !backgroundStep.getAsBoolean()) {
                    Runnable task = tasks.take();
                    failures = 0;
                    task.run();
                }
                failures = 0;
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException | Error e) {
                // If this thread ended, every later request would wait for ever.
                failures++;
                System.getLogger("ringsmith").log(System.Logger.Level.ERROR, "internal error", e);
            }
        }
    }
}
