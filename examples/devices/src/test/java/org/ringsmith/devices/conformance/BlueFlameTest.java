package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.runtime.Post;

/** mlx5 copies a lone request whole to its register, and uses the register's two halves in turn. */
class BlueFlameTest {
    private static final int HALF = 256;
    private static final Map<String, Long> SETTINGS = Map.of("bf_size", (long) HALF, "max_inline", 300L);

    private final Rig rig = new Rig(Card.MLX5, SETTINGS);
    private final Rig.Qp qp = rig.qp(5);
    private final MemorySegment message = Arena.ofAuto().allocate(300).fill((byte) 7);

    private void publish(int code) {
        assertThat(code).isEqualTo(Post.OK);
        qp.shared.segment("sq_db").fill((byte) 0);
        qp.sq.publish();
    }

    /** Holds if the register has those bytes of the ring in that half, and nothing else. */
    private void assertRung(int half, String bytes) {
        String expected = "00".repeat(half * HALF) + bytes;
        assertThat(qp.shared.hex("sq_db", 0, 2 * HALF)).isEqualTo(expected + "0".repeat(4 * HALF - expected.length()));
    }

    private String slots(int first, int bytes) {
        return qp.shared.hex("sq", 64L * first, bytes);
    }

    @Test
    void everyDoorbellTakesTheOtherHalfAndAnEmptyBatchTakesNone() {
        publish(qp.sq.send(0, 0, 1, 8, 1));
        assertRung(0, slots(0, 64));

        qp.sq.send(1, 0, 1, 8, 1);
        publish(qp.sq.send(2, 0, 1, 8, 1));
        assertRung(1, slots(2, 8));

        qp.sq.send(9, 0, 1, 8, 1);
        qp.sq.abort();
        publish(Post.OK);
        assertRung(0, "");

        publish(qp.sq.send(3, 0, 1, 8, 1));
        assertRung(0, slots(3, 64));
    }

    @ParameterizedTest
    @CsvSource({"0, 8", "1, 64", "44, 64", "45, 128", "236, 256", "237, 8"})
    void aRequestIsCopiedIfItHasMoreThanAControlAndFitsAHalf(int length, int copied) {
        publish(qp.sq.sendInline(0, 0, message, 0, length));

        assertRung(0, slots(0, copied));
    }

    @Test
    void aRequestThatWrapsIsCopiedInOnePiece() {
        for (int slot = 0; slot < Rig.DEPTH - 1; slot++) {
            publish(qp.sq.send(slot, SIGNALED, 1, 8, 1));
            qp.sent(slot);
            assertThat(rig.cq.next()).isTrue();
        }

        publish(qp.sq.sendInline(0, 0, message, 0, 150));

        assertRung(1, slots(Rig.DEPTH - 1, 64) + slots(0, 128));
    }

    @Test
    void whatIsLeftOfSeveralRequestsIsNotCopied() {
        qp.sq.send(0, 0, 1, 8, 1);
        assertThat(qp.sq.sendInline(1, 0, MemorySegment.ofArray(new byte[301]), 0, 301))
                .isEqualTo(Post.INVALID);
        publish(Post.OK);

        assertRung(0, slots(0, 8));
    }
}
