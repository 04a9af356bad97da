package org.ringsmith.runtime;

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
     * Gives the entries consumed so far back to the device, the current one too: read it first. Does nothing if there
     * are none.
     */
    void publish();
}
