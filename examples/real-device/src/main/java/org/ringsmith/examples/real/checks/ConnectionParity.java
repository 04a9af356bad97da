package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;
import static org.ringsmith.examples.real.checks.Parity.Need.CONNECTIONS;
import static org.ringsmith.examples.real.checks.Rig.IMPATIENT;
import static org.ringsmith.examples.real.checks.Rig.expectCode;
import static org.ringsmith.runtime.SendFlags.SIGNALED;
import static org.ringsmith.runtime.WcStatus.RETRY_EXC_ERR;
import static org.ringsmith.runtime.WcStatus.RNR_RETRY_EXC_ERR;
import static org.ringsmith.runtime.WcStatus.SUCCESS;
import static org.ringsmith.runtime.WcStatus.WR_FLUSH_ERR;

import java.time.Duration;
import org.ringsmith.examples.real.checks.Rig.Side;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RetryPolicy;

/** Peers that are absent or not ready, and QPs that are stopped. */
final class ConnectionParity {
    private ConnectionParity() {}

    static void addTo(Parity suite) {
        suite.add("an address travels as bytes", ConnectionParity::asBytes, CONNECTIONS);
        suite.add("a peer that never connects does not answer", ConnectionParity::neverConnected, CONNECTIONS);
        suite.add("nor does one that is connected elsewhere", ConnectionParity::connectedElsewhere, CONNECTIONS);
        suite.add("nor one that does not exist", ConnectionParity::absent, CONNECTIONS);
        suite.add("nor one that is destroyed", ConnectionParity::destroyed, CONNECTIONS);
        suite.add("nor one that is stopped", ConnectionParity::stopped, CONNECTIONS);
        suite.add("a peer that connects before the retries run out is served", ConnectionParity::late, CONNECTIONS);
        suite.add("a message waits for its receive", ConnectionParity::waitsForReceive, CONNECTIONS);
        suite.add("unless its retries are limited", ConnectionParity::noReceive, CONNECTIONS);
        suite.add("a QP is connected once, to an address with a GID", ConnectionParity::mistakes, CONNECTIONS);
        suite.add(
                "sends are published only after connecting, and receives at any time",
                ConnectionParity::early,
                CONNECTIONS);
        suite.add("a stopped QP flushes, and its buffers are left alone", ConnectionParity::flush, CONNECTIONS);
        suite.add("a mere note of an error flushes and stops nothing", ConnectionParity::note, CONNECTIONS);
        suite.add("a message that is too long for its receive fails both ends", ConnectionParity::tooLong, CONNECTIONS);
    }

    private static void asBytes(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        rig.device.connect(a.qp, QpAddress.fromBytes(b.address().toBytes()));
        rig.device.connect(b.qp, QpAddress.fromBytes(a.address().toBytes()));
        a.post(a.write(1, SIGNALED, b));
        a.ended(1, SUCCESS);
        expectEqual(b.received(), Side.WORD);
    }

    private static void neverConnected(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        rig.device.connect(a.qp, b.address(), IMPATIENT);
        expectUnanswered(rig, a, b);
    }

    private static void connectedElsewhere(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        rig.device.connect(a.qp, b.address(), IMPATIENT);
        b.join(rig.side());
        expectUnanswered(rig, a, b);
    }

    private static void absent(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        QpAddress near = b.address();
        rig.device.connect(
                a.qp, new QpAddress(near.lid(), near.qpNum() + 1000, 0, near.gidHigh(), near.gidLow()), IMPATIENT);
        expectUnanswered(rig, a, b);
    }

    private static void destroyed(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        a.join(b, IMPATIENT);
        rig.device.destroyQp(b.qp);
        expectUnanswered(rig, a, b);
    }

    private static void stopped(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        a.join(b, IMPATIENT);
        rig.device.enterError(b.qp);
        expectUnanswered(rig, a, b);
    }

    private static void late(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        rig.device.connect(a.qp, b.address(), RetryPolicy.DEFAULT.withRetries(6, Duration.ofSeconds(2)));
        a.post(a.write(1, SIGNALED, b));
        a.expectNoMore();
        rig.device.connect(b.qp, a.address());
        a.ended(1, SUCCESS);
    }

    private static void waitsForReceive(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        a.post(a.send(1, SIGNALED));
        a.expectNoMore();
        b.receive(2);
        a.ended(1, SUCCESS);
        b.ended(2, SUCCESS);
    }

    private static void noReceive(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        a.join(b, RetryPolicy.DEFAULT.withRnrRetries(2, Duration.ofMillis(1)));
        a.post(a.send(1, 0));
        a.ended(1, RNR_RETRY_EXC_ERR);
    }

    private static void mistakes(Rig rig) {
        Side a = rig.side();
        Side b = a.join(rig.side());
        expectThrows(IllegalStateException.class, "only once", () -> a.join(b));
        Side c = rig.side();
        expectThrows(
                IllegalArgumentException.class,
                "no GID",
                () -> rig.device.connect(c.qp, new QpAddress(0, b.qp.qpNum(), 0, 0, 0)));
        rig.device.enterError(c.qp);
        expectThrows(IllegalStateException.class, "only once", () -> c.join(b));
    }

    private static void early(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        b.receive(1);
        expectThrows(RuntimeException.class, "Connect a QP before", () -> a.post(a.send(2, SIGNALED)));
        a.join(b);
        a.expectNoMore();
        a.post(a.write(3, SIGNALED, b));
        a.ended(2, SUCCESS);
        a.ended(3, SUCCESS);
        b.ended(1, SUCCESS);
    }

    private static void flush(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = rig.side();
        a.join(b, IMPATIENT);
        b.receive(1);
        b.receive(2);
        rig.device.enterError(b.qp);
        b.ended(1, WR_FLUSH_ERR);
        b.ended(2, WR_FLUSH_ERR);
        b.post(b.send(3, SIGNALED));
        b.ended(3, WR_FLUSH_ERR);
        b.receive(5);
        rig.device.enterError(b.qp);
        b.ended(5, WR_FLUSH_ERR);
        a.post(a.send(4, SIGNALED));
        a.ended(4, RETRY_EXC_ERR);
        expectEqual(b.received(), 0L);
    }

    private static void note(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        b.receive(1);
        try {
            b.qp.noteError();
        } catch (IllegalStateException _) {
            // The loopback also points the mistake out.
        }
        b.expectNoMore();
        a.post(a.send(2, SIGNALED));
        b.ended(1, SUCCESS);
        expectEqual(b.received(), Side.WORD);
    }

    private static void tooLong(Rig rig) throws InterruptedException {
        Side a = rig.side();
        Side b = a.join(rig.side());
        b.receive(b.qp.recvQueue(), 1, 7);
        a.post(a.send(2, 0));
        b.failed(1);
        a.failed(2);
    }

    /** The first request fails although it is not signalled, and the second is flushed. */
    private static void expectUnanswered(Rig rig, Side a, Side b) throws InterruptedException {
        expectCode(a.write(1, 0, b), Post.OK);
        a.post(a.write(2, SIGNALED, b));
        a.ended(1, RETRY_EXC_ERR);
        rig.device.enterError(a.qp);
        a.ended(2, WR_FLUSH_ERR);
        expectEqual(b.received(), 0L);
    }
}
