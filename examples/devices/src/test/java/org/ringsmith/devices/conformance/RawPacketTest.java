package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.devices.conformance.Polling.Details;
import org.ringsmith.devices.conformance.Polling.Done;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.WcOpcode;

/** The raw packet QPs of xscale, which no trace covers. */
@ParameterizedClass
@EnumSource(value = Card.class, mode = EnumSource.Mode.MATCH_ALL, names = "XSCALE.*")
class RawPacketTest {
    private static final byte OPCODE_RAW = 7;

    private final Card card;

    RawPacketTest(Card card) {
        this.card = card;
    }

    @Test
    void itReceivesAsAnRcQpDoesButCannotSend() {
        for (Posting form : Posting.values()) {
            Rig rig = new Rig(card, Map.of("raw_packet", 1L));
            Rig.Qp raw = rig.qp(5);
            Rig.Qp rc = new Rig(card).qp(5);
            form.postReceives(rc, Wr.sends(0, 2));

            form.postReceives(raw, Wr.sends(0, 2));
            assertThat(form.offer(raw, Wr.sends(2, 3))).isEqualTo(new Posting.Result(0, Post.INVALID));

            assertThat(raw.shared.snapshot(true)).isEqualTo(rc.shared.snapshot(true));
            assertThat(raw.shared.doorbells()).isEqualTo(rc.shared.doorbells());
            raw.received(Outcome.SUCCESS, 60);
            assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(0L);
        }
    }

    @Test
    void theLeastDepthsDoNotApplyToIt() {
        Rig.Qp raw = new Rig(card, Map.of("raw_packet", 1L, "sq_depth", 1L, "rq_depth", 2L)).qp(5);

        assertThat(Posting.LIST.offerReceives(raw, Wr.sends(0, 3))).isEqualTo(new Posting.Result(2, Post.FULL));
        assertThatIllegalArgumentException().isThrownBy(() -> new Rig(card, Map.of("sq_depth", 1L)).qp(5));
    }

    @Test
    void onlyASnifferTakesEveryGoodEntryForAPlainReceive() {
        for (Polling way : Polling.values()) {
            Rig rig = new Rig(card, Map.of("raw_packet", 1L, "sniffer", 1L));
            Rig.Qp qp = rig.qp(5);
            Posting.LIST.postReceives(qp, Wr.sends(0, 3));
            rig.write(frame(true, Outcome.WITH_IMM));
            rig.write(frame(false, Outcome.SUCCESS));
            qp.received(Outcome.FAILURE, 0);

            Details plain = new Details(WcOpcode.RECV, 1514, 0, 0, 0, 0);
            assertThat(way.drain(rig.cq))
                    .extracting(Done::id, Done::details)
                    .isEqualTo(List.of(tuple(0L, plain), tuple(1L, plain), tuple(2L, null)));

            Rig ordinary = new Rig(card);
            Posting.LIST.postReceives(ordinary.qp(5), Wr.sends(0, 1));
            ordinary.write(frame(true, Outcome.SUCCESS));
            assertThatThrownBy(() -> way.drain(ordinary.cq)).isInstanceOf(MalformedCompletionException.class);
        }
    }

    private byte[] frame(boolean responder, Outcome outcome) {
        byte[] cqe = card.cqe(new Card.Event(5, responder, 0, 0, outcome, 1514), 0);
        cqe[card == Card.XSCALE_ANDES ? 0 : 24] = OPCODE_RAW;
        return cqe;
    }
}
