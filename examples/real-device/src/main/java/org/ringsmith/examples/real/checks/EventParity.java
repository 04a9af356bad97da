package org.ringsmith.examples.real.checks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.examples.real.checks.Parity.Need.CONNECTIONS;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.SendFlags.SOLICITED;
import static org.ringsmith.runtime.WcStatus.SUCCESS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.ringsmith.examples.real.checks.Rig.Side;
import org.ringsmith.runtime.CompletionQueue;

/** Completion events. */
final class EventParity {
    private EventParity() {}

    static void addTo(Parity suite) {
        suite.add("an event wakes a sleeping thread, once", EventParity::once, CONNECTIONS);
        suite.add("a completion before arming raises none", EventParity::tooLate, CONNECTIONS);
        suite.add("only a solicited message raises a solicited event", EventParity::solicited, CONNECTIONS);
        suite.add("destroying a queue ends the wait for its event", EventParity::destroyed);
    }

    private static void once(Rig rig) throws Exception {
        Side a = rig.side();
        Side b = a.join(rig.side());
        a.cq.arm(false);
        expectNoEvent(rig, a);
        FutureTask<Boolean> sleeper = sleeper(rig, a.cq);
        a.post(a.write(1, SIGNALED, b));
        expect(sleeper.get(), "an event");
        expect(a.cq.next(), "its completion");

        a.post(a.write(2, SIGNALED, b));
        a.ended(2, SUCCESS);
        expectNoEvent(rig, a);
        a.cq.arm(false);
        a.post(a.write(3, SIGNALED, b));
        expect(rig.device.awaitEvent(a.cq, 30, SECONDS), "an event after arming again");
    }

    private static void tooLate(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        a.post(a.write(1, SIGNALED, b));
        rig.settle();
        a.cq.arm(false);
        expectNoEvent(rig, a);
        a.ended(1, SUCCESS);
    }

    private static void solicited(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        b.cq.arm(true);
        b.receive(1);
        a.post(a.send(1, 0));
        b.ended(1, SUCCESS);
        b.post(b.write(2, SIGNALED, a));
        b.ended(2, SUCCESS);
        expectNoEvent(rig, b);

        b.receive(3);
        a.post(a.send(3, SOLICITED));
        expect(rig.device.awaitEvent(b.cq, 30, SECONDS), "an event for the solicited message");
        b.ended(3, SUCCESS);
    }

    private static void destroyed(Rig rig) throws Exception {
        CompletionQueue cq = rig.device.createCq(1);
        FutureTask<Boolean> sleeper = sleeper(rig, cq);
        rig.settle();
        rig.device.destroyCq(cq);
        expectThrows(ExecutionException.class, "completion queue", sleeper::get);
    }

    private static FutureTask<Boolean> sleeper(Rig rig, CompletionQueue cq) {
        FutureTask<Boolean> sleeper = new FutureTask<>(() -> rig.device.awaitEvent(cq, 30, SECONDS));
        Thread.ofPlatform().daemon().start(sleeper);
        return sleeper;
    }

    private static void expectNoEvent(Rig rig, Side side) throws InterruptedException {
        rig.settle();
        expect(!rig.device.awaitEvent(side.cq, 0, SECONDS), "no event");
    }
}
