package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.SharedRecvQueue;

/** A receive queue that takes just what was granted. */
sealed class StrictRecvQueue extends StrictQueue<RecvQueue> implements RecvQueue {
    private final int maxSge;

    StrictRecvQueue(RecvQueue queue, int depth, int maxSge, QpState state, MemorySegment.Scope rings) {
        super(queue, depth, state, rings);
        this.maxSge = maxSge;
    }

    @Override
    public int recv(long wrId, long addr, int length, int lkey) {
        return admits(maxSge > 0) ? counted(queue.recv(wrId, addr, length, lkey)) : refusal();
    }

    @Override
    public int recv(long wrId, SgeList sges) {
        return admits(sges.count() <= maxSge) ? counted(queue.recv(wrId, sges)) : refusal();
    }

    /** One that belongs to no QP, and so never fails. */
    static final class Shared extends StrictRecvQueue implements SharedRecvQueue {
        Shared(SharedRecvQueue queue, int depth, int maxSge, MemorySegment.Scope rings) {
            super(queue, depth, maxSge, new QpState(), rings);
        }

        @Override
        public void enterError() {}
    }
}
