package org.ringsmith.runtime;

import java.util.concurrent.TimeUnit;

/**
 * A verbs completion queue. After {@link #next()} has returned true, each accessor decodes its part of the current
 * completion. Of a failed one only the request id, QP number, status and vendor error mean anything.
 */
public interface CompletionQueue extends CompletionCursor {
    /** The id that the request was posted with. */
    long wrId();

    /** The number of the request's QP. */
    int qpNum();

    /** How the request ended. */
    WcStatus status();

    /** The device's own error code. */
    int vendorErr();

    /** What was done. */
    WcOpcode opcode();

    /** The unsigned number of bytes received or read. */
    int byteLen();

    /** The {@link WcFlags}. */
    int flags();

    /** The immediate, as the number whose big-endian bytes were on the wire; 0 without one. */
    int imm();

    /** The key that the message invalidated; 0 without one. */
    int invalidatedRkey();

    /** The device's clock at completion; 0 if it gives none. */
    long timestamp();

    /** The number of the QP that sent a received datagram; 0 if the device gives none. */
    default int srcQp() {
        return 0;
    }

    /** The service level of a received datagram; 0 if the device gives none. */
    default int sl() {
        return 0;
    }

    /** The local id of the port that sent a received datagram; 0 on Ethernet, or if the device gives none. */
    default int slid() {
        return 0;
    }

    /**
     * A member that the device's description adds to its completions; 0 if this completion does not give it.
     *
     * @param name as in the description
     * @throws IllegalArgumentException if the description adds no such member
     */
    default long member(String name) {
        throw Wc.noMember(name);
    }

    /**
     * Replaces the list's contents with as many completions as are ready and fit, and publishes.
     *
     * @return how many there are
     * @throws MalformedCompletionException if the first entry makes no sense; a later one waits for the next call
     */
    int poll(WcList completions);

    /**
     * Asks for one completion event.
     *
     * @param solicited whether only a solicited or failed completion raises it
     * @throws UnsupportedOperationException if the description has no action {@code arm}
     */
    void arm(boolean solicited);

    /** Notes that a completion event was taken. Some devices want the count when they are armed again. */
    void event();

    /**
     * Takes a QP off this queue, once the device has stopped it: its completions that are still in the ring are
     * dropped, and its number is free for a new QP. Call this from the thread that polls.
     */
    void remove(int qpNum);

    /** Waits for completions with {@link Backoff#DEFAULT}. See {@link #awaitPoll(WcList, long, TimeUnit, Backoff)}. */
    default int awaitPoll(WcList completions, long timeout, TimeUnit unit) throws InterruptedException {
        return awaitPoll(completions, timeout, unit, Backoff.DEFAULT);
    }

    /**
     * Calls {@link #poll(WcList)} until it finds a completion or the time is up.
     *
     * @return how many there are; 0 if the time is up
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    default int awaitPoll(WcList completions, long timeout, TimeUnit unit, Backoff backoff)
            throws InterruptedException {
        int count = poll(completions);
        if (count == 0) {
            long startNanos = System.nanoTime();
            long timeoutNanos = unit.toNanos(timeout);
            for (long attempt = 0; count == 0 && backoff.idleWithin(attempt, startNanos, timeoutNanos); attempt++) {
                count = poll(completions);
            }
        }
        return count;
    }
}
