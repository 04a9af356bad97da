package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.REQUESTS;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcStatus;

/** The oracle's datagram send and shared receive, with their queues and the part of each that is not timed. */
final class UdSrqCases {
    private static final int FIRST_PEER = 0x100;
    private static final int QKEY = 0x11111111;
    private static final long SRQN = 5;
    /** Among the rig's QPs, where the datagram QP is the first. */
    private static final int SERVED_QP = 1;

    private final UdSrqCard card;
    private final Rig rig;
    private final CompletionQueue cq;
    private final SendQueue datagrams;
    private final Regions sharedMemory;
    private final SharedRecvQueue shared;
    private int lastSlot = -1;

    /** The rig has no QPs yet. */
    UdSrqCases(UdSrqCard card, Form form, Rig rig) {
        this.card = card;
        this.rig = rig;
        cq = rig.completionQueue(CompletionQueue.class);
        Driver driver = card.card.driver();

        Map<String, Long> settings = rig.nextQpSettings(0);
        settings.putAll(card.datagramSettings);
        settings.put("datagram", 1L);
        datagrams = rig.addQp(settings, memory -> driver.createQp(settings, cq, cq, memory))
                .sendQueue();

        Map<String, Long> sharedSettings =
                Map.of("srqn", SRQN, "srq_depth", (long) card.sharedDepth, "max_srq_sge", 1L, "srq_slot_size", (long)
                        UdSrqCard.SHARED_SLOT_SIZE);
        sharedMemory = rig.allocate(driver.srqRegions(sharedSettings));
        shared = driver.createSrq(sharedSettings, sharedMemory);
        form.require(shared);
        Map<String, Long> served = rig.nextQpSettings(0);
        rig.addQp(served, memory -> driver.createQp(served, cq, cq, shared, memory));
    }

    List<Case> all() {
        UdSrqWork work = card.typedLoops(this);
        Runnable reclaimDatagrams = () -> rig.reclaimSends(REQUESTS * card.datagramSlots, card.datagramSlots);
        return List.of(
                new Case("ud_send_1", Case.NOTHING, work::udSend1, reclaimDatagrams),
                new Case("srq_recv_1", Case.NOTHING, work::srqRecv1, this::reclaimReceives));
    }

    <Q> Q datagramQueue(Class<Q> type) {
        return type.cast(datagrams);
    }

    <Q> Q sharedQueue(Class<Q> type) {
        return type.cast(shared);
    }

    /** One for each request of a round. What the handle holds makes no difference to the work. */
    Destination[] destinations() {
        AddressHandle handle = AddressHandle.ofWords(1, 2, 3, 4, 5, 6);
        Destination[] destinations = new Destination[REQUESTS];
        Arrays.setAll(destinations, i -> new Destination(handle, FIRST_PEER + i, QKEY));
        return destinations;
    }

    private void reclaimReceives() {
        for (int i = 0; i < REQUESTS; i++) {
            lastSlot = card.slotOf(sharedMemory, i, lastSlot);
            rig.complete(SERVED_QP, lastSlot, true);
        }
        for (int i = 0; i < REQUESTS; i++) {
            Work.require(cq.next() && cq.wrId() == i && cq.status() == WcStatus.SUCCESS);
            cq.publish();
        }
    }
}
