package org.ringsmith.runtime.support;

import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SgeList;

/** Stands in a QP whose description has no receive queue, and refuses every receive. */
public final class NoRecvQueue implements RecvQueue {
    /** Makes one; it has no state. */
    public NoRecvQueue() {}

    @Override
    public int recv(long wrId, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int recv(long wrId, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public void publish() {}

    @Override
    public void abort() {}

    @Override
    public void enterError() {}

    @Override
    public int refuse(int code) {
        return code;
    }
}
