package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;

/**
 * A device in software that connects its own QPs. It takes requests from the real rings and doorbells of a described
 * device, moves the bytes, executes atomics and writes that device's completions.
 *
 * <p>It works when {@link #progress()} is called, or on a thread of its own after {@link #start()}. Any thread may call
 * its methods. It raises no completion events.
 */
public final class Loopback implements RdmaDevice {
    /** One busy QP must not starve the others, nor keep the lock. */
    private static final int REQUESTS_PER_TURN = 256;

    private final Simulator simulator;
    private final Arena arena = RingArena.open();
    private final MemoryTable memory = new MemoryTable();
    // Fair, or the device's thread would take it back before a caller's turn.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final QueueFactory factory;
    private final SequencedMap<Integer, Endpoint> endpoints = new LinkedHashMap<>();
    private final List<Endpoint> served = new ArrayList<>();
    private final IdentityHashMap<SharedRecvQueue, QueueFactory.Shared> shared = new IdentityHashMap<>();
    private volatile boolean closed;
    private @Nullable Thread worker;
    private @Nullable RuntimeException fault;

    /** Makes one that has the layouts and protocol of a described device. */
    public Loopback(Simulator simulator) {
        this(simulator, Map.of());
    }

    /**
     * Makes one that gives each of its queues further values of the description's contexts, or other values for the usual
     * ones. This switches a device's options on for code that knows only {@link RdmaDevice}.
     */
    public Loopback(Simulator simulator, Map<String, Long> overrides) {
        this.simulator = simulator;
        this.factory = new QueueFactory(simulator, overrides, arena, memory);
    }

    @Override
    public String name() {
        return simulator.driver().name() + " loopback";
    }

    @Override
    public boolean supports(Feature feature) {
        return simulator.supports(feature);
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
            served.clear();
            for (Endpoint endpoint : endpoints.values()) {
                int turn = 0;
                while (turn < REQUESTS_PER_TURN && endpoint.step()) {
                    turn++;
                }
                if (turn > 0 && endpoint.competesForReceives()) {
                    served.add(endpoint);
                }
                ended += turn;
            }
            // Those that found a shared queue empty are the first to get its next receives.
            served.forEach(endpoint -> endpoints.putLast(endpoint.host.qpNum(), endpoint));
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
        return locked(() -> factory.createCq(depth));
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq) {
        return createQp(limits, sendCq, recvCq, Map.of());
    }

    /** Creates a QP with further settings of the description's context, or other values for the usual ones. */
    public QueuePair createQp(
            QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, Map<String, Long> overrides) {
        return createQp(limits, sendCq, recvCq, null, overrides);
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        return createQp(limits, sendCq, recvCq, Objects.requireNonNull(srq), Map.of());
    }

    private QueuePair createQp(
            QpLimits limits,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            @Nullable SharedRecvQueue srq,
            Map<String, Long> overrides) {
        return locked(() -> {
            Endpoint endpoint =
                    factory.createQp(limits, sendCq, recvCq, srq == null ? null : shared(srq), overrides, endpoints);
            endpoints.put(endpoint.host.qpNum(), endpoint);
            return endpoint.host;
        });
    }

    @Override
    public QueuePair createDatagramQp(QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq) {
        return createQp(limits, sendCq, recvCq, datagram(qkey));
    }

    @Override
    public QueuePair createDatagramQp(
            QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        return createQp(limits, sendCq, recvCq, Objects.requireNonNull(srq), datagram(qkey));
    }

    private Map<String, Long> datagram(int qkey) {
        require(Feature.DATAGRAMS, "datagram QPs");
        return Map.of("datagram", 1L, "qkey", Integer.toUnsignedLong(qkey));
    }

    /** The device has one port, so a QP's number is enough to find it, and the bytes only tell handles apart. */
    @Override
    public AddressHandle createAddressHandle(QpAddress peer) {
        require(Feature.DATAGRAMS, "datagram QPs");
        return locked(factory.handles::create);
    }

    @Override
    public void destroyAddressHandle(AddressHandle handle) {
        require(Feature.DATAGRAMS, "datagram QPs");
        if (!locked(() -> factory.handles.destroy(handle))) {
            throw new IllegalArgumentException("the address handle is not one of this device, or has been destroyed");
        }
    }

    @Override
    public SharedRecvQueue createSrq(int depth, int maxSge) {
        require(Feature.SHARED_RECEIVES, "shared receive queues");
        return locked(() -> {
            QueueFactory.Shared created = factory.createSrq(depth, maxSge);
            shared.put(created.host(), created);
            return created.host();
        });
    }

    @Override
    public void destroySrq(SharedRecvQueue srq) {
        locked(() -> {
            Head head = shared(srq).head();
            for (Endpoint endpoint : endpoints.values()) {
                if (endpoint.receives.head.equals(head)) {
                    throw new IllegalStateException(
                            "QP " + endpoint.host.qpNum() + " still uses the shared receive queue; destroy it first");
                }
            }
            shared(srq).rings().close();
            return shared.remove(srq);
        });
    }

    private QueueFactory.Shared shared(SharedRecvQueue srq) {
        require(Feature.SHARED_RECEIVES, "shared receive queues");
        QueueFactory.Shared found = shared.get(srq);
        if (found == null) {
            throw new IllegalArgumentException(
                    "the shared receive queue is not one of this device, or has been destroyed");
        }
        return found;
    }

    private void require(Feature feature, String what) {
        if (!supports(feature)) {
            throw new UnsupportedOperationException(name() + " has no " + what);
        }
    }

    @Override
    public QpAddress address(QueuePair qp) {
        return locked(() -> new QpAddress(0, endpoint(qp).host.qpNum(), 0, 0, 0));
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer) {
        change(qp, endpoint -> {
            Endpoint other = endpoints.get(peer.qpNum());
            if (other == null) {
                throw new IllegalArgumentException(
                        "this device has no QP " + peer.qpNum() + "; it connects only its own");
            }
            if (!(endpoint instanceof ReliableEndpoint from && other instanceof ReliableEndpoint to)) {
                throw new IllegalArgumentException("a datagram QP is never connected; post to a Destination instead");
            }
            from.connect(to);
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
            endpoint.enterError();
            endpoint.sends.cq.remove(qp.qpNum());
            endpoint.receives.cq.remove(qp.qpNum());
            endpoints.remove(qp.qpNum());
        });
    }

    private Endpoint endpoint(QueuePair qp) {
        Endpoint endpoint = endpoints.get(qp.qpNum());
        if (endpoint == null || !endpoint.host.equals(qp)) {
            throw new IllegalArgumentException("the QP is not one of this device, or has been destroyed");
        }
        return endpoint;
    }

    private void change(QueuePair qp, Consumer<Endpoint> change) {
        locked(() -> {
            change.accept(endpoint(qp));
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
                shared.values().forEach(srq -> srq.rings().close());
                if (fault != null) {
                    throw new IllegalStateException("the device had stopped: " + fault.getMessage(), fault);
                }
            }
        } finally {
            lock.unlock();
        }
    }
}
