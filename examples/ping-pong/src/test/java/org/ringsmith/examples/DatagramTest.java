package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.Wc;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.device.Simulator;

@ParameterizedClass
@MethodSource("devices")
class DatagramTest {
    private static final int QKEY = 0x1122_3344;

    @AutoClose
    private final Bench bench;

    private final CompletionQueue sent;
    private final CompletionQueue received;
    private final QueuePair sender;
    private final QueuePair receiver;
    private final SendQueue sq;
    private final Destination to;
    private final QpLimits limits;
    /** EFA has no connected QPs, signals every send, and has no flag for the route header. */
    private final boolean isEfa;

    DatagramTest(Simulator simulator) {
        isEfa = simulator.driver().name().startsWith("efa");
        limits = QpLimits.of(16).withSges(2, 1).withInline(isEfa ? 32 : 48);
        bench = new Bench(simulator, Map.of());
        sent = bench.device.createCq(64);
        received = bench.device.createCq(64);
        sender = bench.device.createDatagramQp(limits, QKEY, sent, sent);
        receiver = bench.device.createDatagramQp(limits, QKEY, received, received);
        sq = sender.sendQueue();
        to = new Destination(bench.device.createAddressHandle(bench.device.address(receiver)), receiver.qpNum(), QKEY);
    }

    static Stream<Named<Simulator>> devices() {
        return Bench.devices("bnxt_re", "efa", "efa_writes", "hns", "hns_hip09", "irdma", "mlx5", "rxe");
    }

    private int routeFlag() {
        return isEfa ? 0 : WcFlags.GRH;
    }

    private void receive(long id, long offset, int length) {
        publish(receiver.recvQueue(), receiver.recvQueue().recv(id, bench.in.address() + offset, length, bench.inKey));
    }

    private void send(long id, Destination destination, int length) {
        publish(sq, sq.sendTo(id, SIGNALED, destination, bench.out.address(), length, bench.outKey));
    }

    @Test
    void theMessageFollowsARouteHeaderAndTheCompletionNamesTheSender() {
        receive(7, 0, Grh.SIZE + 5);
        send(1, to, 5);

        assertThat(bench.drain(sent, cq -> cq.wrId() + " " + cq.opcode())).containsExactly("1 SEND");
        assertThat(received.next()).isTrue();
        assertThat(received.qpNum()).isEqualTo(receiver.qpNum());
        assertThat(received.srcQp()).isEqualTo(sender.qpNum());
        assertThat(received.flags()).isEqualTo(routeFlag());
        assertThat(received.byteLen()).isEqualTo(45);
        assertThat(HexFormat.of().formatHex(bench.received(0, 8))).isEqualTo("6000000000201b01");
        assertThat(bench.received(Grh.SIZE, 5)).isEqualTo(bench.sent(0, 5));
        assertThat(Grh.sender(bench.in, 0, received.srcQp())).isEqualTo(bench.device.address(sender));
    }

    @Test
    void inlineDatagramsOfEveryLengthArriveOverManyLaps() {
        for (int i = 0; i < 490; i++) {
            int length = i % (limits.maxInline() + 1);
            receive(i, 0, 128);
            publish(sq, sq.sendToWithImmInline(i, SIGNALED, to, 0x01020304 + i, bench.out, i, length));

            assertThat(bench.drain(sent)).containsExactly(i + " SUCCESS");
            assertThat(bench.drain(received, cq -> cq.byteLen() + " " + cq.imm() + " " + cq.flags()))
                    .containsExactly(
                            (Grh.SIZE + length) + " " + (0x01020304 + i) + " " + (routeFlag() | WcFlags.WITH_IMM));
            assertThat(bench.received(Grh.SIZE, length)).isEqualTo(bench.sent(i, length));
        }
    }

    @Test
    void listsAndBuildersPostDatagramsAndABulkPollNamesTheSender() {
        for (int i = 0; i < 3; i++) {
            receive(i, 100L * i, 100);
        }
        int quiet = isEfa ? SIGNALED : 0;
        SendList list = new SendList();
        list.sendTo(1, quiet, to)
                .sge(bench.out.address(), 3, bench.outKey)
                .sge(bench.out.address() + 9, 4, bench.outKey);
        list.sendToWithImm(2, quiet, to, 77).sge(bench.out.address(), 6, bench.outKey);
        assertThat(sq.postSend(list)).isEqualTo(Post.OK);
        try (SendBuilder batch = sq.newBuilder().start()) {
            batch.sendTo(3, SIGNALED, to).inline(bench.out, 20, 2).inline(bench.out, 22, 9);
            assertThat(batch.complete()).isEqualTo(Post.OK);
        }

        assertThat(bench.drain(sent)).hasSize(isEfa ? 3 : 1).endsWith("3 SUCCESS");
        WcList done = new WcList(4);
        assertThat(received.poll(done)).isEqualTo(3);
        assertThat(Stream.of(0, 1, 2).map(done::get).map(Wc::srcQp)).containsOnly(sender.qpNum());
        assertThat(done.get(1).imm()).isEqualTo(77);
        assertThat(bench.received(Grh.SIZE + 3, 4)).isEqualTo(bench.sent(9, 4));
        assertThat(bench.received(200 + Grh.SIZE, 11)).isEqualTo(bench.sent(20, 11));
    }

    @Test
    void whatNobodyTakesIsLostAndTheSenderIsNotTold() {
        QueuePair other = isEfa
                ? bench.device.createDatagramQp(limits, QKEY + 2, received, received)
                : bench.device.createQp(limits, received, received);
        publish(other.recvQueue(), other.recvQueue().recv(8, bench.in.address(), 100, bench.inKey));
        send(1, to, 8);
        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");

        receive(9, 0, 100);
        send(2, new Destination(to.handle(), to.qpNum(), QKEY + 1), 8);
        send(3, new Destination(to.handle(), 0xfffe, QKEY), 8);
        send(4, new Destination(to.handle(), other.qpNum(), QKEY), 8);

        assertThat(bench.drain(sent)).containsExactly("2 SUCCESS", "3 SUCCESS", "4 SUCCESS");
        assertThat(bench.drain(received)).isEmpty();
        assertThat(bench.received(0, 100)).containsOnly(0);
    }

    @Test
    void aKeyWithItsTopBitSetStandsForTheSendersOwn() {
        receive(9, 0, 100);
        send(1, new Destination(to.handle(), to.qpNum(), 0x8000_0000), 8);

        assertThat(bench.drain(received)).containsExactly("9 SUCCESS");
    }

    @Test
    void aHandleOfAnyBytesIsReadBack() {
        receive(9, 0, 100);
        send(1, new Destination(AddressHandle.ofWords(-1, -2, -3, -4, -5, -6, -7, -8), to.qpNum(), QKEY), 8);

        assertThat(bench.drain(received)).containsExactly("9 SUCCESS");
    }

    @Test
    void aReceiveWithoutRoomForTheHeaderFailsOnlyItsOwnQp() {
        receive(8, 0, Grh.SIZE + 7);
        receive(9, 0, 100);
        send(1, to, 8);

        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");
        receiver.noteError();
        assertThat(bench.drain(received)).containsExactly("8 LOC_LEN_ERR", "9 WR_FLUSH_ERR");
    }

    @Test
    void aDatagramIsOnePacket() {
        receive(8, 0, 8192);
        receive(9, 0, 8192);
        send(1, to, 1024);
        send(2, to, 1025);
        send(3, to, 8);

        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS", "2 SUCCESS", "3 SUCCESS");
        assertThat(bench.drain(received, cq -> cq.byteLen() - Grh.SIZE)).containsExactly(1024, 8);
    }

    @Test
    void aQpThatFailsByItsOwnDatagramFlushesThatSend() {
        publish(sender.recvQueue(), sender.recvQueue().recv(9, bench.in.address(), 8, bench.inKey));
        send(1, new Destination(to.handle(), sender.qpNum(), QKEY), 8);

        bench.device.progress();
        sender.noteError();
        assertThat(bench.drain(sent)).containsExactly("9 LOC_LEN_ERR", "1 WR_FLUSH_ERR");
    }

    @Test
    void theTwoKindsOfQpRefuseEachOthersUses() {
        if (isEfa) {
            assertThat(sq.send(1, SIGNALED, bench.out.address(), 8, bench.outKey))
                    .isEqualTo(Post.UNSUPPORTED);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> bench.device.createQp(limits, sent, sent))
                    .withMessageContaining("no connected queue pairs");
            return;
        }
        QueuePair connected = bench.device.createQp(limits, sent, sent);

        assertThat(sq.send(1, 0, bench.out.address(), 8, bench.outKey)).isEqualTo(Post.INVALID);
        assertThat(connected.sendQueue().sendTo(1, 0, to, bench.out.address(), 8, bench.outKey))
                .isEqualTo(Post.INVALID);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bench.connect(sender, connected))
                .withMessageContaining("never connected");
    }

    @Test
    void aDatagramToAnotherDeviceIsLostThoughThisHasAQpOfItsNumber() {
        QpAddress here = bench.device.address(receiver);
        AddressHandle away = bench.device.createAddressHandle(new QpAddress(0, here.qpNum(), 0, here.gidHigh(), -1));
        receive(9, 0, 100);
        send(1, new Destination(away, to.qpNum(), QKEY), 8);
        send(2, to, 7);

        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS", "2 SUCCESS");
        assertThat(bench.drain(received, CompletionQueue::byteLen)).containsExactly(Grh.SIZE + 7);
    }

    @Test
    void aQpThatIsCutOffNeitherSendsNorReceives() {
        receive(9, 0, 100);
        for (QueuePair qp : List.of(sender, receiver)) {
            bench.device.cutOff(qp);
            send(1, to, 8);
            assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");
            bench.device.restore(qp);
        }
        send(2, to, 7);

        assertThat(bench.drain(received, CompletionQueue::byteLen)).containsExactly(Grh.SIZE + 7);
    }

    @Test
    void aHandleIsDestroyedOnce() {
        bench.device.destroyAddressHandle(to.handle());

        assertThatIllegalArgumentException().isThrownBy(() -> bench.device.destroyAddressHandle(to.handle()));
    }

    @Test
    void aSendWithADestroyedHandleFails() {
        AddressHandle other = bench.device.createAddressHandle(bench.device.address(receiver));
        bench.device.destroyAddressHandle(to.handle());
        receive(8, 0, 100);
        receive(9, 0, 100);
        send(1, new Destination(other, to.qpNum(), QKEY), 8);
        send(2, to, 8);

        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS", "2 LOC_QP_OP_ERR");
        assertThat(bench.drain(received)).containsExactly("8 SUCCESS");
    }
}
