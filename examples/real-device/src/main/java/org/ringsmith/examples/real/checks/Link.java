package org.ringsmith.examples.real.checks;

import java.lang.foreign.Arena;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.uverbs.UverbsDevice;

/** Two connected ends on a freshly opened device. */
final class Link implements AutoCloseable {
    final Arena arena = Arena.ofShared();
    final UverbsDevice device = UverbsDevice.open(new RxeAttachment());
    final End a;
    final End b;

    interface Traffic {
        void run(End a, End b) throws Exception;
    }

    Link(QpLimits limits) {
        a = new End(device, arena, limits, 1);
        b = new End(device, arena, limits, 2);
        a.qp.connect(b.qp.address());
        b.qp.connect(a.qp.address());
    }

    /** A check that runs the traffic on a new link, and then compares both buffers with their models. */
    static Checks.Check checking(Traffic traffic) {
        return checking(End.LIMITS, traffic);
    }

    static Checks.Check checking(QpLimits limits, Traffic traffic) {
        return () -> {
            try (Link link = new Link(limits)) {
                traffic.run(link.a, link.b);
                link.a.verify();
                link.b.verify();
            }
        };
    }

    @Override
    public void close() {
        device.close();
        arena.close();
    }
}
