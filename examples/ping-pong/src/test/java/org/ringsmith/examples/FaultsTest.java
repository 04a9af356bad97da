package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;

/** The faults that a test can have the loopback make. */
@ParameterizedClass
@MethodSource("org.ringsmith.examples.ApplicationsTest#devices")
class FaultsTest extends TwoQps {
    FaultsTest(Simulator simulator) {
        super(simulator);
    }

    @Test
    void aPausedQpWaitsAndStillServesItsPeer() {
        device.pause(a);
        publish(sq, write(sq, 1, SIGNALED));
        assertThat(bench.drain(sent)).isEmpty();
        assertThat(bench.received(0, 8)).containsOnly(0);

        publish(b.sendQueue(), write(b.sendQueue(), 2, SIGNALED));
        assertThat(bench.drain(received)).containsExactly("2 SUCCESS");
        device.resume(a);
        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");
    }

    @Test
    void aPausedQpCanBeFlushed() {
        device.pause(a);
        publish(sq, write(sq, 1, SIGNALED));
        device.enterError(a);

        assertThat(bench.drain(sent)).containsExactly("1 WR_FLUSH_ERR");
    }

    @Test
    void aWriteLandsAndThenFails() {
        device.failNextSendAfterEffect(a, WcStatus.RETRY_EXC_ERR);
        publish(sq, write(sq, 1, 0));

        assertThat(bench.drain(sent)).containsExactly("1 RETRY_EXC_ERR");
        assertThat(bench.received(0, 8)).isEqualTo(bench.sent(0, 8));
    }

    @Test
    void aMessageWaitsForItsReceiveArrivesAndThenFails() {
        device.failNextSendAfterEffect(a, WcStatus.RETRY_EXC_ERR);
        publish(sq, sq.send(1, SIGNALED, bench.out.address(), 8, bench.outKey));
        assertThat(bench.drain(sent)).isEmpty();

        publish(b.recvQueue(), b.recvQueue().recv(2, bench.in.address(), 8, bench.inKey));
        assertThat(bench.drain(sent)).containsExactly("1 RETRY_EXC_ERR");
        assertThat(bench.drain(received)).containsExactly("2 SUCCESS");
    }

    @Test
    void theAnswerOfAReadIsLost() {
        device.failNextSendAfterEffect(a, WcStatus.RETRY_EXC_ERR);
        publish(sq, sq.rdmaRead(1, SIGNALED, bench.out.address(), bench.outRkey, bench.in.address(), 8, bench.inKey));

        assertThat(bench.drain(sent)).containsExactly("1 RETRY_EXC_ERR");
        assertThat(bench.received(0, 8)).containsOnly(0);
    }

    @Test
    void nothingReachesOrLeavesAQpThatIsCutOff() {
        device.cutOff(b);
        publish(b.sendQueue(), write(b.sendQueue(), 1, 0));
        publish(sq, write(sq, 2, 0));

        assertThat(bench.drain(received)).containsExactly("1 RETRY_EXC_ERR");
        assertThat(bench.drain(sent)).containsExactly("2 RETRY_EXC_ERR");
        assertThat(bench.received(0, 8)).containsOnly(0);
    }

    @Test
    void aCutThatEndsBeforeTheRetriesDoLosesNothing() {
        QueuePair patient = device.createQp(LIMITS, sent, sent);
        device.connect(patient, device.address(patient), RetryPolicy.DEFAULT.withRetries(0, Duration.ofHours(1)));
        device.start().cutOff(patient);
        publish(patient.sendQueue(), write(patient.sendQueue(), 1, SIGNALED));
        assertThat(bench.drain(sent)).isEmpty();

        device.restore(patient);
        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");
    }
}
