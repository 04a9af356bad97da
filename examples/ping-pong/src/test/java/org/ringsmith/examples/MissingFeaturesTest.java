package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.SendQueue;

/** A device says plainly what it does not have. */
class MissingFeaturesTest {
    @AutoClose
    private final Bench bench = new Bench(Bench.simulator("erdma"), Map.of());

    private final CompletionQueue cq = bench.device.createCq(4);
    private final SendQueue sq = bench.device.createQp(QpLimits.of(4), cq, cq).sendQueue();

    @Test
    void datagrams() {
        assertThat(Main.DEVICES)
                .filteredOn(simulator -> simulator.supports(Feature.DATAGRAMS))
                .extracting(simulator -> simulator.driver().name())
                .containsExactly("bnxt_re", "hns", "hns_hip09", "irdma", "mlx5", "rxe");
        assertThatThrownBy(() -> bench.device.createDatagramQp(QpLimits.of(4), 1, cq, cq))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessage("erdma loopback has no datagram QPs");
        assertThat(sq.sendTo(1, 0, new Destination(AddressHandle.ofWords(), 2, 1), 0, 0, 0))
                .isEqualTo(Post.UNSUPPORTED);
    }

    @Test
    void sharedReceives() {
        assertThat(Main.DEVICES)
                .filteredOn(simulator -> simulator.supports(Feature.SHARED_RECEIVES))
                .extracting(simulator -> simulator.driver().name())
                .containsExactly("hns", "hns_hip09", "mlx5", "rxe");
        assertThatThrownBy(() -> bench.device.createSrq(4, 1))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessage("erdma loopback has no shared receive queues");
    }

    @Test
    void aHeaderBeforeBuffers() {
        assertThat(sq.sendWithHeader(1, 0, bench.out, 0, 4, bench.out.address(), 8, bench.outKey))
                .isEqualTo(Post.UNSUPPORTED);
    }
}
