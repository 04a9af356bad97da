package org.ringsmith.runtime;

import java.util.concurrent.TimeUnit;

/** A cursor over a ring of completions, for one thread. */
public interface CompletionCursor {
    /**
     * Moves to the next completion, and frees the requests that it ends.
     *
     * @return false if there is none yet
     * @throws MalformedCompletionException if the entry makes no sense; it is consumed, and polling can go on
     */
    boolean next();

    /**
     * Gives the entries consumed so far back to the device. Does nothing if there are none. The current completion can
     * still be read.
     */
    void publish();

    /** Waits for the next completion with {@link Backoff#DEFAULT}. See {@link #awaitNext(long, TimeUnit, Backoff)}. */
    default boolean awaitNext(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitNext(timeout, unit, Backoff.DEFAULT);
    }

    /**
     * Calls {@link #next()} until it finds a completion or the time is up. Before it waits, it publishes the entries
     * consumed earlier, since the device may need their room.
     *
     * @return false if the time is up
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    default boolean awaitNext(long timeout, TimeUnit unit, Backoff backoff) throws InterruptedException {
        if (next()) {
            return true;
        }
        publish();
        long startNanos = System.nanoTime();
        long timeoutNanos = unit.toNanos(timeout);
        for (long attempt = 0; backoff.idleWithin(attempt, startNanos, timeoutNanos); attempt++) {
            if (next()) {
                return true;
            }
        }
        return false;
    }
}
