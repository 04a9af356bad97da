package org.ringsmith.examples;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Two connected QPs of a strict loopback, each with a completion queue of its own. All queues have a depth of 4. */
abstract class TwoQps {
    static final QpLimits LIMITS = QpLimits.of(4);

    @AutoClose
    final Bench bench;

    final Loopback device;
    final CompletionQueue sent;
    final CompletionQueue received;
    final QueuePair a;
    final QueuePair b;
    final SendQueue sq;

    TwoQps(Simulator simulator) {
        bench = new Bench(simulator, Map.of());
        device = bench.device;
        sent = device.createCq(4);
        received = device.createCq(4);
        a = device.createQp(LIMITS, sent, sent);
        b = device.createQp(LIMITS, received, received);
        bench.connect(a, b);
        sq = a.sendQueue();
    }

    int write(SendQueue from, long id, int flags) {
        return from.rdmaWrite(id, flags, bench.in.address(), bench.inRkey, bench.out.address(), 8, bench.outKey);
    }
}
