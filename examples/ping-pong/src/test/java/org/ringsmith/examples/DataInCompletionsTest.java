package org.ringsmith.examples;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** Data that a completion brings reaches its buffers only as it is polled, which is how these tests tell the two ways apart. */
@ParameterizedClass(name = "{0} {1}")
@MethodSource("devices")
class DataInCompletionsTest {
    private static final QpLimits LIMITS = QpLimits.of(16).withSges(3, 3);

    @AutoClose
    private final Bench bench;

    private final Simulator simulator;
    private final Map<String, Long> settings;
    private final int mostReceived;
    private final int mostShared;
    private final int mostRead;
    private final CompletionQueue sent;
    private final CompletionQueue received;
    private final SendQueue sq;
    private final RecvQueue rq;

    DataInCompletionsTest(String device, Map<String, Long> settings, int mostReceived, int mostShared, int mostRead) {
        this.mostReceived = mostReceived;
        this.mostShared = mostShared;
        this.mostRead = mostRead;
        this.simulator = Bench.simulator(device);
        this.settings = settings;
        bench = new Bench(simulator, settings);
        sent = bench.device.createCq(16);
        received = bench.device.createCq(16);
        QueuePair receiver = bench.device.createQp(LIMITS, received, received);
        sq = senderTo(receiver);
        rq = receiver.recvQueue();
    }

    /** Each with the most bytes that a completion brings to a receive, to a shared receive and to a read. */
    static Stream<Arguments> devices() {
        return Stream.of(
                arguments("mlx5", Map.of("scatter_to_cqe", 1L), 32, 32, 32),
                arguments("mlx5", Map.of("scatter_to_cqe", 1L, "cqe_size", 128L), 64, 64, 64),
                arguments("mlx5", Map.of("cqe_size", 128L), 0, 0, 0),
                arguments("hns", Map.of("rq_inline", 1L), 64, 0, 0),
                arguments("hns", Map.of("cqe_inline", 1L), 0, 0, 0),
                arguments("hns_hip09", Map.of("cqe_inline", 1L), 32, 32, 0),
                arguments("hns_hip09", Map.of("cqe_inline", 1L, "rq_inline", 1L), 64, 32, 0));
    }

    private SendQueue senderTo(QueuePair receiver) {
        QueuePair sender = bench.device.createQp(LIMITS, sent, sent);
        bench.connect(sender, receiver);
        return sender.sendQueue();
    }

    /** The first 100 bytes of {@code in}, as three buffers of which one is empty. */
    private SgeList buffers(int key) {
        bench.in.asSlice(0, 101).fill((byte) 0);
        long at = bench.in.address();
        return new SgeList().add(at, 7, key).add(at + 500, 0, key).add(at + 7, 93, key);
    }

    private boolean waitsForThePoll() {
        bench.device.progress();
        return bench.in.get(JAVA_BYTE, 0) == 0;
    }

    private void assertArrived(int from, int length) {
        assertThat(bench.received(0, length + 1L)).isEqualTo(Arrays.copyOf(bench.sent(from, length), length + 1));
    }

    private void sendEveryLength(SendQueue from, RecvQueue to, int most) {
        for (int i = 0; i < 160; i++) {
            int length = i % 80 + 1;
            publish(to, to.recv(i, buffers(bench.inKey)));
            publish(from, from.sendWithImm(i, SIGNALED, 77, bench.out.address() + i, length, bench.outKey));

            assertThat(waitsForThePoll()).as("%d bytes", length).isEqualTo(length <= most);
            assertThat(bench.drain(received, cq -> cq.wrId() + " " + cq.status() + " " + cq.byteLen() + " " + cq.imm()))
                    .containsExactly(i + " SUCCESS " + length + " 77");
            assertArrived(i, length);
            assertThat(bench.drain(sent)).containsExactly(i + " SUCCESS");
        }
    }

    @Test
    void shortMessagesComeWithTheirCompletionsOverManyLaps() {
        sendEveryLength(sq, rq, mostReceived);
    }

    @Test
    void soTheyDoOnASharedQueue() {
        SharedRecvQueue srq = bench.device.createSrq(16, 3);

        sendEveryLength(senderTo(bench.device.createQp(LIMITS, received, received, srq)), srq, mostShared);
    }

    @Test
    void soDoTheAnswersOfShortReads() {
        for (int length = 1; length <= 80; length++) {
            bench.in.fill((byte) 0);
            SgeList halves = new SgeList()
                    .add(bench.in.address(), length / 2, bench.inKey)
                    .add(bench.in.address() + length / 2, length - length / 2, bench.inKey);
            publish(sq, sq.rdmaRead(length, SIGNALED, bench.out.address() + 3, bench.outRkey, halves));

            assertThat(waitsForThePoll()).as("%d bytes", length).isEqualTo(length <= mostRead);
            assertThat(sent.poll(new WcList(2))).isEqualTo(1);
            assertArrived(3, length);
        }
    }

    @Test
    void anAtomicsAnswerArrivesAndSoDoesThatOfAnUnsignaledReadBeforeIt() {
        long old = bench.out.get(JAVA_LONG, 64);
        sq.rdmaRead(1, 0, bench.out.address(), bench.outRkey, bench.in.address() + 16, 8, bench.inKey);
        publish(
                sq,
                sq.atomicFetchAndAdd(
                        2, SIGNALED, bench.out.address() + 64, bench.outRkey, 1, bench.in.address(), 8, bench.inKey));

        assertThat(waitsForThePoll()).isEqualTo(mostRead > 0);
        assertThat(bench.drain(sent)).containsExactly("2 SUCCESS");
        assertThat(bench.in.get(JAVA_LONG, 0)).isEqualTo(old);
        assertThat(bench.received(16, 8)).isEqualTo(bench.sent(0, 8));
    }

    @Test
    void aWriteWithAnImmediateLeavesTheReceivesBufferAlone() {
        publish(rq, rq.recv(1, buffers(bench.inKey)));
        publish(
                sq,
                sq.rdmaWriteWithImm(
                        2, 0, bench.in.address() + 200, bench.inRkey, 77, bench.out.address(), 8, bench.outKey));

        assertThat(bench.drain(received)).containsExactly("1 SUCCESS");
        assertThat(bench.received(0, 100)).containsOnly(0);
        assertThat(bench.received(200, 8)).isEqualTo(bench.sent(0, 8));
    }

    @Test
    void aDatagramKeepsItsHeaderAndItsSender() {
        QueuePair from = bench.device.createDatagramQp(LIMITS, 1, sent, sent);
        QueuePair to = bench.device.createDatagramQp(LIMITS, 1, received, received);
        Destination destination =
                new Destination(bench.device.createAddressHandle(bench.device.address(to)), to.qpNum(), 1);
        publish(to.recvQueue(), to.recvQueue().recv(1, buffers(bench.inKey)));
        publish(from.sendQueue(), from.sendQueue().sendTo(2, 0, destination, bench.out.address(), 8, bench.outKey));

        assertThat(waitsForThePoll()).isEqualTo(Grh.SIZE + 8 <= mostReceived);
        assertThat(bench.drain(received, cq -> cq.flags() + " " + Grh.sender(bench.in, 0, cq.srcQp())))
                .containsExactly(WcFlags.GRH + " " + bench.device.address(from));
        assertThat(bench.received(Grh.SIZE, 8)).isEqualTo(bench.sent(0, 8));
    }

    @Test
    void memoryThatIsNoLongerRegisteredAtThePollIsNotWritten() {
        MemoryRegion region = bench.device.register(bench.in);
        publish(rq, rq.recv(1, buffers(region.lkey())));
        publish(sq, sq.send(2, 0, bench.out.address(), 8, bench.outKey));
        bench.device.progress();
        region.close();

        assertThat(bench.drain(received)).containsExactly(mostReceived > 0 ? "1 LOC_PROT_ERR" : "1 SUCCESS");
        assertArrived(0, mostReceived > 0 ? 0 : 8);
    }

    @Test
    void aMessageThatInvalidatesTheKeyOfItsOwnBufferArrives() {
        try (Loopback device = new Loopback(simulator, settings)) {
            int inKey = device.register(bench.in).lkey();
            CompletionQueue cq = device.createCq(16);
            QueuePair qp = device.createQp(LIMITS, cq, cq);
            device.connect(qp, device.address(qp));
            publish(qp.recvQueue(), qp.recvQueue().recv(1, buffers(inKey)));
            publish(
                    qp.sendQueue(),
                    qp.sendQueue()
                            .sendWithInv(
                                    2,
                                    0,
                                    inKey,
                                    bench.out.address(),
                                    8,
                                    device.register(bench.out).lkey()));
            device.progress();

            assertThat(cq.next()).isTrue();
            assertThat(cq.status() + " " + cq.invalidatedRkey()).isEqualTo("SUCCESS " + inKey);
        }
        assertArrived(0, 8);
    }
}
