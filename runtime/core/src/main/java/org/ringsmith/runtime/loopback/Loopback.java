package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;

/**
 * A device in software that connects its own QPs. It takes requests from the real rings and doorbells of a described
 * device, moves the bytes, executes atomics and writes that device's completions.
 *
 * <p>Make one with {@link #strict}. It works when {@link #progress()} is called, or on a thread of its own after {@link
 * #start()}. Any thread may call its methods.
 */
public final class Loopback implements RdmaDevice {
    private final Simulator simulator;
    // Fair, or the device's thread would take it back before a caller's turn.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Network network;
    private final Inventory queues;
    private volatile boolean closed;
    private @Nullable Thread worker;
    private @Nullable RuntimeException fault;

    /**
     * Makes one that has the layouts and protocol of a described device, and forgives nothing that a real device would not.
     * It grants just the limits that are asked for, overruns a full completion queue, fails requests to a peer that is not
     * connected back, and refuses what the kernel refuses. Its queues are wrappers around the generated ones.
     */
    public static Loopback strict(Simulator simulator) {
        return strict(simulator, Map.of());
    }

    /**
     * Makes a strict one that gives each of its queues further values of the description's contexts, or other values for the
     * usual ones. This switches a device's options on for code that knows only {@link RdmaDevice}. The setting {@code path_mtu}
     * also changes its {@link #mtu()}, which is 1,024.
     *
     * @throws IllegalArgumentException for a setting that no context has
     */
    public static Loopback strict(Simulator simulator, Map<String, Long> settings) {
        return new Loopback(simulator, settings, true);
    }

    /**
     * Makes a lenient one, which hands out the generated queues themselves. They take as much as their rings hold, a full
     * completion queue holds the device back, a peer need not be connected, and there are no completion events. So code
     * that passes here may fail on a real device: test it on a {@link #strict} one.
     */
    public Loopback(Simulator simulator) {
        this(simulator, Map.of());
    }

    /**
     * Makes a lenient one that gives each of its queues further settings.
     *
     * @throws IllegalArgumentException for a setting that no context has
     */
    public Loopback(Simulator simulator, Map<String, Long> settings) {
        this(simulator, settings, false);
    }

    private Loopback(Simulator simulator, Map<String, Long> overrides, boolean strict) {
        QueueSettings settings = new QueueSettings(simulator, overrides, strict);
        this.simulator = simulator;
        this.network = new Network(strict, settings.mtu(), new MemoryTable(strict, lock));
        this.queues = new Inventory(new QueueFactory(simulator, settings, network), network);
    }

    @Override
    public String name() {
        return simulator.driver().name() + " loopback";
    }

    @Override
    public boolean supports(Feature feature) {
        return simulator.supports(feature);
    }

    @Override
    public int mtu() {
        return network.mtu;
    }

    /**
     * Starts the device's own thread, and returns this. Timeouts then go by the clock, and registered memory must be of a
     * shared or automatic arena.
     */
    public Loopback start() {
        return locked(() -> {
            if (worker == null) {
                network.timed = true;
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
     * Executes published requests, some of each QP in turn, as far as receives and room for completions allow. Unless the
     * device has been started, a call outlasts every timeout: a request that would have to be sent again runs out of retries.
     *
     * @return how many requests ended; 0 once there is nothing more to do
     */
    public int progress() {
        return locked(network::progress);
    }

    @Override
    public MemoryRegion register(MemorySegment segment) {
        return register(segment, MemoryAccess.ALL);
    }

    @Override
    public MemoryRegion register(MemorySegment segment, int access) {
        return locked(() -> {
            if (worker != null && !segment.isAccessibleBy(worker)) {
                throw new IllegalArgumentException(
                        "the device's thread cannot reach confined memory; use Arena.ofShared()");
            }
            return network.memory.register(segment, access);
        });
    }

    @Override
    public CompletionQueue createCq(int depth) {
        return locked(() -> queues.createCq(depth));
    }

    /** {@inheritDoc} This does none of the device's work, which takes {@link #start()} or {@link #progress()}. */
    @Override
    public boolean awaitEvent(CompletionQueue cq, long timeout, TimeUnit unit) throws InterruptedException {
        StrictCompletionQueue strict = locked(() -> queues.own(cq)).strict();
        if (strict == null) {
            throw new UnsupportedOperationException(name() + " has no completion events; use Loopback.strict");
        }
        boolean came = strict.events.await(unit.toNanos(timeout));
        if (came) {
            cq.event();
        }
        return came;
    }

    /** Whether the queue has lost a completion for lack of room. It then takes no more, and a warning has been logged. */
    public boolean hasOverrun(CompletionQueue cq) {
        StrictCompletionQueue strict = locked(() -> queues.own(cq)).strict();
        return strict != null && strict.backlog.hasOverrun();
    }

    @Override
    public void destroyCq(CompletionQueue cq) {
        change(() -> queues.destroy(cq));
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq) {
        return createQp(limits, sendCq, recvCq, Map.of());
    }

    /**
     * Creates a QP with further settings of the description's context, or other values for the usual ones. A strict device
     * refuses a setting that the context lacks, and holds the QP to {@code limits} however large the settings make its rings.
     */
    public QueuePair createQp(
            QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, Map<String, Long> overrides) {
        return locked(() -> queues.createQp(limits, null, sendCq, recvCq, null, overrides));
    }

    @Override
    public QueuePair createQp(QpLimits limits, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        requireSharedReceives();
        return locked(() -> queues.createQp(limits, null, sendCq, recvCq, Objects.requireNonNull(srq), Map.of()));
    }

    @Override
    public QueuePair createDatagramQp(QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq) {
        requireDatagrams();
        return locked(() -> queues.createQp(limits, qkey, sendCq, recvCq, null, Map.of()));
    }

    @Override
    public QueuePair createDatagramQp(
            QpLimits limits, int qkey, CompletionQueue sendCq, CompletionQueue recvCq, SharedRecvQueue srq) {
        requireDatagrams();
        requireSharedReceives();
        return locked(() -> queues.createQp(limits, qkey, sendCq, recvCq, Objects.requireNonNull(srq), Map.of()));
    }

    /** The device has one port, so a QP's number is enough to find it, and the bytes only tell handles apart. */
    @Override
    public AddressHandle createAddressHandle(QpAddress peer) {
        requireDatagrams();
        return locked(() -> network.handles.create(network.leadsHere(peer)));
    }

    @Override
    public void destroyAddressHandle(AddressHandle handle) {
        requireDatagrams();
        if (!locked(() -> network.handles.destroy(handle))) {
            throw new IllegalArgumentException("the address handle is not one of this device, or has been destroyed");
        }
    }

    @Override
    public SharedRecvQueue createSrq(int depth, int maxSge) {
        requireSharedReceives();
        return locked(() -> queues.createSrq(depth, maxSge));
    }

    @Override
    public void destroySrq(SharedRecvQueue srq) {
        requireSharedReceives();
        change(() -> queues.destroy(srq));
    }

    private void requireDatagrams() {
        require(Feature.DATAGRAMS, "datagram QPs");
    }

    private void requireSharedReceives() {
        require(Feature.SHARED_RECEIVES, "shared receive queues");
    }

    private void require(Feature feature, String what) {
        if (!supports(feature)) {
            throw new UnsupportedOperationException(name() + " has no " + what);
        }
    }

    @Override
    public QpAddress address(QueuePair qp) {
        return locked(() -> queues.own(qp).address);
    }

    /** Just what was asked for, though the queues of a lenient device may take more. */
    @Override
    public QpLimits limits(QueuePair qp) {
        return locked(() -> queues.own(qp).limits);
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer) {
        connect(qp, peer, RetryPolicy.DEFAULT);
    }

    @Override
    public void connect(QueuePair qp, QpAddress peer, RetryPolicy retries) {
        Objects.requireNonNull(retries, "retries");
        change(() -> {
            if (!(queues.own(qp) instanceof ReliableEndpoint endpoint)) {
                throw ReliableEndpoint.neverConnected();
            }
            endpoint.connect(peer, retries);
        });
    }

    @Override
    public void enterError(QueuePair qp) {
        change(() -> {
            queues.own(qp).state.failed = true;
            qp.noteError();
        });
    }

    @Override
    public void destroyQp(QueuePair qp) {
        change(() -> queues.destroy(qp));
    }

    /**
     * Makes the next send request that the QP executes fail, with the nearest status that the device has a code for:
     * this one, or else its general error. The request has no effect, and the QP enters the error state.
     */
    public void failNextSend(QueuePair qp, WcStatus status) {
        change(() -> queues.own(qp).sends.injected.add(new Port.Fault(status, false)));
    }

    /**
     * Likewise, but the request first has its effect on the peer, as when every acknowledgement of it is lost. The answer of a
     * read or an atomic does not arrive.
     */
    public void failNextSendAfterEffect(QueuePair qp, WcStatus status) {
        change(() -> queues.own(qp).sends.injected.add(new Port.Fault(status, true)));
    }

    /** Makes the next receive that a message takes fail. The sender fails too, unless it sent a datagram. */
    public void failNextRecv(QueuePair qp, WcStatus status) {
        change(() -> queues.own(qp).receives.injected.add(new Port.Fault(status, false)));
    }

    /** Leaves the QP's send requests waiting, with no timeout, until {@link #resume}. It still serves its peer. */
    public void pause(QueuePair qp) {
        change(() -> queues.own(qp).pause());
    }

    /** Undoes {@link #pause}. A request that was waiting to be sent again has all its tries anew. */
    public void resume(QueuePair qp) {
        change(() -> queues.own(qp).resume());
    }

    /**
     * Loses every packet to and from the QP, until {@link #restore}. Neither end is told. A reliable request in either
     * direction ends with {@link WcStatus#RETRY_EXC_ERR} once its retries are used up.
     */
    public void cutOff(QueuePair qp) {
        change(() -> queues.own(qp).cutOff = true);
    }

    /** Undoes {@link #cutOff}. A QP that has failed meanwhile stays so. */
    public void restore(QueuePair qp) {
        change(() -> queues.own(qp).cutOff = false);
    }

    private void change(Runnable change) {
        locked(() -> {
            change.run();
            return this;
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
     * @throws IllegalStateException if the device's thread had stopped on a fault, which is then the cause; or if the device is
     *     strict, and the arena of registered memory has been closed
     */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                queues.close();
                try {
                    network.memory.close();
                } catch (IllegalStateException e) {
                    if (fault != null) {
                        e.addSuppressed(fault);
                    }
                    throw e;
                }
                if (fault != null) {
                    throw new IllegalStateException("the device had stopped: " + fault.getMessage(), fault);
                }
            }
        } finally {
            lock.unlock();
        }
    }
}
