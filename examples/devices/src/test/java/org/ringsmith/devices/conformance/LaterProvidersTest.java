package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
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
    @CsvSource({"1", "2", "3"})
    void hnsTakesDataInsideACqeWhereTheQpMayGetItAndTheCqeHasRoom(int inside) {
        assertThatExceptionOfType(MalformedCompletionException.class)
                .isThrownBy(() -> receiveOnHns(Card.HNS, 1, inside));
        assertThat(receiveOnHns(Card.HNS, 1, 0)).containsOnly(0);
        assertThat(receiveOnHns(Card.HNS, 0, inside)).containsOnly(0);

        assertThat(receiveOnHns(Card.HNS_HIP09, 1, inside)).containsOnly(9);
        assertThat(receiveOnHns(Card.HNS_HIP09, 1, 0)).containsOnly(0);
        assertThat(receiveOnHns(Card.HNS_HIP09, 0, inside)).containsOnly(0);
    }

    /** What polling leaves in the buffer of a receive. Any bytes after the CQE's first 32 are nines. */
    private static byte[] receiveOnHns(Card card, long cqeInline, int inside) {
        Rig rig = new Rig(card, Map.of("cqe_inline", cqeInline));
        Rig.Qp qp = rig.qp(5);
        MemorySegment buffer = Arena.ofAuto().allocate(8);
        rig.shared.regions.memory().add(1, buffer);
        qp.rq.recv(7, buffer.address(), 8, 1);
        qp.rq.publish();
        MemorySegment cqe = qp.received(Outcome.SUCCESS, 8);
        cqe.set(JAVA_BYTE, 88 / Byte.SIZE, (byte) inside);
        cqe.asSlice(32).fill((byte) 9);
        assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(7L);
        return buffer.toArray(JAVA_BYTE);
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
