package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Details;
import org.ringsmith.devices.conformance.Polling.Done;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** Faults that real drivers have had in reading a completion, on the made-up device. */
class CompletionBytesTest {
    private final Rig rig = new Rig(Card.ACME);
    private final Rig.Qp qp = rig.qp(0x2c3d4);

    @ParameterizedTest
    @EnumSource
    void aWordIsSwappedBeforeItIsMaskedAndTheImmediateHasItsOwnOrder(Polling way) {
        Posting.LIST.postReceives(qp, Wr.sends(1, 2));

        rig.write(HexFormat.of().parseHex("a3b2c3d4" + "00000000" + "04030201" + "00000105"));

        Details details = new Details(WcOpcode.RECV, 0x105, WcFlags.WITH_IMM, 0x01020304, 0, 0);
        assertThat(way.drain(rig.cq)).containsExactly(new Done(1, 0x2c3d4, WcStatus.SUCCESS, 0, details));
    }

    @ParameterizedTest
    @EnumSource
    void anUndeclaredErrorKeepsItsCodeAndPollingGoesOn(Polling way) {
        Posting.LIST.post(qp, Wr.sends(0, 2));

        rig.write(HexFormat.of().parseHex("8002c3d4" + "77000000" + "00000000" + "00000000"));
        qp.sent(1, Outcome.FAILURE);

        assertThat(way.drain(rig.cq))
                .containsExactly(
                        new Done(0, 0x2c3d4, WcStatus.GENERAL_ERR, 0x77, null),
                        new Done(1, 0x2c3d4, WcStatus.LOC_LEN_ERR, 1, null));
    }

    @Test
    void findingNothingDoesNotMoveTheConsumerIndex() {
        Posting.LIST.post(qp, Wr.sends(0, 1));
        qp.sent(0);

        assertThat(rig.cq.next()).isTrue();
        assertThat(rig.cq.next()).isFalse();
        assertThat(consumerIndex()).isZero();
        rig.cq.publish();
        assertThat(rig.cq.next()).isFalse();
        rig.cq.publish();

        assertThat(consumerIndex()).isOne();
    }

    @Test
    void anIndexInTheMiddleOfARequestIsMalformed() {
        Posting.LIST.post(qp, Wr.sends(0, 64));
        qp.sent(63);
        Polling.BULK.drain(rig.cq);
        Posting.LIST.post(qp, Wr.send(64, 1, 2, 3));

        qp.sent(65);

        assertThatThrownBy(rig.cq::next).isInstanceOf(MalformedCompletionException.class);
    }

    @Test
    void aBulkPollLosesNothingToAMalformedEntry() {
        Posting.LIST.post(qp, Wr.sends(0, 2));
        qp.sent(0);
        qp.sent(9);
        qp.sent(1);
        WcList list = new WcList(8);

        assertThat(rig.cq.poll(list)).isOne();
        assertThatThrownBy(() -> rig.cq.poll(list)).isInstanceOf(MalformedCompletionException.class);
        assertThat(rig.cq.poll(list)).isOne();

        assertThat(list.get(0).wrId()).isOne();
        assertThat(consumerIndex()).isEqualTo(3);
    }

    private int consumerIndex() {
        return rig.shared.segment("dbrec").get(JAVA_INT, 0);
    }
}
