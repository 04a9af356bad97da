package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.loopback.Loopback;

/** The two requests that of the example devices only mlx5 has, with and without BlueFlame. Only the lenient loopback lets keys be invalidated. */
@ParameterizedClass
@ValueSource(longs = {0, 256})
class HeaderAndInvalidationTest {
    @AutoClose
    private final Bench bench;

    private final CompletionQueue sent;
    private final CompletionQueue received;
    private final SendQueue sq;
    private final RecvQueue rq;

    HeaderAndInvalidationTest(long halfRegister) {
        bench = new Bench(new Loopback(Bench.simulator("mlx5"), Map.of("bf_size", halfRegister)));
        sent = bench.device.createCq(16);
        received = bench.device.createCq(16);
        QpLimits limits = QpLimits.of(8).withSges(2, 1).withInline(100);
        QueuePair sender = bench.device.createQp(limits, sent, sent);
        QueuePair receiver = bench.device.createQp(limits, received, received);
        bench.connect(sender, receiver);
        sq = sender.sendQueue();
        rq = receiver.recvQueue();
    }

    private void receive(long id) {
        publish(rq, rq.recv(id, bench.in.address(), 200, bench.inKey));
    }

    @Test
    void aHeaderOfEveryLengthArrivesBeforeItsBuffersOverManyLaps() {
        for (int i = 0; i < 303; i++) {
            int header = i % 101;
            int buffers = i / 101;
            SgeList sges = new SgeList();
            IntStream.range(0, buffers).forEach(n -> sges.add(bench.out.address() + 1000 + 9L * n, 9, bench.outKey));
            receive(i);
            publish(sq, sq.sendWithHeader(i, SIGNALED, bench.out, i, header, sges));

            assertThat(bench.drain(sent, cq -> cq.wrId() + " " + cq.opcode())).containsExactly(i + " SEND");
            assertThat(bench.drain(received, CompletionQueue::byteLen)).containsExactly(header + 9 * buffers);
            assertThat(bench.received(0, header)).isEqualTo(bench.sent(i, header));
            assertThat(bench.received(header, 9L * buffers)).isEqualTo(bench.sent(1000, 9L * buffers));
        }
    }

    @Test
    void listsAndBuildersPostAHeader() {
        SendList list = new SendList();
        list.sendWithHeader(1, 0).inline(bench.out, 0, 5).sge(bench.out.address() + 5, 20, bench.outKey);
        assertThat(sq.postSend(list)).isEqualTo(Post.OK);
        try (SendBuilder batch = sq.newBuilder().start()) {
            batch.sendWithHeader(2, 0)
                    .inline(bench.out, 50, 5)
                    .inline(bench.out, 55, 9)
                    .sge(bench.out.address() + 64, 3, bench.outKey);
            assertThat(batch.complete()).isEqualTo(Post.OK);
        }

        receive(1);
        assertThat(bench.drain(received, cq -> bench.received(0, cq.byteLen()))).containsExactly(bench.sent(0, 25));
        receive(2);
        assertThat(bench.drain(received, cq -> bench.received(0, cq.byteLen()))).containsExactly(bench.sent(50, 17));
    }

    @Test
    void anInvalidatedKeyOpensNothingMore() {
        int key = bench.device.register(bench.in).rkey();
        sq.rdmaWrite(1, SIGNALED, bench.in.address(), key, bench.out.address(), 4, bench.outKey);
        sq.localInv(2, SIGNALED, key);
        publish(
                sq,
                sq.rdmaWrite(
                        3, SIGNALED, bench.in.address() + 4, bench.inRkey, bench.out.address() + 4, 4, bench.outKey));
        assertThat(bench.drain(sent, CompletionQueue::opcode))
                .containsExactly(WcOpcode.RDMA_WRITE, WcOpcode.LOCAL_INV, WcOpcode.RDMA_WRITE);

        publish(sq, sq.rdmaWrite(4, SIGNALED, bench.in.address() + 8, key, bench.out.address(), 4, bench.outKey));

        assertThat(bench.drain(sent)).containsExactly("4 REM_ACCESS_ERR");
        assertThat(bench.received(0, 12)).isEqualTo(Arrays.copyOf(bench.sent(0, 8), 12));
    }

    /** The request after an invalidation has a fence, so the device must agree on which request that is. */
    @Test
    void invalidationsThatAreAbortedOrFollowEachOtherAreReadBackOverManyLaps() {
        for (int i = 0; i < 100; i++) {
            publish(sq, sq.localInv(1, 0, bench.device.register(bench.in).rkey()));
            sq.rdmaWrite(9, SIGNALED, bench.in.address(), bench.inRkey, bench.out.address(), 4, bench.outKey);
            sq.abort();
            sq.localInv(2, SIGNALED, bench.device.register(bench.in).rkey());
            publish(sq, sq.rdmaWrite(3, 0, bench.in.address(), bench.inRkey, bench.out.address(), 4, bench.outKey));
            sq.localInv(9, SIGNALED, bench.inKey);
            sq.abort();
            publish(
                    sq,
                    sq.rdmaWrite(4, SIGNALED, bench.in.address(), bench.inRkey, bench.out.address(), 4, bench.outKey));

            assertThat(bench.drain(sent)).containsExactly("2 SUCCESS", "4 SUCCESS");
        }
    }

    @Test
    void anUnknownKeyCannotBeInvalidated() {
        publish(sq, sq.localInv(1, 0, 0x7777));

        assertThat(bench.drain(sent)).containsExactly("1 LOC_PROT_ERR");
    }
}
