package org.ringsmith.runtime.loopback;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SharedRecvQueue;

/** The queues that a loopback device has handed out. It knows each by what the application holds, and frees them. */
final class Inventory {
    private final QueueFactory factory;
    private final Network network;
    private final IdentityHashMap<CompletionQueue, Cq> cqs = new IdentityHashMap<>();
    private final IdentityHashMap<SharedRecvQueue, Srq> srqs = new IdentityHashMap<>();
    /** Numbers are used again, as some devices have few. */
    private final BitSet cqNumbers = new BitSet();

    Inventory(QueueFactory factory, Network network) {
        this.factory = factory;
        this.network = network;
    }

    CompletionQueue createCq(int depth) {
        Cq cq = factory.createCq(cqNumbers.nextClearBit(1), depth);
        cqNumbers.set(cq.number());
        cqs.put(cq.host(), cq);
        return cq.host();
    }

    SharedRecvQueue createSrq(int depth, int maxSge) {
        Srq srq = factory.createSrq(depth, maxSge);
        srqs.put(srq.host(), srq);
        return srq.host();
    }

    QueuePair createQp(
            QpLimits limits,
            @Nullable Integer qkey,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            @Nullable SharedRecvQueue srq,
            Map<String, Long> overrides) {
        Endpoint endpoint = factory.createQp(new QueueFactory.Order(
                limits, qkey, own(sendCq), own(recvCq), srq == null ? null : own(srq), overrides));
        network.add(endpoint);
        return endpoint.host;
    }

    Cq own(CompletionQueue cq) {
        return known(cqs.get(cq), "completion queue");
    }

    private Srq own(SharedRecvQueue srq) {
        return known(srqs.get(srq), "shared receive queue");
    }

    Endpoint own(QueuePair qp) {
        Endpoint endpoint = network.find(qp.qpNum());
        return known(endpoint != null && endpoint.host.equals(qp) ? endpoint : null, "QP");
    }

    private static <T> T known(@Nullable T found, String what) {
        if (found == null) {
            throw new IllegalArgumentException("the " + what + " is not one of this device, or has been destroyed");
        }
        return found;
    }

    void destroy(QueuePair qp) {
        Endpoint endpoint = own(qp);
        endpoint.stop();
        endpoint.sends.remove();
        endpoint.receives.remove();
        network.remove(endpoint);
        endpoint.rings.close();
    }

    void destroy(CompletionQueue host) {
        Cq cq = own(host);
        requireUnused("completion queue", qp -> qp.sends.cq.equals(cq) || qp.receives.cq.equals(cq));
        cq.free();
        cqNumbers.clear(cq.number());
        cqs.remove(host);
    }

    void destroy(SharedRecvQueue host) {
        Srq srq = own(host);
        requireUnused("shared receive queue", qp -> qp.receives.head.equals(srq.head()));
        srq.rings().close();
        srqs.remove(host);
    }

    private void requireUnused(String what, Predicate<Endpoint> uses) {
        for (Endpoint endpoint : network.endpoints()) {
            if (uses.test(endpoint)) {
                throw new IllegalStateException(
                        "QP " + endpoint.host.qpNum() + " still uses the " + what + "; destroy it first");
            }
        }
    }

    void close() {
        network.endpoints().forEach(endpoint -> endpoint.rings.close());
        srqs.values().forEach(srq -> srq.rings().close());
        cqs.values().forEach(Cq::free);
    }
}
