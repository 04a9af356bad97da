package org.ringsmith.runtime;

/**
 * The two work queues of a QP.
 *
 * @param qpNum its number
 * @param sendQueue takes sends, writes, reads and atomics
 * @param recvQueue takes receives
 */
public record QueuePair(int qpNum, SendQueue sendQueue, RecvQueue recvQueue) {

    /** Calls {@link WorkQueue#enterError()} on both queues, so that the receives are flushed before the sends. */
    public void enterError() {
        recvQueue.enterError();
        sendQueue.enterError();
    }
}
