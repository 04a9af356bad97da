package org.ringsmith.runtime;

/**
 * The two work queues of a QP.
 *
 * @param qpNum its number
 * @param sendQueue takes sends, writes, reads and atomics
 * @param recvQueue takes receives
 */
public record QueuePair(int qpNum, SendQueue sendQueue, RecvQueue recvQueue) {

    /**
     * Tells both queues that the device has stopped this QP, by {@link WorkQueue#noteError()}, so that the receives are
     * flushed before the sends. It does not stop the QP, whose buffers the device would go on using. {@link
     * RdmaDevice#enterError} does both.
     */
    public void noteError() {
        recvQueue.noteError();
        sendQueue.noteError();
    }

    /**
     * The same as {@link #noteError()}.
     *
     * @deprecated It does not move the QP to the error state. Call {@link RdmaDevice#enterError}, or {@link #noteError()} once
     *     that is done.
     */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Most callers want the device's method.
    public void enterError() {
        noteError();
    }
}
