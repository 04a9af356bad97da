package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.REQUESTS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;

/** Queues in plain memory, and the card's untimed part. The arenas are shared, as they are where one thread posts and one polls. */
final class Rig {
    private static final int CQ_DEPTH = 2048;
    private static final long CQN = 7;
    private static final int FIRST_QPN = 17;

    private final Card card;
    private final Form form;
    private final boolean writeCombining;
    private final Arena arena;
    private final CompletionQueue cq;
    private final MemorySegment cqRing;
    private final MemorySegment payload;
    private final List<QueuePair> pairs = new ArrayList<>();
    private final List<Regions> regions = new ArrayList<>();
    private final int[] receivesDone;
    private int cqPosition;
    private int sendSlotsDone;

    Rig(Card card, Form form, int maxInline, boolean writeCombining) {
        this(card, form, maxInline, writeCombining, new Crowd(1, 1));
    }

    /** With several busy QPs, the rings shrink so that together they are about as large as one. */
    Rig(Card card, Form form, int maxInline, boolean writeCombining, Crowd crowd) {
        this.card = card;
        this.form = form;
        this.writeCombining = writeCombining;
        arena = form.openArena();
        Driver driver = card.driver();
        Regions cqRegions = Regions.allocate(driver.cqRegions(cqSettings(CQN)), arena);
        cq = driver.createCq(cqSettings(CQN), cqRegions);
        form.require(cq);
        cqRing = cqRegions.segment("ring");
        for (int i = 0; i < crowd.qps(); i++) {
            Map<String, Long> settings = nextQpSettings(maxInline);
            settings.put("rq_depth", Math.max(64L, REQUESTS / Integer.highestOneBit(crowd.busy())));
            form.require(addQp(settings, memory -> driver.createQp(settings, cq, cq, memory))
                    .recvQueue());
        }
        receivesDone = new int[crowd.busy()];
        // An application's bytes are in an ordinary shared arena, whatever the form.
        payload = Form.CHECKED.openArena().allocate(maxInline, 64);
        for (int i = 0; i < maxInline; i++) {
            payload.set(ValueLayout.JAVA_BYTE, i, (byte) (i + 1));
        }
    }

    /** What the provider's reliable QP has, with the next QP number. */
    Map<String, Long> nextQpSettings(int maxInline) {
        Map<String, Long> settings = new HashMap<>(
                Map.of("qpn", (long) FIRST_QPN + pairs.size(), "sig_all", 0L, "max_send_sge", 1L, "max_recv_sge", 1L));
        settings.put("max_inline", (long) maxInline);
        settings.put("rq_depth", (long) REQUESTS);
        // A device may lack some of these, but not one of its own: the strict driver refuses that.
        settings.keySet().retainAll(card.driver().settingNames(Driver.Role.QP).orElseThrow());
        settings.putAll(card.settings());
        return settings;
    }

    QueuePair addQp(Map<String, Long> settings, Function<Regions, QueuePair> create) {
        Regions memory = allocate(card.driver().qpRegions(settings));
        QueuePair pair = create.apply(memory);
        form.require(pair.sendQueue());
        regions.add(memory);
        pairs.add(pair);
        return pair;
    }

    Regions allocate(List<RegionSpec> specs) {
        Regions memory = writeCombining ? new Regions() : new Regions().withoutWriteCombining();
        specs.forEach(spec -> memory.put(spec.name(), arena.allocate(spec.byteSize(), 64)));
        return memory;
    }

    private static Map<String, Long> cqSettings(long cqn) {
        return Map.of("cqn", cqn, "depth", (long) CQ_DEPTH);
    }

    /** A second completion queue, which stays empty. */
    <Q> Q newIdleQueue(Class<Q> type) {
        Driver driver = card.driver();
        Map<String, Long> settings = cqSettings(CQN + 1);
        CompletionQueue idle = driver.createCq(settings, Regions.allocate(driver.cqRegions(settings), arena));
        form.require(idle);
        return type.cast(idle);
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
            completeReceive(i % receivesDone.length);
        }
    }

    void completeReceive(int qp) {
        complete(qp, receivesDone[qp]++, true);
    }

    void completeWrite() {
        complete(0, sendSlotsDone, false);
        sendSlotsDone += card.slots(Draws.WRITE, 0);
    }

    /** Reclaims a round of the eight cases, whose requests all take as many slots as a write. */
    void reclaimSends() {
        int slots = card.slots(Draws.WRITE, 0);
        reclaimSends(REQUESTS * slots, slots);
    }

    /** One completion, for the last request, frees them all. */
    void reclaimSends(int slots, int slotsOfLast) {
        sendSlotsDone += slots;
        complete(0, sendSlotsDone - slotsOfLast, false);
        Work.require(cq.next() && cq.wrId() == REQUESTS - 1);
        cq.publish();
    }

    /** Writes the next completion, for the QP at that place among this rig's. */
    void complete(int qp, int index, boolean receive) {
        long at = (long) (cqPosition & (CQ_DEPTH - 1)) * card.cqeSize;
        card.writeCqe(
                cqRing, at, Integer.divideUnsigned(cqPosition++, CQ_DEPTH), FIRST_QPN + qp, index & 0xffff, receive);
    }

    /** Goes on from an earlier checksum with the work rings and doorbells, as the limit does. */
    long checksum(long earlier) {
        Regions memory = regions.getFirst();
        long sum = earlier;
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
        return sum;
    }
}
