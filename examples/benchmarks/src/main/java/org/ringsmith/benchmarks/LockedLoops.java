package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.require;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.LockedCompletionQueue;
import org.ringsmith.runtime.LockedRecvQueue;
import org.ringsmith.runtime.LockedSendQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendQueue;

/** The cases with the locked wrappers: a lock is taken for each call, as two of the providers do. */
final class LockedLoops implements Work {
    private final LockedSendQueue<SendQueue> sends;
    private final LockedRecvQueue<RecvQueue> receives;
    private final LockedCompletionQueue<CompletionQueue> completions;
    private final MemorySegment payload;

    LockedLoops(Rig rig) {
        sends = new LockedSendQueue<>(rig.sendQueue(SendQueue.class));
        receives = new LockedRecvQueue<>(rig.recvQueue(RecvQueue.class));
        completions = new LockedCompletionQueue<>(rig.completionQueue(CompletionQueue.class));
        payload = rig.payload();
    }

    @Override
    public void write1() {
        for (int i = 0; i < REQUESTS; i++) {
            SendQueue sq = sends.lock();
            write(sq, i);
            sq.publish();
            sends.unlock();
        }
    }

    @Override
    public void write32() {
        for (int first = 0; first < REQUESTS; first += BATCH) {
            SendQueue sq = sends.lock();
            for (int i = first; i < first + BATCH; i++) {
                write(sq, i);
            }
            sq.publish();
            sends.unlock();
        }
    }

    private static void write(SendQueue sq, long i) {
        require(sq.rdmaWrite(i, SIGNALED, REMOTE + i * LENGTH, RKEY, LOCAL + i * LENGTH, LENGTH, LKEY) == Post.OK);
    }

    @Override
    public void inlineSend1() {
        for (int i = 0; i < REQUESTS; i++) {
            SendQueue sq = sends.lock();
            require(sq.sendInline(i, SIGNALED, payload, 0, INLINE_LENGTH) == Post.OK);
            sq.publish();
            sends.unlock();
        }
    }

    @Override
    public void cas1() {
        for (int i = 0; i < REQUESTS; i++) {
            SendQueue sq = sends.lock();
            long offset = (long) i * LENGTH;
            require(sq.atomicCmpAndSwp(i, SIGNALED, REMOTE + offset, RKEY, i, i + 1L, LOCAL + offset, 8, LKEY)
                    == Post.OK);
            sq.publish();
            sends.unlock();
        }
    }

    @Override
    public void recv1() {
        recv(1);
    }

    @Override
    public void recv32() {
        recv(BATCH);
    }

    private void recv(int batch) {
        for (int first = 0; first < REQUESTS; first += batch) {
            RecvQueue rq = receives.lock();
            for (int i = first; i < first + batch; i++) {
                require(rq.recv(i, LOCAL + (long) i * LENGTH, LENGTH, LKEY) == Post.OK);
            }
            rq.publish();
            receives.unlock();
        }
    }

    @Override
    public void poll1() {
        poll(1);
    }

    @Override
    public void poll32() {
        poll(BATCH);
    }

    private void poll(int batch) {
        long sum = 0;
        for (int first = 0; first < REQUESTS; first += batch) {
            CompletionQueue cq = completions.lock();
            for (int i = 0; i < batch; i++) {
                require(cq.next());
                sum += cq.wrId() + cq.status().code() + cq.byteLen();
            }
            cq.publish();
            completions.unlock();
        }
        require(sum == POLL_SUM);
    }
}
