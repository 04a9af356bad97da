package org.ringsmith.uverbs;

/** How a QP sends: over a reliable connection, or as datagrams, of which it receives those that carry its key. */
record Transport(boolean datagram, int qkey) {
    static final Transport RELIABLE = new Transport(false, 0);

    static Transport datagrams(int qkey) {
        return new Transport(true, qkey);
    }
}
