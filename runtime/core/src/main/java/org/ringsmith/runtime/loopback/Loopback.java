package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Simulator;

/**
 * A device in software that connects its own QPs. It takes requests from the real rings and doorbells of a described
 * device, moves the bytes, executes atomics and writes that device's completions.
 *
 * <p>It works when {@link #progress()} is called, or on a thread of its own after {@link #start()}. Any thread may call
 * its methods. It raises no completion events.
 */
public final class Loopback implements RdmaDevice {
    /** Deep enough for any description's least ring. */
    private static final int LEAST_DEPTH = 64;
    /** One busy QP must not starve the others, nor keep the lock. */
    private static final int REQUESTS_PER_TURN = 256;

    private final Simulator simulator;
    private final Arena arena = RingArena.open();
    private final MemoryTable memory = new MemoryTable();
    // Fair, or the device's thread would take it back before a caller's turn.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final IdentityHashMap<CompletionQueue, CompletionWriter> writers = new IdentityHashMap<>();
    private final Map<Integer, Connection> connections = new LinkedHashMap<>();
    private volatile boolean closed;
    private @Nullable Thread worker;
    private @Nullable RuntimeException fault;

    private record Connection(Endpoint endpoint, CompletionQueue sendCq, CompletionQueue recvCq) {}

    /** Makes one that has the layouts and protocol of a described device. */
    public Loopback(Simulator simulator) {
        this.simulator = simulator;
    }

    @Override
    public String name() {
        return simulator.driver().name() + " loopback";
    }

    /** Starts the device's own thread, and returns this. Registered memory must then be of a shared or automatic arena. */
    public Loopback start() {
        return locked(() -> {
            if (worker == null) {
                worker = Thread.ofPlatform().name(name()).daemon().start(this::work);
            }
            return this;
        });
    }

    private void work() {
        try {
            for (int idle = 0; !closed; ) {
                idle = progress() > 0 ? 0 : Math.min(idle + 1, 1 << 20);
                if (idle > 0) {
                    Backoff.DEFAULT.idle(idle);
                }
            }
        } catch (RuntimeException e) {
            if (!closed) {
                locked(() -> fault = e);
                throw e;
            }
        }
    }

    /**
     * Executes published requests, some of each QP in turn, as far as receives and room for completions allow.
     *
     * @return how many requests ended; 0 once there is nothing more to do
     */
    public int progress() {
        return locked(() -> {
            int ended = 0;
            for (Connection connection : connections.values()) {
                for (int i = 0; i < REQUESTS_PER_TURN && connection.endpoint().step(); i++) {
                    ended++;
                }
            }
            return ended;
        });
    }

    @Override
    public MemoryRegion register(MemorySegment segment) {
        return locked(() -> {
            if (worker != null && !segment.isAccessibleBy(worker)) {
                throw new IllegalArgumentException(
                        "the device's thread cannot reach confined memory; use Arena.ofShared()");
            }
            return memory.register(segment);
        });
    }

    @Override
    public CompletionQueue createCq(int depth) {
        return locked(() -> {
            Map<String, Long> settings = Map.of("cqn", writers.size() + 1L, "depth", ringDepth(depth));
            Regions regions = allocate(simulator.driver().cqRegions(settings));
            CompletionQueue cq = simulator.driver().createCq(settings, regions);
            writers.put(cq, simulator.completionWriter(settings, regions, cq));
            return cq;
        });
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq) {
        return createQp(limits, sendCq, recvCq, Map.of());
    }

    /** Creates a QP with further settings of the description's context, or other values for the usual ones. */
    public QueuePair createQp(
            QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, Map<String, Long> overrides) {
        return locked(() -> {
            Map<String, Long> settings = new HashMap<>(Map.of(
                    "qpn", (long) freeQpNumber(),
                    "sq_depth", ringDepth((long) limits.sendDepth() * simulator.maxSendSpan()),
                    "rq_depth", ringDepth(limits.recvDepth()),
                    "max_send_sge", (long) limits.maxSendSge(),
                    "max_recv_sge", (long) limits.maxRecvSge(),
                    "max_inline", (long) limits.maxInline(),
                    "sig_all", limits.signalAll() ? 1L : 0L));
            settings.putAll(overrides);
            if (connections.containsKey(settings.getOrDefault("qpn", 0L).intValue())) {
                throw new IllegalArgumentException("the QP number " + settings.get("qpn") + " is taken");
            }
            Regions regions = allocate(simulator.driver().qpRegions(settings));
            Port sends = new Port(simulator.sendReader(settings, regions), writer(sendCq));
            Port receives = new Port(simulator.recvReader(settings, regions), writer(recvCq));
            QueuePair qp = simulator.driver().createQp(settings, sendCq, recvCq, regions);
            Endpoint endpoint = new Endpoint(qp, sends, receives, memory, settings.getOrDefault("sig_all", 0L) != 0);
            connections.put(qp.qpNum(), new Connection(endpoint, sendCq, recvCq));
            return qp;
        });
    }

    /** Numbers are used again, as some devices have few. Those below 2 are special on every RDMA device. */
    private int freeQpNumber() {
        return IntStream.iterate(2, number -> number + 1)
                .filter(number -> !connections.containsKey(number))
                .findFirst()
                .orElseThrow();
    }

    /** A power of two above the wanted count, since some rings keep a slot free. */
    private static long ringDepth(long wanted) {
        return Math.max(LEAST_DEPTH, 2 * Long.highestOneBit(wanted));
    }

    private Regions allocate(List<RegionSpec> specs) {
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

    @Override
    public QpAddress address(QueuePair qp) {
        return locked(() -> new QpAddress(0, connection(qp).endpoint().host.qpNum(), 0, 0, 0));
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer) {
        change(qp, endpoint -> {
            Connection other = connections.get(peer.qpNum());
            if (other == null) {
                throw new IllegalArgumentException(
                        "this device has no QP " + peer.qpNum() + "; it connects only its own");
            }
            endpoint.connect(other.endpoint());
        });
    }

    /**
     * Makes the next send request that the QP executes fail, with the nearest status that the device has a code for:
     * this one, or else its general error. The QP then enters the error state.
     */
    public void failNextSend(QueuePair qp, WcStatus status) {
        change(qp, endpoint -> endpoint.sends.injected.add(requireError(status)));
    }

    /** Likewise for the next receive that a message takes. The sender fails too. */
    public void failNextRecv(QueuePair qp, WcStatus status) {
        change(qp, endpoint -> endpoint.receives.injected.add(requireError(status)));
    }

    private static WcStatus requireError(WcStatus status) {
        if (status == WcStatus.SUCCESS) {
            throw new IllegalArgumentException("SUCCESS is no error");
        }
        return status;
    }

    /** Moves the QP to the error state: what is outstanding, and what is posted later, is flushed. */
    public void enterError(QueuePair qp) {
        change(qp, Endpoint::enterError);
    }

    @Override
    public void destroyQp(QueuePair qp) {
        change(qp, endpoint -> {
            Connection connection = connection(qp);
            endpoint.enterError();
            connection.sendCq().remove(qp.qpNum());
            connection.recvCq().remove(qp.qpNum());
            connections.remove(qp.qpNum());
        });
    }

    private Connection connection(QueuePair qp) {
        Connection connection = connections.get(qp.qpNum());
        if (connection == null || !connection.endpoint().host.equals(qp)) {
            throw new IllegalArgumentException("the QP is not one of this device, or has been destroyed");
        }
        return connection;
    }

    private void change(QueuePair qp, Consumer<Endpoint> change) {
        locked(() -> {
            change.accept(connection(qp).endpoint());
            return qp;
        });
    }

    private <T> T locked(Supplier<T> action) {
        lock.lock();
        try {
            if (closed) {
                throw new IllegalStateException("the device is closed");
            }
            return action.get();
        } finally {
            lock.unlock();
        }
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalStateException if the device's thread had stopped on a fault, which is then the cause
     */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                arena.close();
                if (fault != null) {
                    throw new IllegalStateException("the device had stopped: " + fault.getMessage(), fault);
                }
            }
        } finally {
            lock.unlock();
        }
    }
}
