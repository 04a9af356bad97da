package org.ringsmith.runtime;

/** A kind of queue that only some devices have. See {@link RdmaDevice#supports} and {@link Driver#supports}. */
public enum Feature {
    /** Unreliable datagram QPs, and address handles. */
    DATAGRAMS,
    /** Receive queues that serve many QPs. */
    SHARED_RECEIVES
}
