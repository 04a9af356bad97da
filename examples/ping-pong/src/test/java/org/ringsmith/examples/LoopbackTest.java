package org.ringsmith.examples;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** The lenient loopback, whose way of moving bytes the strict one shares. */
@ParameterizedClass
@MethodSource("org.ringsmith.examples.ApplicationsTest#devices")
class LoopbackTest {
    private static final int SIZE = 1024;

    private final Arena arena = Arena.ofConfined();
    private final String name;
    private final Loopback device;
    private final Peer a;
    private final Peer b;
    private final SendQueue sq;
    private final MemorySegment local;
    private final MemorySegment remote;
    private final int lkey;
    private final int rkey;

    LoopbackTest(Simulator simulator) {
        name = simulator.driver().name();
        device = new Loopback(simulator);
        QpLimits limits = QpLimits.of(16).withSges(4, 1).withInline(64);
        a = Peer.open(device, arena, limits, SIZE);
        b = Peer.open(device, arena, limits, SIZE);
        Peer.connect(a, b);
        sq = a.qp().sendQueue();
        local = a.buffer().segment();
        remote = b.buffer().segment();
        lkey = a.buffer().lkey();
        rkey = b.buffer().rkey();
        for (int i = 0; i < SIZE; i++) {
            local.set(JAVA_BYTE, i, (byte) (i % 251 + 1));
        }
    }

    @AfterEach
    void close() {
        device.close();
        arena.close();
    }

    private void posted(int code) {
        assertThat(Post.name(code)).isEqualTo("OK");
        sq.publish();
        device.progress();
    }

    private void receive(long id, int length) {
        assertThat(b.qp().recvQueue()
                        .recv(id, remote.address(), length, b.buffer().lkey()))
                .isEqualTo(Post.OK);
        b.qp().recvQueue().publish();
    }

    private List<String> drain(Peer peer) {
        List<String> seen = new ArrayList<>();
        while (device.progress() > 0) {
            Thread.onSpinWait();
        }
        while (peer.cq().next()) {
            seen.add(peer.cq().wrId() + " " + peer.cq().status());
        }
        peer.cq().publish();
        return seen;
    }

    private static byte[] bytes(MemorySegment segment, long offset, long length) {
        return segment.asSlice(offset, length).toArray(JAVA_BYTE);
    }

    @Test
    void writesGatherTheirBuffersAndSkipEmptyOnes() {
        SgeList sges = new SgeList()
                .add(local.address() + 100, 5, lkey)
                .add(local.address(), 0, lkey)
                .add(local.address() + 200, 11, lkey)
                .add(local.address() + 300, 2, lkey);
        posted(sq.rdmaWrite(7, SIGNALED, remote.address(), rkey, sges));

        assertThat(drain(a)).containsExactly("7 SUCCESS");
        assertThat(bytes(remote, 0, 5)).isEqualTo(bytes(local, 100, 5));
        assertThat(bytes(remote, 5, 11)).isEqualTo(bytes(local, 200, 11));
        assertThat(bytes(remote, 16, 3)).containsExactly(local.get(JAVA_BYTE, 300), local.get(JAVA_BYTE, 301), 0);
    }

    @Test
    void inlineSendsOfEveryLengthArriveOverManyLaps() {
        for (int i = 0; i < 650; i++) {
            int length = i % 65;
            remote.fill((byte) 0);
            receive(i, 64);
            posted(sq.sendWithImmInline(i, SIGNALED, 0x01020304, local, i, length));

            assertThat(b.await().byteLen()).isEqualTo(length);
            assertThat(b.cq().imm()).isEqualTo(0x01020304);
            assertThat(bytes(remote, 0, length + 1L)).isEqualTo(Arrays.copyOf(bytes(local, i, length), length + 1));
            assertThat(a.await().wrId()).isEqualTo(i);
        }
    }

    @Test
    void readsBringTheBytesBack() {
        remote.fill((byte) 0x5a);
        posted(sq.rdmaRead(1, SIGNALED, remote.address(), rkey, local.address() + 8, 100, lkey));

        assertThat(a.await().opcode()).isEqualTo(WcOpcode.RDMA_READ);
        assertThat(a.cq().byteLen()).isEqualTo(100);
        assertThat(bytes(local, 8, 100)).containsOnly(0x5a);
        assertThat(local.get(JAVA_BYTE, 108)).isEqualTo((byte) 109);
    }

    @Test
    void atomicsAreExecutedWhereTheDeviceHasThem() {
        remote.set(JAVA_LONG, 0, 1L << 40);
        int code = sq.atomicFetchAndAdd(1, SIGNALED, remote.address(), rkey, 5, local.address(), 8, lkey);
        if (name.startsWith("xscale") || name.equals("irdma")) {
            assertThat(code).isEqualTo(Post.UNSUPPORTED);
            return;
        }
        posted(code);
        posted(sq.atomicCmpAndSwp(2, 0, remote.address(), rkey, 0, 1, local.address() + 8, 8, lkey));
        posted(sq.atomicCmpAndSwp(
                3, SIGNALED, remote.address(), rkey, (1L << 40) + 5, -1, local.address() + 16, 8, lkey));

        assertThat(a.await().opcode()).isEqualTo(WcOpcode.FETCH_ADD);
        assertThat(a.await().opcode()).isEqualTo(WcOpcode.COMP_SWAP);
        assertThat(local.asSlice(0, 24).toArray(JAVA_LONG)).containsExactly(1L << 40, (1L << 40) + 5, (1L << 40) + 5);
        assertThat(remote.get(JAVA_LONG, 0)).isEqualTo(-1);
    }

    /** An entry of mlx5 has no place for the length, so its card takes every such buffer for 8 bytes. */
    @Test
    void anAtomicsEmptyBufferIsNotFilled() {
        int code = sq.atomicFetchAndAdd(1, SIGNALED, remote.address(), rkey, 5, local.address(), 0, lkey);
        sq.publish();

        List<String> expected = switch (name) {
            case "erdma" -> List.of("1 GENERAL_ERR");

            case "mlx5" -> List.of("1 SUCCESS");
            default -> List.of();
        };
        assertThat(code == Post.OK).isEqualTo(!expected.isEmpty());
        assertThat(drain(a)).isEqualTo(expected);
        assertThat(remote.get(JAVA_LONG, 0)).isEqualTo(name.equals("mlx5") ? 5 : 0);
    }

    @Test
    void aSendWaitsForItsReceiveAndNothingMovesBeforePublish() {
        assertThat(sq.send(1, SIGNALED, local.address(), 8, lkey)).isEqualTo(Post.OK);
        assertThat(device.progress()).isZero();
        posted(Post.OK);
        assertThat(drain(a)).isEmpty();

        receive(9, 8);
        assertThat(drain(a)).containsExactly("1 SUCCESS");
        assertThat(drain(b)).containsExactly("9 SUCCESS");
    }

    @Test
    void aWrongKeyFailsEvenUnsignalledAndTheRestIsFlushed() {
        sq.rdmaWrite(1, 0, remote.address(), rkey + 100, local.address(), 8, lkey);
        posted(sq.rdmaWrite(2, SIGNALED, remote.address(), rkey, local.address(), 8, lkey));
        posted(sq.rdmaWrite(3, SIGNALED, remote.address(), rkey, local.address(), 8, lkey));

        assertThat(drain(a)).containsExactly("1 REM_ACCESS_ERR", "2 WR_FLUSH_ERR", "3 WR_FLUSH_ERR");
        assertThat(bytes(remote, 0, SIZE)).containsOnly(0);
    }

    @Test
    void aWritePastTheRegionFails() {
        posted(sq.rdmaWrite(1, SIGNALED, remote.address() + SIZE - 7, rkey, local.address(), 8, lkey));

        assertThat(drain(a)).containsExactly("1 REM_ACCESS_ERR");
    }

    @Test
    void aMessageTooLongForItsReceiveFailsBothEnds() {
        receive(8, 4);
        receive(9, 64);
        posted(sq.send(1, SIGNALED, local.address(), 5, lkey));

        boolean hasTheCodes = !name.equals("erdma");
        assertThat(drain(b)).containsExactly(hasTheCodes ? "8 LOC_LEN_ERR" : "8 GENERAL_ERR", "9 WR_FLUSH_ERR");
        assertThat(drain(a)).containsExactly(hasTheCodes ? "1 REM_INV_REQ_ERR" : "1 GENERAL_ERR");
    }

    @Test
    void anInjectedErrorEndsTheNextRequest() {
        posted(sq.rdmaWrite(1, SIGNALED, remote.address(), rkey, local.address(), 8, lkey));
        device.failNextSend(a.qp(), WcStatus.RETRY_EXC_ERR);
        posted(sq.rdmaWrite(2, SIGNALED, remote.address(), rkey, local.address(), 8, lkey));

        assertThat(drain(a)).containsExactly("1 SUCCESS", "2 RETRY_EXC_ERR");
    }

    @Test
    void aFullCompletionQueueHoldsTheDeviceBack() {
        CompletionQueue small = device.createCq(1);
        QueuePair qp = device.createQp(QpLimits.of(200).withSignalAll(), small, small);
        device.connect(qp, b.address());
        for (int i = 0; i < 200; i++) {
            assertThat(qp.sendQueue().rdmaWrite(i, 0, remote.address(), rkey, local.address(), 8, lkey))
                    .isEqualTo(Post.OK);
        }
        qp.sendQueue().publish();

        List<String> seen = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            seen.addAll(drain(new Peer(device, small, qp, a.buffer())));
        }
        assertThat(seen)
                .isEqualTo(IntStream.range(0, 200).mapToObj(i -> i + " SUCCESS").toList());
    }

    @Test
    void aDestroyedQpLeavesNoCompletion() {
        posted(sq.rdmaWrite(1, SIGNALED, remote.address(), rkey, local.address(), 8, lkey));
        device.destroyQp(a.qp());
        assertThatIllegalStateException().isThrownBy(() -> sq.send(1, 0, local.address(), 8, lkey));

        assertThat(drain(a)).isEmpty();
    }

    /** The JDK counts the memory that only the garbage collector frees. */
    @Test
    void aDestroyedQpLeavesNoCopyOfItsRingToTheCollector() {
        BufferPoolMXBean collected = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .findFirst()
                .orElseThrow();
        long before = collected.getMemoryUsed();
        device.destroyQp(device.createQp(QpLimits.of(1024), a.cq(), a.cq()));

        assertThat(collected.getMemoryUsed() - before).isLessThan(32 * 1024);
    }

    @Test
    void itForgivesWhatTheStrictOneDoesNot() {
        QueuePair qp = device.createQp(QpLimits.of(1), a.cq(), a.cq(), Map.of("no_such_setting", 1L));
        qp.sendQueue().rdmaWrite(1, SIGNALED, remote.address(), rkey, local.address(), 8, lkey);
        qp.sendQueue().rdmaWrite(2, SIGNALED, remote.address(), rkey, local.address(), 8, lkey);
        qp.sendQueue().publish();
        device.connect(qp, a.address());
        device.connect(qp, b.address());

        assertThat(drain(a)).containsExactly("1 SUCCESS", "2 SUCCESS");
        assertThatThrownBy(() -> device.awaitEvent(a.cq(), 0, TimeUnit.SECONDS))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("Loopback.strict");
    }

    @Test
    void useAfterCloseIsAnException() {
        device.close();

        assertThatIllegalStateException().isThrownBy(() -> sq.send(1, 0, local.address(), 8, lkey));
        assertThatIllegalStateException().isThrownBy(() -> a.cq().next());
    }
}
