package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcStatus;

/** A completion that brings data writes it only to registered buffers of its own request. The test plays an mlx5 card. */
class CompletionDataTest {
    private static final int KEY = 9;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Rig rig = new Rig(Card.MLX5, Map.of("scatter_to_cqe", 1L, "max_recv_sge", 2L));
    private final Rig.Qp qp = rig.qp(5);
    private final MemorySegment memory = Arena.ofAuto().allocate(128);
    private final long registered = memory.address() + 32;

    CompletionDataTest() {
        rig.shared.regions.memory().add(KEY, memory.asSlice(32, 64));
    }

    private void receive(Rig.Qp on, SgeList buffers, int length) {
        assertThat(on.rq.recv(7, buffers)).isEqualTo(Post.OK);
        on.rq.publish();
        MemorySegment cqe = on.received(Outcome.SUCCESS, length);
        for (int i = 0; i < 32; i++) {
            cqe.set(JAVA_BYTE, i, (byte) (i + 1));
        }
        cqe.set(JAVA_BYTE, 63, (byte) (cqe.get(JAVA_BYTE, 63) | 4));
    }

    @Test
    void theBytesAreScatteredAndNoneOfThemIsTakenForAField() {
        receive(qp, new SgeList().add(registered + 61, 3, KEY).add(registered, 40, KEY), 32);

        assertThat(rig.cq.next()).isTrue();
        assertThat(List.of(rig.cq.byteLen(), rig.cq.flags(), rig.cq.srcQp(), rig.cq.slid()))
                .containsExactly(32, 0, 0, 0);
        assertThat(memory.asSlice(92, 5).toArray(JAVA_BYTE)).containsExactly(0, 1, 2, 3, 0);
        assertThat(memory.asSlice(31, 2).toArray(JAVA_BYTE)).containsExactly(0, 4);
        assertThat(memory.asSlice(60, 2).toArray(JAVA_BYTE)).containsExactly(32, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "-1, 8,  9, LOC_PROT_ERR",
        "61, 8,  9, LOC_PROT_ERR",
        " 8, 8, 10, LOC_PROT_ERR",
        " 8, 3,  9, LOC_LEN_ERR"
    })
    void aSecondBufferThatCannotTakeItsPartFailsTheReceiveAndNothingOutsideIsWritten(
            long offset, int length, int key, WcStatus status) {
        receive(qp, new SgeList().add(registered, 4, KEY).add(registered + offset, length, key), 8);
        receive(qp, new SgeList().add(registered, 1, KEY), 1);

        assertThat(rig.cq.next()).isTrue();
        assertThat(rig.cq.wrId() + " " + rig.cq.status()).isEqualTo("7 " + status);
        byte[] expected = new byte[128];
        // As with the provider, the buffers before the fault are filled.
        ByteBuffer.wrap(expected).putInt(32, 0x01020304).putInt(40, status == WcStatus.LOC_LEN_ERR ? 0x05060700 : 0);
        assertThat(memory.toArray(JAVA_BYTE)).isEqualTo(expected);
        assertThat(rig.cq.next()).isTrue();
        assertThat(rig.cq.status()).isEqualTo(WcStatus.SUCCESS);
    }

    @Test
    void moreThanTheCompletionHoldsIsMalformed() {
        receive(qp, new SgeList().add(registered, 64, KEY), 33);

        assertThatThrownBy(rig.cq::next).isInstanceOf(MalformedCompletionException.class);
        assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
    }

    @Test
    void soIsDataForAQpThatDidNotAskForIt() {
        Rig plain = new Rig(Card.MLX5);
        plain.shared.regions.memory().add(KEY, memory);
        receive(plain.qp(5), new SgeList().add(registered, 64, KEY), 8);

        assertThatThrownBy(plain.cq::next).isInstanceOf(MalformedCompletionException.class);
        assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
    }

    @Test
    void aRemovedQpGetsNoData() {
        receive(qp, new SgeList().add(registered, 64, KEY), 8);
        rig.cq.remove(5);

        assertThat(rig.cq.next()).isFalse();
        assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
    }

    @Test
    void aBulkPollCopiesTooAndAllocatesNothing() {
        WcList wcs = new WcList(2);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 50; round++) {
            receive(qp, new SgeList().add(registered + round, 1, KEY), 1);
            long start = THREADS.getCurrentThreadAllocatedBytes();
            rig.cq.poll(wcs);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - start);
        }

        assertThat(memory.asSlice(32, 50).toArray(JAVA_BYTE)).containsOnly(1);
        assertThat(least).isZero();
    }
}
