package org.ringsmith.runtime.loopback;

import java.util.concurrent.TimeUnit;

/** The events of one completion queue. The monitor also makes sure that a poll after arming sees a completion that raised none. */
final class Events {
    private boolean wantsAny;
    private boolean wantsSolicited;
    private long raised;
    private boolean closed;

    synchronized void arm(boolean solicited) {
        wantsAny |= !solicited;
        wantsSolicited = true;
    }

    /** Called after a completion has been written. A failure counts as solicited. */
    synchronized void completed(boolean solicited) {
        if (solicited ? wantsSolicited : wantsAny) {
            wantsAny = false;
            wantsSolicited = false;
            raised++;
            notifyAll();
        }
    }

    /** Takes one event, or returns false if the time is up. */
    synchronized boolean await(long timeoutNanos) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        long startNanos = System.nanoTime();
        while (!closed && raised == 0) {
            long leftNanos = Math.max(timeoutNanos, 0) - (System.nanoTime() - startNanos);
            if (leftNanos <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
        }
        if (closed) {
            throw new IllegalStateException("the completion queue is closed");
        }
        raised--;
        return true;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }
}
