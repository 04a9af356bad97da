package org.ringsmith.runtime.loopback;

import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.RequestReader;

/** The oldest request of a work queue that has not ended. All QPs of a shared receive queue have the same one. */
final class Head {
    final Request request = new Request();
    final boolean shared;

    private final RequestReader reader;
    private boolean holding;

    Head(RequestReader reader, boolean shared) {
        this.reader = reader;
        this.shared = shared;
    }

    /** Whether there is such a request. */
    boolean peek() {
        holding = holding || reader.next(request);
        return holding;
    }

    void pass() {
        holding = false;
    }

    /** The receives of a shared queue outlive a QP that fails. */
    boolean isFlushedByDevice() {
        return !shared && !reader.hostFlushes();
    }
}
