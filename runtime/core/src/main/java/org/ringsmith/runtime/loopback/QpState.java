package org.ringsmith.runtime.loopback;

/** What the device and the strict host queues both know of a QP. Those read it without the device's lock. */
final class QpState {
    /** It may send: it is connected, or is a datagram QP. */
    volatile boolean ready;

    /** It has published sends since it became ready. Those before that rang no doorbell. */
    volatile boolean announced;

    /** It is in the error state. This is set before the completion that shows it is written. */
    volatile boolean failed;

    /** The host has polled a flush that no entry stands for, so the device cannot tell which requests have ended. */
    volatile boolean uncounted;
}
