package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.LENGTH;
import static org.ringsmith.benchmarks.Work.LKEY;
import static org.ringsmith.benchmarks.Work.LOCAL;
import static org.ringsmith.benchmarks.Work.REMOTE;
import static org.ringsmith.benchmarks.Work.REQUESTS;
import static org.ringsmith.benchmarks.Work.RKEY;
import static org.ringsmith.benchmarks.Work.require;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.WcOpcode;

/** The harder cases. What is timed is the build's copy for each device, which names its generated classes. */
final class HarderLoops implements HarderWork {
    private final SendQueue sends;
    private final CompletionQueue[] idleAndBusy;
    private final MemorySegment payload;
    private final Draws draws;

    HarderLoops(Rig rig, Draws draws) {
        sends = rig.sendQueue(SendQueue.class);
        idleAndBusy = new CompletionQueue[] {
            rig.newIdleQueue(CompletionQueue.class), rig.completionQueue(CompletionQueue.class)
        };
        payload = rig.payload();
        this.draws = draws;
    }

    @Override
    public void varyingInline1() {
        SendQueue sq = sends;
        MemorySegment bytes = payload;
        byte[] lengths = draws.round().lengths;
        for (int i = 0; i < REQUESTS; i++) {
            require(sq.sendInline(i, SIGNALED, bytes, 0, lengths[i]) == Post.OK);
            sq.publish();
        }
    }

    @Override
    public void mixedKinds1() {
        SendQueue sq = sends;
        MemorySegment bytes = payload;
        byte[] kinds = draws.round().kinds;
        byte[] flags = draws.round().flags;
        byte[] lengths = draws.round().lengths;
        for (int i = 0; i < REQUESTS; i++) {
            long local = LOCAL + (long) i * LENGTH;
            long remote = REMOTE + (long) i * LENGTH;
            int result = switch (kinds[i]) {
                case Draws.WRITE -> sq.rdmaWrite(i, flags[i], remote, RKEY, local, LENGTH, LKEY);
                case Draws.SEND -> sq.send(i, flags[i], local, LENGTH, LKEY);
                case Draws.CAS -> sq.atomicCmpAndSwp(i, flags[i], remote, RKEY, i, i + 1L, local, 8, LKEY);
                default -> sq.sendInline(i, flags[i], bytes, 0, lengths[i]);
            };
            require(result == Post.OK);
            sq.publish();
        }
    }

    @Override
    public long sparsePoll1() {
        CompletionQueue[] queues = idleAndBusy;
        byte[] busy = draws.round().busy;
        long sum = 0;
        for (int i = 0; i < REQUESTS; i++) {
            CompletionQueue cq = queues[busy[i]];
            if (cq.next()) {
                sum += cq.wrId() + cq.status().code() + (cq.opcode() == WcOpcode.RECV ? cq.byteLen() : 0);
                cq.publish();
            }
        }
        return sum;
    }
}
