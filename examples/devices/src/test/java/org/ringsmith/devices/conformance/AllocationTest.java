package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.LockedCompletionQueue;
import org.ringsmith.runtime.LockedRecvQueue;
import org.ringsmith.runtime.LockedSendQueue;
import org.ringsmith.runtime.RecvList;
import org.ringsmith.runtime.SendBatch;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.WcList;

class AllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final MemorySegment message = Arena.ofAuto().allocate(32);

    @ParameterizedTest
    @EnumSource
    void noFormOfPostingOrPollingAllocatesOnceItsListsHaveGrown(Card card) throws InterruptedException {
        Rig rig = new Rig(card);
        Rig.Qp qp = rig.qp(5);
        var sq = new LockedSendQueue<>(qp.sq);
        var rq = new LockedRecvQueue<>(qp.rq);
        var cq = new LockedCompletionQueue<>(rig.cq);
        SendBuilder builder = sq.newBuilder();
        SendList sends = new SendList();
        RecvList receives = new RecvList();
        WcList wcs = new WcList(4);
        long least = Long.MAX_VALUE;

        // The JVM allocates now and then as it links and compiles, so the best round counts.
        for (int round = 0; round < 50; round++) {
            long start = THREADS.getCurrentThreadAllocatedBytes();
            fill(sends.clear());
            int codes = sq.postSend(sends);
            fill(builder.start());
            codes |= builder.complete();
            receives.clear().recv(1).sge(1, 8, 1);
            codes |= rq.postRecv(receives);
            long bytes = THREADS.getCurrentThreadAllocatedBytes() - start;

            // On irdma the inline send takes two slots.
            qp.sent(card == Card.IRDMA ? 8 * round + 6 : 6 * round + 5);
            qp.received(Outcome.WITH_IMM, 8);

            start = THREADS.getCurrentThreadAllocatedBytes();
            boolean found = rig.cq.awaitNext(0, TimeUnit.SECONDS);
            long id = rig.cq.wrId() + rig.cq.status().code() + rig.cq.opcode().code();
            int count = cq.poll(wcs) + rig.cq.awaitPoll(wcs, 1, TimeUnit.MICROSECONDS);
            least = Math.min(least, bytes + THREADS.getCurrentThreadAllocatedBytes() - start);
            assertThat(new Object[] {codes, found, id, count}).containsExactly(0, true, 3L, card.coalesces() ? 2 : 1);
        }

        assertThat(least).isZero();
    }

    private void fill(SendBatch batch) {
        batch.send(1, 0).sge(1, 8, 1);
        batch.send(2, 0);
        batch.send(3, SIGNALED).inline(message, 0, 5).inline(message, 9, 11);
    }
}
