package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendList;

/** HIP09 copies a request to its doorbell only if it was offered alone, so refusals decide which doorbell rings. */
class DirectWqeTest {
    private final Rig.Qp qp = new Rig(Card.HNS_HIP09, Map.of("direct_wqe", 1L)).qp(5);

    @ParameterizedTest
    @EnumSource
    void aGoodRequestBeforeABadOneRingsTheUsualDoorbellAndTheNextLoneOneIsCopied(Posting form) {
        assertThat(form.offer(qp, List.of(Wr.send(0, 300), Wr.bad(1)))).isEqualTo(new Posting.Result(1, Post.INVALID));
        assertUsualDoorbellForOneRequest();

        form.post(qp, Wr.send(2, 8));

        assertThat(qp.shared.hex("sq_db", 0, 64)).isEqualTo(qp.shared.hex("sq", 64, 64));
    }

    @Test
    void anInlineReadCountsAsARefusal() {
        SendList list = new SendList();
        list.send(0, 0).sge(1, 300, 1);
        list.rdmaRead(1, 0, 1, 1).inline(MemorySegment.ofArray(new byte[8]), 0, 8);

        assertThat(qp.sq.postSend(list)).isEqualTo(Post.INVALID);

        assertUsualDoorbellForOneRequest();
    }

    private void assertUsualDoorbellForOneRequest() {
        assertThat(qp.shared.hex("sq_db", 0, 64)).isEqualTo("0500000001000000" + "00".repeat(56));
    }

    @Test
    void aCopyThatFailsLeavesTheFirstWordOfTheRequestBeforeItAlone() {
        Rig.Qp undisturbed = new Rig(Card.HNS_HIP09, Map.of("direct_wqe", 1L)).qp(5);
        undisturbed.sq.rdmaWrite(1, 0, 2, 3, 4, 8, 5);
        undisturbed.sq.publish();

        qp.sq.rdmaWrite(1, 0, 2, 3, 4, 8, 5);
        assertThatThrownBy(() -> qp.sq.sendInline(2, 0, MemorySegment.NULL, 0, 8))
                .isInstanceOf(IndexOutOfBoundsException.class);
        qp.sq.publish();

        assertThat(qp.shared.hex("sq", 0, 64)).isEqualTo(undisturbed.shared.hex("sq", 0, 64));
    }
}
