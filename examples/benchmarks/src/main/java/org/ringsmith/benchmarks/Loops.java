package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.require;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendQueue;

/** The cases through the common interfaces. The build makes a copy for each device that names its classes instead. */
final class Loops implements Work {
    private final SendQueue sends;
    private final RecvQueue receives;
    private final CompletionQueue completions;
    private final MemorySegment payload;

    Loops(Rig rig) {
        sends = rig.sendQueue(SendQueue.class);
        receives = rig.recvQueue(RecvQueue.class);
        completions = rig.completionQueue(CompletionQueue.class);
        payload = rig.payload();
    }

    @Override
    public void write1() {
        SendQueue sq = sends;
        for (int i = 0; i < REQUESTS; i++) {
            long offset = (long) i * LENGTH;
            require(sq.rdmaWrite(i, SIGNALED, REMOTE + offset, RKEY, LOCAL + offset, LENGTH, LKEY) == Post.OK);
            sq.publish();
        }
    }

    @Override
    public void write32() {
        SendQueue sq = sends;
        for (int first = 0; first < REQUESTS; first += BATCH) {
            for (int i = first; i < first + BATCH; i++) {
                long offset = (long) i * LENGTH;
                require(sq.rdmaWrite(i, SIGNALED, REMOTE + offset, RKEY, LOCAL + offset, LENGTH, LKEY) == Post.OK);
            }
            sq.publish();
        }
    }

    @Override
    public void inlineSend1() {
        SendQueue sq = sends;
        MemorySegment bytes = payload;
        for (int i = 0; i < REQUESTS; i++) {
            require(sq.sendInline(i, SIGNALED, bytes, 0, INLINE_LENGTH) == Post.OK);
            sq.publish();
        }
    }

    @Override
    public void cas1() {
        SendQueue sq = sends;
        for (int i = 0; i < REQUESTS; i++) {
            long offset = (long) i * LENGTH;
            require(sq.atomicCmpAndSwp(i, SIGNALED, REMOTE + offset, RKEY, i, i + 1L, LOCAL + offset, 8, LKEY)
                    == Post.OK);
            sq.publish();
        }
    }

    @Override
    public void recv1() {
        RecvQueue rq = receives;
        for (int i = 0; i < REQUESTS; i++) {
            require(rq.recv(i, LOCAL + (long) i * LENGTH, LENGTH, LKEY) == Post.OK);
            rq.publish();
        }
    }

    @Override
    public void recv32() {
        RecvQueue rq = receives;
        for (int first = 0; first < REQUESTS; first += BATCH) {
            for (int i = first; i < first + BATCH; i++) {
                require(rq.recv(i, LOCAL + (long) i * LENGTH, LENGTH, LKEY) == Post.OK);
            }
            rq.publish();
        }
    }

    @Override
    public void poll1() {
        CompletionQueue cq = completions;
        long sum = 0;
        for (int i = 0; i < REQUESTS; i++) {
            require(cq.next());
            sum += cq.wrId() + cq.status().code() + cq.byteLen();
            cq.publish();
        }
        require(sum == POLL_SUM);
    }

    @Override
    public void poll32() {
        CompletionQueue cq = completions;
        long sum = 0;
        for (int first = 0; first < REQUESTS; first += BATCH) {
            for (int i = 0; i < BATCH; i++) {
                require(cq.next());
                sum += cq.wrId() + cq.status().code() + cq.byteLen();
            }
            cq.publish();
        }
        require(sum == POLL_SUM);
    }
}
