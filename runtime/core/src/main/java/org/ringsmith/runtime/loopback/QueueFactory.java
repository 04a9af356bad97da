package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Simulator;

/** Makes both sides of a loopback device's queues: it chooses their settings, and allocates their regions. */
final class QueueFactory {
    /** Some rings have no smaller size. */
    private static final int LEAST_DEPTH = 64;

    private final Simulator simulator;
    private final Driver driver;
    private final Map<String, Long> common;
    private final Arena arena;
    private final MemoryTable memory;
    private final IdentityHashMap<CompletionQueue, CompletionWriter> writers = new IdentityHashMap<>();
    private int lastSrqNumber;

    /** The address handles that datagram QPs send with. */
    final Handles handles = new Handles();

    /** Both sides of a shared receive queue. */
    record Shared(SharedRecvQueue host, long number, Head head, Arena rings) {}

    /** {@code common} are settings for every queue. */
    QueueFactory(Simulator simulator, Map<String, Long> common, Arena arena, MemoryTable memory) {
        this.simulator = simulator;
        this.driver = simulator.driver();
        this.common = Map.copyOf(common);
        this.arena = arena;
        this.memory = memory;
    }

    CompletionQueue createCq(int depth) {
        Map<String, Long> settings = settings(Map.of("cqn", writers.size() + 1L, "depth", ringDepth(depth)));
        Regions regions = allocate(driver.cqRegions(settings), arena).withMemory(memory.ofHost);
        CompletionQueue cq = driver.createCq(settings, regions);
        writers.put(cq, simulator.completionWriter(settings, regions, cq));
        return cq;
    }

    Shared createSrq(int depth, int maxSge) {
        if (depth < 1 || maxSge < 0) {
            throw new IllegalArgumentException(
                    "a shared receive queue's depth must be at least 1, and its number of buffers at least 0");
        }
        long number = ++lastSrqNumber;
        String refusal = driver.name() + " has no shared receive queue for " + depth + " receives of " + maxSge
                + (maxSge == 1 ? " buffer: " : " buffers: ");
        int room = 0;
        // Some queues keep a slot free, and need the second size.
        for (long slots : List.of(ringDepth(depth - 1L), 2 * ringDepth(depth - 1L))) {
            Shared created;
            try {
                created = createSrq(
                        number, settings(Map.of("srqn", number, "srq_depth", slots, "max_srq_sge", (long) maxSge)));
            } catch (IllegalArgumentException e) {
                if (room == 0) {
                    throw new IllegalArgumentException(refusal + e.getMessage(), e);
                }
                break;
            }
            room = Capacity.of(created.host(), depth, maxSge);
            if (room == depth) {
                return created;
            }
            created.rings().close();
        }
        throw new IllegalArgumentException(refusal + "it takes " + room
                + " of them. Ask for less, or let the description size the queue by srq_depth and max_srq_sge");
    }

    /** It has an arena of its own, so that it can be closed before the device is. */
    private Shared createSrq(long number, Map<String, Long> settings) {
        Arena rings = RingArena.open();
        try {
            Regions regions = allocate(driver.srqRegions(settings), rings);
            Head head = new Head(simulator.srqReader(settings, regions), true);
            return new Shared(driver.createSrq(settings, regions), number, head, rings);
        } catch (RuntimeException e) {
            rings.close();
            throw e;
        }
    }

    /** {@code network} has the device's QPs by their numbers; the caller adds the new one. */
    Endpoint createQp(
            QpLimits limits,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            @Nullable Shared srq,
            Map<String, Long> overrides,
            Map<Integer, Endpoint> network) {
        Map<String, Long> settings = settings(Map.of(
                "qpn", (long) freeQpNumber(network),
                "datagram", 0L,
                "max_send_sge", (long) limits.maxSendSge(),
                "max_inline", (long) limits.maxInline(),
                "sig_all", limits.signalAll() ? 1L : 0L));
        settings.putIfAbsent("rq_depth", ringDepth(srq == null ? limits.recvDepth() : 1));
        settings.putIfAbsent("max_recv_sge", srq == null ? limits.maxRecvSge() : 1L);
        if (srq != null) {
            settings.put("srqn", srq.number());
        }
        settings.putAll(overrides);
        if (network.containsKey(settings.getOrDefault("qpn", 0L).intValue())) {
            throw new IllegalArgumentException("the QP number " + settings.get("qpn") + " is taken");
        }
        if (!settings.containsKey("sq_depth")) {
            settings.put("sq_depth", sendDepth(limits.sendDepth(), settings));
        }
        Regions regions = allocate(driver.qpRegions(settings), arena);
        CompletionWriter sendWriter = writer(sendCq);
        CompletionWriter recvWriter = writer(recvCq);
        Head sendHead = new Head(simulator.sendReader(settings, regions), false);
        Head recvHead = srq == null ? new Head(simulator.recvReader(settings, regions), false) : srq.head();
        QueuePair qp = srq == null
                ? driver.createQp(settings, sendCq, recvCq, regions)
                : driver.createQp(settings, sendCq, recvCq, srq.host(), regions);
        Port sends = new Port(sendHead, qp.qpNum(), sendCq, sendWriter);
        Port receives = new Port(recvHead, qp.qpNum(), recvCq, recvWriter);
        Endpoint.Parts parts = new Endpoint.Parts(qp, sends, receives, memory, isSet(settings, "sig_all"));
        return isSet(settings, "datagram") && driver.supports(Feature.DATAGRAMS)
                ? new DatagramEndpoint(parts, settings.getOrDefault("qkey", 0L).intValue(), network, handles)
                : new ReliableEndpoint(parts);
    }

    /** The slots of a ring that takes so many requests. Some devices keep many slots free. */
    private long sendDepth(int requests, Map<String, Long> settings) {
        long depth = Math.max(
                ringDepth((long) requests * simulator.maxSendSpan()), ringDepth(simulator.leastSendDepth() - 1));
        Map<String, Long> trial = new HashMap<>(settings);
        trial.put("sq_depth", depth);
        try (Arena scratch = Arena.ofConfined()) {
            Regions regions = Regions.allocate(driver.qpRegions(trial), scratch);
            return simulator.sendReader(trial, regions).capacity() < requests ? 2 * depth : depth;
        }
    }

    private Map<String, Long> settings(Map<String, Long> usual) {
        Map<String, Long> settings = new HashMap<>(usual);
        settings.putAll(common);
        return settings;
    }

    private static boolean isSet(Map<String, Long> settings, String name) {
        return settings.getOrDefault(name, 0L) != 0;
    }

    /** Numbers are used again, as some devices have few. Those below 2 are special on every RDMA device. */
    private static int freeQpNumber(Map<Integer, Endpoint> network) {
        return IntStream.iterate(2, number -> number + 1)
                .filter(number -> !network.containsKey(number))
                .findFirst()
                .orElseThrow();
    }

    /** A power of two above the wanted count, since some rings keep a slot free. */
    private static long ringDepth(long wanted) {
        return Math.max(LEAST_DEPTH, 2 * Long.highestOneBit(wanted));
    }

    private static Regions allocate(List<RegionSpec> specs, Arena arena) {
        Regions regions = Regions.allocate(specs, arena);
        // The device watches the rings, so a doorbell that is a call has nothing to do.
        specs.forEach(spec -> regions.put(spec.name(), message -> {}));
        return regions;
    }

    private CompletionWriter writer(CompletionQueue cq) {
        CompletionWriter writer = writers.get(cq);
        if (writer == null) {
            throw new IllegalArgumentException("the completion queue is not one of this device");
        }
        return writer;
    }
}
