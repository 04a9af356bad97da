package org.ringsmith.runtime;

/** The receive queue of a QP. The methods that append return a {@link Post} code. */
public interface RecvQueue extends WorkQueue {
    /** Appends a receive into one buffer. */
    int recv(long wrId, long addr, int length, int lkey);

    /** Appends a receive into a list of buffers. */
    int recv(long wrId, SgeList sges);
}
