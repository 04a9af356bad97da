package org.ringsmith.runtime;

/**
 * The least that a new QP must be able to take, or what it {@linkplain RdmaDevice#limits was granted}.
 *
 * @param sendDepth outstanding send requests
 * @param recvDepth outstanding receives
 * @param maxSendSge buffers in a send request
 * @param maxRecvSge buffers in a receive
 * @param maxInline inline bytes in a send request
 * @param signalAll whether every send request completes, whatever its flags
 */
public record QpLimits(int sendDepth, int recvDepth, int maxSendSge, int maxRecvSge, int maxInline, boolean signalAll) {

    /** Checks that the depths are positive, and that nothing is negative. */
    public QpLimits {
        if (sendDepth < 1 || recvDepth < 1 || maxSendSge < 0 || maxRecvSge < 0 || maxInline < 0) {
            throw new IllegalArgumentException("a QP's depths must be at least 1, and its other limits at least 0");
        }
    }

    /** That many requests each way, with one buffer each and no inline bytes. */
    public static QpLimits of(int depth) {
        return new QpLimits(depth, depth, 1, 1, 0, false);
    }

    /** These limits with room for inline bytes. */
    public QpLimits withInline(int bytes) {
        return new QpLimits(sendDepth, recvDepth, maxSendSge, maxRecvSge, bytes, signalAll);
    }

    /** These limits with longer lists of buffers. */
    public QpLimits withSges(int send, int recv) {
        return new QpLimits(sendDepth, recvDepth, send, recv, maxInline, signalAll);
    }

    /** These limits with every send request signalled. */
    public QpLimits withSignalAll() {
        return new QpLimits(sendDepth, recvDepth, maxSendSge, maxRecvSge, maxInline, true);
    }
}
