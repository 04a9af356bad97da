package org.ringsmith.runtime;

/** The receive queue of a QP. The methods that append return a {@link Post} code. */
public interface RecvQueue extends WorkQueue {
    /** Appends a receive into one buffer. */
    int recv(long wrId, long addr, int length, int lkey);

    /** Appends a receive into a list of buffers. */
    int recv(long wrId, SgeList sges);

    /**
     * Appends a list's requests in order, up to the first that is refused, and publishes those before it. {@link
     * RecvList#posted()} then tells how far it came, also if this throws.
     *
     * @return {@link Post#OK}, or the code of the request that was refused
     */
    default int postRecv(RecvList list) {
        return list.postTo(this, 0);
    }

    /** Posts a list from the request at {@code from} on: after {@link Post#FULL}, pass {@link RecvList#posted()}. */
    default int postRecv(RecvList list, int from) {
        return list.postTo(this, from);
    }
}
