package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ringsmith.devices.conformance.Card.Event;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SharedRecvQueue;

/** A completion queue and its QPs on plain memory, where the test plays the card. */
final class Rig {
    static final int DEPTH = 64;
    static final int XSCALE_SEGMENTS = 8;
    static final int IRDMA_SLOT = 32;
    static final int RXE_PRODUCER = 128;
    static final int RXE_CONSUMER = 256;

    /** Each device takes those that it has. */
    static final Map<String, Long> SETTINGS = Map.of(
            "cqn", 3L,
            "qpn", 5L,
            "depth", (long) DEPTH,
            "sq_depth", (long) DEPTH,
            "rq_depth", (long) DEPTH,
            "max_send_sge", 3L,
            "max_recv_sge", 1L,
            "max_inline", 32L,
            "send_ds_num", (long) XSCALE_SEGMENTS);

    final Card card;
    final Driver driver;
    final CompletionQueue cq;
    final Shared shared;

    final Map<String, Long> settings = new HashMap<>(SETTINGS);
    private final Arena arena;
    private int written;

    Rig(Card card) {
        this(card, Map.of());
    }

    Rig(Card card, Map<String, Long> changes) {
        this(card, changes, Catalog.loader(card.device()), Arenas.open());
    }

    Rig(Card card, Map<String, Long> changes, ClassLoader loader, Arena arena) {
        this.card = card;
        this.arena = arena;
        settings.put("sq_depth", (long) card.sendDepth());
        settings.putAll(changes);
        driver = Catalog.driver(card.device(), loader);
        shared = new Shared(driver.cqRegions(settings), arena);
        cq = driver.createCq(settings, shared.regions);
    }

    Qp qp(int qpn) {
        settings.put("qpn", (long) qpn);
        Shared memory = new Shared(driver.qpRegions(settings), arena);
        return new Qp(driver.createQp(settings, cq, cq, memory.regions), memory);
    }

    /** A QP that takes its receives from a shared queue. */
    Qp qp(int qpn, SharedRecvQueue srq) {
        settings.put("qpn", (long) qpn);
        Shared memory = new Shared(driver.qpRegions(settings), arena);
        return new Qp(driver.createQp(settings, cq, cq, srq, memory.regions), memory);
    }

    /** The lap of the CQ's next entry. */
    int lap() {
        return written / depth("depth");
    }

    /** Writes the CQ's next entry, and returns where it lies. */
    MemorySegment write(byte[] cqe) {
        if (card == Card.IRDMA && cqe.length > IRDMA_SLOT) {
            MemorySegment first = write(Arrays.copyOf(cqe, IRDMA_SLOT));
            byte[] second = Arrays.copyOfRange(cqe, IRDMA_SLOT, cqe.length);
            second[IRDMA_SLOT - 1] ^= (byte) (written % depth("depth") == 0 ? 0x80 : 0);
            write(second);
            return first;
        }
        int slot = written++ % depth("depth");
        MemorySegment entry = shared.segment("ring").asSlice((long) slot * cqe.length, cqe.length);
        entry.copyFrom(MemorySegment.ofArray(cqe));
        if (card == Card.RXE) {
            shared.segment("header").set(JAVA_INT, RXE_PRODUCER, written % depth("depth"));
        }
        return entry;
    }

    private int depth(String setting) {
        return settings.get(setting).intValue();
    }

    /** The regions of one queue. A callback's is a copy of its last call. */
    static final class Shared {
        final List<RegionSpec> specs;
        final Regions regions;

        Shared(List<RegionSpec> specs, Arena arena) {
            this.specs = specs;
            regions = new Regions();
            for (RegionSpec spec : specs) {
                // With no more alignment than it needs, it ends right at a guard page.
                MemorySegment segment =
                        arena.allocate(spec.byteSize(), Math.clamp(Long.lowestOneBit(spec.byteSize()), 1, 8));
                regions.put(spec.name(), segment);
                regions.put(spec.name(), message -> segment.copyFrom(message));
            }
        }

        MemorySegment segment(String name) {
            return regions.segment(name);
        }

        String hex(String name, long offset, long length) {
            return HexFormat.of()
                    .formatHex(segment(name).asSlice(offset, length).toArray(JAVA_BYTE));
        }

        /** The contents of the rings, or of all else. */
        Map<String, String> snapshot(boolean rings) {
            Map<String, String> contents = new TreeMap<>();
            specs.stream()
                    .filter(spec -> (spec.kind() == RegionSpec.Kind.RING) == rings)
                    .forEach(spec -> contents.put(spec.name(), hex(spec.name(), 0, spec.byteSize())));
            return contents;
        }

        Map<String, String> doorbells() {
            return snapshot(false);
        }
    }

    /** A QP, with the card's side of it. */
    final class Qp {
        final QueuePair pair;
        final SendQueue sq;
        final RecvQueue rq;
        final Shared shared;
        private int received;

        private Qp(QueuePair pair, Shared shared) {
            this.pair = pair;
            this.sq = pair.sendQueue();
            this.rq = pair.recvQueue();
            this.shared = shared;
        }

        /** Completes the send that starts at that slot. */
        void sent(int slot) {
            sent(slot, Outcome.SUCCESS);
        }

        MemorySegment sent(int slot, Outcome outcome) {
            return write(card.cqe(event(false, slot, outcome, 0), lap()));
        }

        /** Completes the oldest receive. */
        MemorySegment received(Outcome outcome, int length) {
            return write(card.cqe(event(true, received++, outcome, length), lap()));
        }

        Event event(boolean receive, int slot, Outcome outcome, int length) {
            long wrId = 0;
            if (card == Card.RXE) {
                String name = receive ? "rq" : "sq";
                int depth = depth(name + "_depth");
                MemorySegment ring = shared.segment(name);
                wrId = ring.get(JAVA_LONG, ring.byteSize() / depth * (slot % depth));
                shared.segment(name + "_header").set(JAVA_INT, RXE_CONSUMER, (slot + 1) % depth);
            }
            return new Event(pair.qpNum(), receive, slot, wrId, outcome, length);
        }
    }
}
