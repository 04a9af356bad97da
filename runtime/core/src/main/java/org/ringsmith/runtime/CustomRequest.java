package org.ringsmith.runtime;

/** Puts a device's own kind of request into a list or a builder. See {@link SendBatch#custom}. */
@FunctionalInterface
public interface CustomRequest {
    /**
     * Appends one request, and neither publishes nor aborts. A list calls this each time that it is posted; a builder
     * calls it when the next request starts or the batch is completed.
     *
     * @return the queue's {@link Post} code
     */
    int appendTo(SendQueue queue, long wrId, int flags);
}
