package org.ringsmith.runtime;

/**
 * A ring that takes requests. Appending only fills the ring; {@link #publish()} hands the batch to the device.
 *
 * <p>One thread may post while another polls the completion queue.
 */
public interface WorkQueue {
    /** Hands all that was appended to the device, with one doorbell. Does nothing if the batch is empty. */
    void publish();

    /** Forgets all that was appended since the last {@link #publish()}. */
    void abort();

    /**
     * Takes note that the queue's QP is in the error state. It stops nothing: {@link RdmaDevice#enterError} does that. If the
     * device does not flush, polling now gives a flush completion for each request that is outstanding or is published later; if it
     * does, nothing changes here. Any thread may call this.
     */
    default void noteError() {
        enterError();
    }

    /** What a queue implements for {@link #noteError()}, which callers should prefer. Despite its name, it stops nothing. */
    void enterError();

    /**
     * Counts a request that the caller has turned down itself as one that this queue refused. Some devices publish a
     * lone request in another way than one that is left of several.
     *
     * @return {@code code}
     */
    int refuse(int code);
}
