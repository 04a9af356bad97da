package org.ringsmith.runtime.loopback;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.QpAddress;

/** The device's one port, and the QPs on it: how they find each other, and whose turn it is. */
final class Network {
    /** One busy QP must not starve the others, nor keep the lock. */
    private static final int REQUESTS_PER_TURN = 256;

    private static final long LINK_LOCAL = 0xfe80L << 48;
    private static final AtomicLong LAST_GID = new AtomicLong();

    final boolean strict;
    final int mtu;
    final MemoryTable memory;
    final Handles handles = new Handles();
    final long gidHigh;
    /** Each strict device has its own, so that an address of another leads to none of these QPs. */
    final long gidLow;

    /** Whether timeouts go by the clock. Otherwise each {@link #progress()} lasts as long as any of them. */
    boolean timed;

    private final SequencedMap<Integer, Endpoint> endpoints = new LinkedHashMap<>();
    private final List<Endpoint> served = new ArrayList<>();
    private int lastPsn;

    Network(boolean strict, int mtu, MemoryTable memory) {
        this.strict = strict;
        this.mtu = mtu;
        this.memory = memory;
        this.gidHigh = strict ? LINK_LOCAL : 0;
        this.gidLow = strict ? LAST_GID.incrementAndGet() : 0;
    }

    /** The address of a new QP. A strict device's sequence numbers tell it from an earlier one with its number. */
    QpAddress newAddress(int qpNum, boolean reliable) {
        return new QpAddress(0, qpNum, strict && reliable ? ++lastPsn & 0xff_ffff : 0, gidHigh, gidLow);
    }

    /** Whether the address is on this port. */
    boolean leadsHere(QpAddress peer) {
        if (strict && peer.gidLow() == 0) {
            throw new IllegalArgumentException("the peer's address has no GID, which Ethernet needs");
        }
        return !strict || (peer.gidHigh() == gidHigh && peer.gidLow() == gidLow);
    }

    /** Numbers are used again, as some devices have few. Those below 2 are special on every RDMA device. */
    int freeQpNumber() {
        int number = 2;
        while (endpoints.containsKey(number)) {
            number++;
        }
        return number;
    }

    @Nullable
    Endpoint find(int qpNum) {
        return endpoints.get(qpNum);
    }

    Collection<Endpoint> endpoints() {
        return endpoints.values();
    }

    void add(Endpoint endpoint) {
        endpoints.put(endpoint.host.qpNum(), endpoint);
    }

    void remove(Endpoint endpoint) {
        endpoints.remove(endpoint.host.qpNum());
    }

    /** Gives each QP a turn, and says how many requests ended. */
    int progress() {
        int ended = 0;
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
        served.clear();
        return ended;
    }
}
