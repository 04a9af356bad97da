package org.ringsmith.examples.real.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.WcStatus;

/**
 * The checks that give the same results on a real device and on the strict loopback. The guest runs them on Soft-RoCE, and a
 * test on the loopback of each example device. They use {@link RdmaDevice} alone.
 *
 * <p>Depths are one below a power of two, as Soft-RoCE then grants no more than was asked for.
 */
final class Parity {
    private final List<Case> cases = new ArrayList<>();

    /** What not every device has. */
    enum Need {
        CONNECTIONS,
        DATAGRAMS,
        SHARED,
        ATOMICS,
        INVALIDATION
    }

    interface Body {
        void run(Rig rig) throws Exception;
    }

    record Case(String name, Body body, Set<Need> needs) {
        /** Runs it on a device, which it then closes. {@code uncoded} are the statuses that the device reports as its general error. */
        void run(RdmaDevice device, Set<WcStatus> uncoded) throws Exception {
            try (Rig rig = new Rig(device, uncoded)) {
                body.run(rig);
            }
        }
    }

    private Parity() {}

    static List<Case> cases() {
        Parity suite = new Parity();
        LimitParity.addTo(suite);
        ConnectionParity.addTo(suite);
        MemoryParity.addTo(suite);
        EventParity.addTo(suite);
        QueueKindParity.addTo(suite);
        return suite.cases;
    }

    void add(String name, Body body, Need... needs) {
        cases.add(new Case(name, body, Set.of(needs)));
    }
}
