package org.ringsmith.runtime.loopback;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcStatus;

/**
 * The completions of one queue that the host has not given back yet, and the requests that each ends. The device and the
 * polling thread share it.
 */
final class Backlog {
    private final String name;
    private final int depth;
    private final Deque<Receipt> unpolled = new ArrayDeque<>();
    private final Map<Integer, QpState> qps = new HashMap<>();
    private volatile long written;
    private int unpublished;
    private boolean overrun;

    /** The completion of that number ends so many requests of a queue. */
    private record Receipt(long number, int qpNum, StrictQueue<?> queue, int requests) {}

    Backlog(String name, int depth) {
        this.name = name;
        this.depth = depth;
    }

    synchronized void add(int qpNum, QpState state) {
        qps.put(qpNum, state);
    }

    /** Takes room for the completion that is about to be written. As on a card, a queue that has once had none takes no more. */
    synchronized boolean expect(int qpNum, StrictQueue<?> queue, int requests) {
        if (!overrun && unpolled.size() + unpublished >= depth) {
            overrun = true;
            System.getLogger(Loopback.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            name + " has overrun its depth of " + depth + ", and loses every later completion. "
                                    + (unpublished > 0 ? "Call publish() after polling, or size" : "Size")
                                    + " it for all that its QPs can have outstanding");
        }
        return !overrun && unpolled.add(new Receipt(written, qpNum, queue, requests));
    }

    synchronized void noteWritten() {
        written++;
    }

    /** How many completions are in the ring, or have been. */
    long written() {
        return written;
    }

    synchronized boolean hasOverrun() {
        return overrun;
    }

    synchronized void polled(int qpNum, WcStatus status) {
        Receipt receipt = take(qpNum);
        if (receipt != null) {
            settle(receipt);
        }
        QpState state = status == WcStatus.SUCCESS ? null : qps.get(qpNum);
        if (state != null) {
            // Polling itself may find the fault, as it copies data out of the entry.
            state.failed = true;
            if (receipt == null) {
                state.uncounted = true;
            }
        }
    }

    /**
     * Notes a poll that has published too, and began after {@code writtenBefore} completions. It is one step for the device,
     * which would otherwise find no room for a request that was posted in a freed slot.
     */
    synchronized void polledAndPublished(WcList completions, int count, long writtenBefore) {
        for (int i = 0; i < count; i++) {
            polled(completions.get(i).qpNum(), completions.get(i).status());
        }
        if (count == 0 && completions.capacity() > 0) {
            polledAll(writtenBefore);
        }
        published();
    }

    /** A queue with several rings keeps the order only within each QP. */
    private @Nullable Receipt take(int qpNum) {
        if (unpolled.isEmpty() || unpolled.getFirst().qpNum == qpNum) {
            return unpolled.poll();
        }
        for (Iterator<Receipt> all = unpolled.iterator(); all.hasNext(); ) {
            Receipt receipt = all.next();
            if (receipt.qpNum == qpNum) {
                all.remove();
                return receipt;
            }
        }
        return null;
    }

    /** The ring was found empty after so many completions. Those of them that gave no result have been passed over. */
    synchronized void polledAll(long count) {
        while (!unpolled.isEmpty() && unpolled.getFirst().number < count) {
            settle(unpolled.pop());
        }
    }

    private void settle(Receipt receipt) {
        receipt.queue.release(receipt.requests);
        unpublished++;
    }

    synchronized void published() {
        unpublished = 0;
    }

    /** A shared receive queue gets back the room of the completions that are dropped. */
    synchronized void remove(int qpNum) {
        qps.remove(qpNum);
        for (Receipt receipt = take(qpNum); receipt != null; receipt = take(qpNum)) {
            receipt.queue.release(receipt.requests);
        }
    }
}
