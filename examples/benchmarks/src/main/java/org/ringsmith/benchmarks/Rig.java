package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.REQUESTS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.Regions;

/** Queues in plain memory, and the card's untimed part. The arena is shared, as it is where one thread posts and one polls. */
final class Rig {
    private static final int CQ_DEPTH = 2048;
    private static final int FIRST_QPN = 17;

    private final Card card;
    private final Arena arena = Arena.ofShared();
    private final CompletionQueue cq;
    private final MemorySegment cqRing;
    private final MemorySegment payload = arena.allocate(Work.INLINE_LENGTH, 64);
    private final List<QueuePair> pairs = new ArrayList<>();
    private final List<Regions> regions = new ArrayList<>();
    private final int[] receivesDone;
    private int cqPosition;
    private int sendSlotsDone;

    Rig(Card card, boolean writeCombining) {
        this(card, new Crowd(1, 1), writeCombining);
    }

    /** With several busy QPs, the rings shrink so that together they are about as large as one. */
    Rig(Card card, Crowd crowd, boolean writeCombining) {
        this.card = card;
        Driver driver = card.driver();
        Map<String, Long> cqSettings = Map.of("cqn", 7L, "depth", (long) CQ_DEPTH);
        Regions cqRegions = Regions.allocate(driver.cqRegions(cqSettings), arena);
        cq = driver.createCq(cqSettings, cqRegions);
        cqRing = cqRegions.segment("ring");
        for (int i = 0; i < crowd.qps(); i++) {
            Map<String, Long> settings = new HashMap<>(card.settings());
            settings.putAll(Map.of("qpn", (long) FIRST_QPN + i, "sig_all", 0L, "max_send_sge", 1L, "max_recv_sge", 1L));
            settings.put("max_inline", (long) Work.INLINE_LENGTH);
            settings.put("rq_depth", Math.max(64L, REQUESTS / Integer.highestOneBit(crowd.busy())));
            Regions memory = writeCombining ? new Regions() : new Regions().withoutWriteCombining();
            driver.qpRegions(settings).forEach(spec -> memory.put(spec.name(), arena.allocate(spec.byteSize(), 64)));
            regions.add(memory);
            pairs.add(driver.createQp(settings, cq, cq, memory));
        }
        receivesDone = new int[crowd.busy()];
        for (int i = 0; i < Work.INLINE_LENGTH; i++) {
            payload.set(ValueLayout.JAVA_BYTE, i, (byte) (i + 1));
        }
    }

    <Q> Q sendQueue(Class<Q> type) {
        return type.cast(pairs.getFirst().sendQueue());
    }

    <Q> Q recvQueue(Class<Q> type) {
        return type.cast(pairs.getFirst().recvQueue());
    }

    <Q> Q completionQueue(Class<Q> type) {
        return type.cast(cq);
    }

    RecvQueue[] busyRecvQueues() {
        return pairs.stream()
                .limit(receivesDone.length)
                .map(QueuePair::recvQueue)
                .toArray(RecvQueue[]::new);
    }

    MemorySegment payload() {
        return payload;
    }

    /** Completes a round of receives that went to the QPs in turn. */
    void completeReceives() {
        for (int i = 0; i < REQUESTS; i++) {
            int qp = i % receivesDone.length;
            complete(qp, receivesDone[qp]++, true);
        }
    }

    /** One completion, for the last request, frees them all. Each benchmarked request takes 64 bytes of slots. */
    void reclaimSends() {
        int slots = 64 / card.sendSlotSize;
        sendSlotsDone += REQUESTS * slots;
        complete(0, sendSlotsDone - slots, false);
        Work.require(cq.next() && cq.wrId() == REQUESTS - 1);
        cq.publish();
    }

    private void complete(int qp, int index, boolean receive) {
        long at = (long) (cqPosition & (CQ_DEPTH - 1)) * card.cqeSize;
        card.writeCqe(
                cqRing, at, Integer.divideUnsigned(cqPosition++, CQ_DEPTH), FIRST_QPN + qp, index & 0xffff, receive);
    }

    /** Of the work rings and doorbells, as the limit computes it. */
    long checksum() {
        Regions memory = regions.getFirst();
        long sum = 0;
        for (MemorySegment part : List.of(
                memory.segment("sq"),
                memory.segment("rq"),
                memory.segment("sq_db").asSlice(0, 8),
                memory.segment("sq_dbrec").asSlice(0, 4),
                memory.segment("rq_dbrec").asSlice(0, 4))) {
            for (byte value : part.toArray(ValueLayout.JAVA_BYTE)) {
                sum = sum * 31 + Byte.toUnsignedInt(value);
            }
        }
        return sum >>> 12;
    }
}
