package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;

/** What today's providers do, and the traces that were recorded from rdma-core 44 do not show. */
class LaterProvidersTest {
    @Test
    void erdmasCqRecordStartsAsTheCardExpects() {
        Rig rig = new Rig(Card.ERDMA, Map.of("cqn", 5L));

        assertThat(rig.shared.doorbells()).isEqualTo(Map.of("dbrec", "00000030050000ff", "db", "0000000000000000"));
    }

    @ParameterizedTest
    @EnumSource
    void mlx5EndsTheReceiveThatItsCqeNames(Polling way) {
        Rig rig = new Rig(Card.MLX5);
        Rig.Qp qp = rig.qp(5);
        Posting.LIST.postReceives(qp, Wr.sends(100, 102));

        received(rig, qp, 1);

        assertThat(way.ids(rig.cq)).containsExactly(101L);
    }

    private static void received(Rig rig, Rig.Qp qp, int slot) {
        rig.write(rig.card.cqe(qp.event(true, slot, Outcome.SUCCESS, 8), rig.lap()));
    }
}
