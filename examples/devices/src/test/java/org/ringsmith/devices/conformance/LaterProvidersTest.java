package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;

/** What today's providers do, and the traces that were recorded from rdma-core 44 do not show. */
class LaterProvidersTest {
    @Test
    void erdmasCqRecordStartsAsTheCardExpects() {
        Rig rig = new Rig(Card.ERDMA, Map.of("cqn", 5L));

        assertThat(rig.shared.doorbells()).isEqualTo(Map.of("dbrec", "00000030050000ff", "db", "0000000000000000"));
    }

    @ParameterizedTest
    @CsvSource({"HNS, 1", "HNS, 2", "HNS_HIP09, 1", "HNS_HIP09, 3"})
    void hnsRefusesDataInsideACqeWhereTheQpMayGetIt(Card card, int inside) {
        assertThatExceptionOfType(MalformedCompletionException.class).isThrownBy(() -> receiveOnHns(card, 1, inside));
        assertThat(receiveOnHns(card, 1, 0)).containsExactly(7L);
        assertThat(receiveOnHns(card, 0, inside)).containsExactly(7L);
    }

    private static Iterable<Long> receiveOnHns(Card card, long cqeInline, int inside) {
        Rig rig = new Rig(card, Map.of("cqe_inline", cqeInline));
        Rig.Qp qp = rig.qp(5);
        Posting.LIST.postReceives(qp, Wr.sends(7, 8));
        qp.received(Outcome.SUCCESS, 8).set(JAVA_BYTE, 88 / Byte.SIZE, (byte) inside);
        return Polling.LAZY.ids(rig.cq);
    }

    @Test
    void hnsRefusesInlineDataAboveThePathMtu() {
        Rig.Qp qp = new Rig(Card.HNS, Map.of("max_inline", 512L, "path_mtu", 256L)).qp(5);
        MemorySegment bytes = MemorySegment.ofArray(new byte[257]);

        assertThat(qp.sq.sendInline(1, 0, bytes, 0, 257)).isEqualTo(Post.INVALID);
        assertThat(qp.sq.sendInline(1, 0, bytes, 0, 256)).isEqualTo(Post.OK);
    }

    @ParameterizedTest
    @EnumSource
    void mlx5EndsTheReceiveThatItsCqeNames(Polling way) {
        Rig rig = new Rig(Card.MLX5);
        Rig.Qp qp = rig.qp(5);
        Posting.LIST.postReceives(qp, Wr.sends(100, 102));

        received(rig, qp, 1);

        assertThat(way.ids(rig.cq)).containsExactly(101L);
        received(rig, qp, 1);
        assertThatThrownBy(() -> way.drain(rig.cq)).isInstanceOf(MalformedCompletionException.class);
        received(rig, qp, 0);
        assertThat(way.ids(rig.cq)).containsExactly(100L);
    }

    @ParameterizedTest
    @EnumSource
    void mlx5GivesEachReceiveItsOwnIdInAnyOrderAndKeepsTheOldestsSlot(Polling way) {
        Rig rig = new Rig(Card.MLX5, Map.of("rq_depth", 8L));
        Rig.Qp qp = rig.qp(5);
        Random random = new Random(1);
        List<Integer> outstanding = new ArrayList<>();
        int next = 0;

        while (next < 1000) {
            while (qp.rq.recv(next, 1, 8, 1) == Post.OK) {
                outstanding.add(next++);
            }
            qp.rq.publish();
            assertThat(next - Collections.min(outstanding)).isEqualTo(8);
            Collections.shuffle(outstanding, random);
            int consumed = outstanding.removeLast();
            received(rig, qp, consumed);
            assertThat(way.ids(rig.cq)).containsExactly((long) consumed);
        }
    }

    private static void received(Rig rig, Rig.Qp qp, int slot) {
        rig.write(rig.card.cqe(qp.event(true, slot, Outcome.SUCCESS, 8), rig.lap()));
    }
}
