package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.QueueSettings.ringDepth;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.pages.Mirrors;

/** Makes both sides of a loopback device's queues, each in an arena of its own. */
final class QueueFactory {
    /** A ring may keep a slot free, and a completion may take two entries of two slots. */
    private static final int MOST_DOUBLINGS = 3;

    private final Simulator simulator;
    private final Driver driver;
    private final QueueSettings settings;
    private final Network network;
    private int lastSrqNumber;

    /** What is asked of a new QP. {@code qkey} is null for a reliable one, and {@code overrides} are the caller's settings. */
    record Order(
            QpLimits limits,
            @Nullable Integer qkey,
            Cq sendCq,
            Cq recvCq,
            @Nullable Srq srq,
            Map<String, Long> overrides) {}

    QueueFactory(Simulator simulator, QueueSettings settings, Network network) {
        this.simulator = simulator;
        this.driver = simulator.driver();
        this.settings = settings;
        this.network = network;
    }

    Cq createCq(int number, int depth) {
        if (!network.strict) {
            return createCq(number, depth, ringDepth(depth));
        }
        if (depth < 1) {
            throw new IllegalArgumentException("a completion queue's depth must be at least 1, not " + depth);
        }
        // The device must find room for two more, or it would wait where it should overrun.
        long wanted = depth + 2L;
        String refusal = driver.name() + " has no completion queue for " + depth + " completions: ";
        long room = 0;
        for (int doublings = 0; doublings < MOST_DOUBLINGS; doublings++) {
            long slots = ringDepth(wanted) << doublings;
            Cq created = explained(refusal, () -> createCq(number, depth, slots));
            room = created.writer().capacity();
            if (room >= wanted) {
                return created;
            }
            created.free();
        }
        throw new IllegalArgumentException(refusal + Capacity.takes(Math.max(room - 2, 0), "of them", "depth"));
    }

    private Cq createCq(int number, int depth, long slots) {
        Map<String, Long> values = settings.ofCq(number, slots);
        return inNewArena(rings -> {
            Regions regions = allocate(driver.cqRegions(values), rings).withMemory(network.memory.ofHost);
            CompletionQueue cq = driver.createCq(values, regions);
            StrictCompletionQueue strict = network.strict
                    ? new StrictCompletionQueue(
                            cq, new Backlog(driver.name() + " completion queue " + number, depth), rings.scope())
                    : null;
            return new Cq(number, cq, strict, simulator.completionWriter(values, regions, cq), rings);
        });
    }

    Srq createSrq(int depth, int maxSge) {
        if (depth < 1 || maxSge < 0) {
            throw new IllegalArgumentException(
                    "a shared receive queue's depth must be at least 1, and its number of buffers at least 0");
        }
        long number = ++lastSrqNumber;
        String refusal = driver.name() + " has no shared receive queue for " + depth + " receives of "
                + Capacity.buffers(maxSge) + ": ";
        int room = 0;
        // Some queues keep a slot free, and need the second size.
        for (long slots : List.of(ringDepth(depth - 1L), 2 * ringDepth(depth - 1L))) {
            Srq created;
            try {
                created = createSrq(number, depth, maxSge, slots);
            } catch (IllegalArgumentException e) {
                if (room == 0) {
                    throw new IllegalArgumentException(refusal + e.getMessage(), e);
                }
                break;
            }
            room = Capacity.of(created.generated(), depth, maxSge);
            if (room == depth) {
                return created;
            }
            created.rings().close();
        }
        throw new IllegalArgumentException(refusal + Capacity.takes(room, "of them", "srq_depth and max_srq_sge"));
    }

    private Srq createSrq(long number, int depth, int maxSge, long slots) {
        Map<String, Long> values = settings.ofSrq(number, slots, maxSge);
        return inNewArena(rings -> {
            Regions regions = allocate(driver.srqRegions(values), rings);
            Head head = new Head(Mirrors.in(rings, () -> simulator.srqReader(values, regions)), true);
            SharedRecvQueue srq = driver.createSrq(values, regions);
            StrictRecvQueue.Shared strict =
                    network.strict ? new StrictRecvQueue.Shared(srq, depth, maxSge, rings.scope()) : null;
            return new Srq(number, depth, maxSge, srq, strict, head, rings);
        });
    }

    /** The caller adds it to the network. */
    Endpoint createQp(Order order) {
        Map<String, Long> values =
                settings.ofQp(network.freeQpNumber(), order.limits, order.qkey, order.srq, order.overrides);
        if (network.find(values.getOrDefault("qpn", 0L).intValue()) != null) {
            throw new IllegalArgumentException("the QP number " + values.get("qpn") + " is taken");
        }
        Endpoint.Parts parts = inNewArena(rings -> createQp(order, values, rings));
        return isSet(values, "datagram") && driver.supports(Feature.DATAGRAMS)
                ? new DatagramEndpoint(parts, values.getOrDefault("qkey", 0L).intValue())
                : new ReliableEndpoint(parts);
    }

    private Endpoint.Parts createQp(Order order, Map<String, Long> values, Arena rings) {
        Srq srq = order.srq;
        Regions regions = allocate(driver.qpRegions(values), rings);
        Head sendHead = new Head(Mirrors.in(rings, () -> simulator.sendReader(values, regions)), false);
        Head recvHead = srq == null
                ? new Head(Mirrors.in(rings, () -> simulator.recvReader(values, regions)), false)
                : srq.head();
        QueuePair qp = srq == null
                ? driver.createQp(values, order.sendCq.generated(), order.recvCq.generated(), regions)
                : driver.createQp(values, order.sendCq.generated(), order.recvCq.generated(), srq.generated(), regions);
        QpLimits granted = granted(order, isSet(values, "sig_all"));
        QpState state = new QpState();
        StrictSendQueue sq = null;
        StrictRecvQueue rq = srq == null ? null : srq.strict();
        if (network.strict) {
            requireFit(qp, order);
            sq = new StrictSendQueue(qp.sendQueue(), granted, state, rings.scope());
            RecvQueue own = qp.recvQueue();
            if (srq == null) {
                rq = new StrictRecvQueue(own, granted.recvDepth(), granted.maxRecvSge(), state, rings.scope());
                own = rq;
            }
            qp = new QueuePair(qp.qpNum(), sq, own);
        }
        Port sends = new Port(sendHead, qp.qpNum(), state, order.sendCq, sq);
        Port receives = new Port(recvHead, qp.qpNum(), state, order.recvCq, rq);
        return new Endpoint.Parts(qp, granted, state, sends, receives, rings, network);
    }

    private static QpLimits granted(Order order, boolean signalAll) {
        QpLimits asked = order.limits;
        return new QpLimits(
                asked.sendDepth(),
                order.srq == null ? asked.recvDepth() : order.srq.depth(),
                asked.maxSendSge(),
                order.srq == null ? asked.maxRecvSge() : order.srq.maxSge(),
                asked.maxInline(),
                signalAll);
    }

    private void requireFit(QueuePair qp, Order order) {
        if (network.find(qp.qpNum()) != null) {
            throw new IllegalArgumentException(
                    "the QP number " + qp.qpNum() + " is taken; let the description number its QPs by qpn");
        }
        String shortfall = Capacity.shortfall(qp, order.limits);
        if (shortfall != null) {
            order.sendCq.generated().remove(qp.qpNum());
            order.recvCq.generated().remove(qp.qpNum());
            throw new IllegalArgumentException(driver.name() + " has no QP with " + order.limits + ": " + shortfall);
        }
    }

    private static boolean isSet(Map<String, Long> values, String name) {
        return values.getOrDefault(name, 0L) != 0;
    }

    private static <T> T explained(String refusal, Supplier<T> create) {
        try {
            return create.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(refusal + e.getMessage(), e);
        }
    }

    /** The arena is closed if creating fails. */
    private static <T> T inNewArena(Function<Arena, T> create) {
        Arena rings = RingArena.open();
        try {
            return create.apply(rings);
        } catch (RuntimeException e) {
            rings.close();
            throw e;
        }
    }

    private static Regions allocate(List<RegionSpec> specs, Arena arena) {
        Regions regions = Regions.allocate(specs, arena);
        // The device watches the rings, so a doorbell that is a call has nothing to do.
        specs.forEach(spec -> regions.put(spec.name(), message -> {}));
        return regions;
    }
}
