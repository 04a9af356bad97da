package org.ringsmith.examples;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvList;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** A server with one pool of buffers. A receive's id is the number of its buffer, and a message is 8 bytes of {@code out}. */
@ParameterizedClass
@MethodSource("devices")
class SharedReceivesTest {
    private static final int BUFFERS = 63;
    private static final int BUFFER_SIZE = 64;
    private static final QpLimits LIMITS = QpLimits.of(2);

    @AutoClose
    private final Bench bench;

    private final Simulator simulator;
    private final SharedRecvQueue srq;
    private final CompletionQueue sent;
    private final CompletionQueue cq;

    /** A client's QP, and the server's end of it. */
    private record Link(QueuePair client, QueuePair server) {}

    SharedReceivesTest(Simulator simulator) {
        this.simulator = simulator;
        bench = new Bench(simulator, Map.of());
        srq = bench.device.createSrq(BUFFERS, 2);
        sent = bench.device.createCq(4096);
        cq = bench.device.createCq(BUFFERS);
    }

    private Link accept(CompletionQueue on) {
        Link link = new Link(bench.device.createQp(LIMITS, sent, sent), bench.device.createQp(LIMITS, on, on, srq));
        bench.connect(link.client, link.server);
        return link;
    }

    private int offer(long buffer) {
        return srq.recv(buffer, bench.in.address() + buffer * BUFFER_SIZE, BUFFER_SIZE, bench.inKey);
    }

    private void offerFirst(int count) {
        IntStream.range(0, count).forEach(buffer -> publish(srq, offer(buffer)));
    }

    private void send(Link link, long message) {
        long at = 8L * link.server.qpNum();
        bench.out.set(JAVA_LONG, at, message);
        SendQueue sq = link.client.sendQueue();
        publish(sq, sq.send(message, SIGNALED, bench.out.address() + at, 8, bench.outKey));
    }

    private long message(long buffer) {
        return bench.in.get(JAVA_LONG, buffer * BUFFER_SIZE);
    }

    /** How many more receives the queue takes. */
    private int room() {
        int room = 0;
        while (offer(0) == Post.OK) {
            room++;
        }
        srq.abort();
        return room;
    }

    static Stream<Named<Simulator>> devices() {
        return Bench.devices("hns", "hns_hip09", "mlx5", "rxe");
    }

    @Test
    void aThousandClientsShareOnePoolOverFourCompletionQueuesThatArePolledInAnyOrder() {
        List<CompletionQueue> cqs =
                Stream.generate(() -> bench.device.createCq(BUFFERS)).limit(4).toList();
        List<Link> links =
                IntStream.range(0, 1000).mapToObj(i -> accept(cqs.get(i % 4))).toList();
        int empty = room();
        offerFirst(BUFFERS);
        Random random = new Random(1);

        for (long round = 0; round < 2; round++) {
            Map<Integer, Long> awaited = new HashMap<>();
            for (Link link : links) {
                long message = random.nextLong();
                awaited.put(link.server.qpNum(), message);
                send(link, message);
            }
            for (int polls = 0; polls < 1000 && !awaited.isEmpty(); polls++) {
                bench.device.progress();
                CompletionQueue polled = cqs.get(random.nextInt(4));
                for (int left = random.nextInt(30); left > 0 && polled.next(); left--) {
                    assertThat(polled.status()).isEqualTo(WcStatus.SUCCESS);
                    assertThat(message(polled.wrId())).isEqualTo(awaited.remove(polled.qpNum()));
                    assertThat(offer(polled.wrId())).isEqualTo(Post.OK);
                }
                polled.publish();
                srq.publish();
            }
            assertThat(awaited).isEmpty();
            assertThat(bench.drain(sent, CompletionQueue::status)).hasSize(1000).containsOnly(WcStatus.SUCCESS);
        }

        assertThat(room()).isEqualTo(empty - BUFFERS);
    }

    @Test
    void aReceiveThatIsNeverPolledHoldsUpNoOther() {
        CompletionQueue neglected = bench.device.createCq(4);
        Link slow = accept(neglected);
        Link fast = accept(cq);
        offerFirst(2);
        send(slow, -1);
        bench.device.progress();

        for (long i = 0; i < 300; i++) {
            send(fast, i);
            assertThat(bench.drain(cq)).containsExactly("1 SUCCESS");
            assertThat(message(1)).isEqualTo(i);
            bench.drain(sent);
            publish(srq, offer(1));
        }

        assertThat(bench.drain(neglected)).containsExactly("0 SUCCESS");
        assertThat(message(0)).isEqualTo(-1);
    }

    @Test
    void aBusyClientDoesNotStarveOneThatWaits() {
        Link busy = accept(cq);
        Link other = accept(cq);
        send(busy, 1);
        send(busy, 1);
        send(other, 2);
        List<Long> order = new ArrayList<>();

        for (int i = 0; i < 3; i++) {
            offerFirst(1);
            order.addAll(bench.drain(cq, done -> message(0)));
        }

        assertThat(order).containsExactly(1L, 2L, 1L);
    }

    @Test
    void whatIsAbortedOrNotPublishedIsNotTaken() {
        send(accept(cq), 5);
        offer(1);
        offer(2);
        assertThat(bench.drain(cq)).isEmpty();

        srq.abort();
        RecvList list = new RecvList();
        list.recv(3).sge(bench.in.address(), 3, bench.inKey).sge(bench.in.address() + 3, 5, bench.inKey);
        assertThat(srq.postRecv(list)).isEqualTo(Post.OK);

        assertThat(bench.drain(cq)).containsExactly("3 SUCCESS");
        assertThat(message(0)).isEqualTo(5);
    }

    @Test
    void aQpThatFailsTakesOnlyItsOwnReceiveWithIt() {
        Link failing = accept(cq);
        Link other = accept(cq);
        offerFirst(3);
        bench.device.failNextRecv(failing.server, WcStatus.LOC_LEN_ERR);
        send(failing, 1);
        send(failing, 2);
        bench.device.progress();
        failing.client.noteError();
        assertThat(bench.drain(cq, done -> done.wrId() + " " + done.status() + " " + done.qpNum()))
                .containsExactly("0 LOC_LEN_ERR " + failing.server.qpNum());
        assertThat(bench.drain(sent)).containsExactly("1 REM_OP_ERR", "2 WR_FLUSH_ERR");

        srq.noteError();
        send(other, 3);
        send(other, 4);

        assertThat(bench.drain(cq)).containsExactly("1 SUCCESS", "2 SUCCESS");
    }

    @Test
    void qpsThatAreDestroyedWithUnpolledReceivesLeaveThePoolItsSlots() {
        Link lasting = accept(cq);
        int empty = room();

        for (long i = 0; i < 100; i++) {
            Link brief = accept(cq);
            offerFirst(2);
            send(brief, -1);
            bench.device.progress();
            send(lasting, i);
            bench.drain(sent);
            bench.device.destroyQp(brief.server);
            bench.device.destroyQp(brief.client);

            assertThat(bench.drain(cq)).containsExactly("1 SUCCESS");
            assertThat(message(1)).isEqualTo(i);
        }

        assertThat(room()).isEqualTo(empty);
    }

    @Test
    void oneCompletionQueueServesTwoPoolsAndAQpWithItsOwnReceives() {
        SharedRecvQueue second = bench.device.createSrq(4, 1);
        QueuePair own = bench.device.createQp(LIMITS, cq, cq);
        for (QueuePair server : List.of(own, bench.device.createQp(LIMITS, cq, cq, second))) {
            Link link = new Link(bench.device.createQp(LIMITS, sent, sent), server);
            bench.connect(link.client, server);
            send(link, 1);
        }
        send(accept(cq), 1);
        publish(own.recvQueue(), own.recvQueue().recv(7, bench.in.address(), 8, bench.inKey));
        publish(second, second.recv(8, bench.in.address(), 8, bench.inKey));
        publish(srq, offer(9));

        assertThat(bench.drain(cq)).containsExactly("7 SUCCESS", "8 SUCCESS", "9 SUCCESS");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "64, 1", "3, 31"})
    void aQueueTakesAsManyReceivesAndBuffersAsWereAskedFor(int depth, int maxSge) {
        SharedRecvQueue sized = bench.device.createSrq(depth, maxSge);
        QueuePair client = bench.device.createQp(LIMITS, sent, sent);
        bench.connect(client, bench.device.createQp(LIMITS, cq, cq, sized));
        SgeList bytes = new SgeList();
        IntStream.range(0, maxSge).forEach(i -> bytes.add(bench.in.address() + i, 1, bench.inKey));
        IntStream.range(0, depth).forEach(id -> publish(sized, sized.recv(id, bytes)));
        publish(client.sendQueue(), client.sendQueue().send(1, 0, bench.out.address(), maxSge, bench.outKey));

        assertThat(bench.drain(cq)).containsExactly("0 SUCCESS");
        assertThat(bench.received(0, maxSge)).isEqualTo(bench.sent(0, maxSge));
    }

    @Test
    void aDatagramQpTakesFromThePoolToo() {
        QueuePair from = bench.device.createDatagramQp(LIMITS, 1, sent, sent);
        QueuePair to = bench.device.createDatagramQp(LIMITS, 1, cq, cq, srq);
        Destination destination =
                new Destination(bench.device.createAddressHandle(bench.device.address(to)), to.qpNum(), 1);
        offerFirst(1);
        publish(from.sendQueue(), from.sendQueue().sendTo(1, 0, destination, bench.out.address(), 8, bench.outKey));

        assertThat(bench.drain(cq, done -> List.of(done.qpNum(), done.srcQp(), done.flags(), done.byteLen())))
                .containsExactly(List.of(to.qpNum(), from.qpNum(), WcFlags.GRH, Grh.SIZE + 8));
        assertThat(bench.received(Grh.SIZE, 8)).isEqualTo(bench.sent(0, 8));
    }

    @Test
    void oneThreadPostsWhileOthersPollAndTheDeviceHasItsOwn() throws Exception {
        int messages = 2000;
        List<CompletionQueue> cqs = List.of(cq, bench.device.createCq(BUFFERS));
        BlockingQueue<Long> free =
                new LinkedBlockingQueue<>(LongStream.range(0, BUFFERS).boxed().toList());
        for (CompletionQueue each : cqs) {
            QueuePair client = bench.device.createQp(QpLimits.of(messages), sent, sent);
            bench.connect(client, bench.device.createQp(LIMITS, each, each, srq));
            for (int i = 0; i < messages; i++) {
                publish(
                        client.sendQueue(),
                        client.sendQueue().send(i, 0, bench.out.address() + 8L * i, 8, bench.outKey));
            }
        }
        bench.device.start();

        try (ExecutorService threads = Executors.newFixedThreadPool(cqs.size())) {
            List<Future<long[]>> seen = cqs.stream()
                    .map(each -> threads.submit(() -> take(each, messages, free)))
                    .toList();
            for (int i = 0; i < messages * cqs.size(); i++) {
                publish(srq, offer(Objects.requireNonNull(free.poll(1, TimeUnit.MINUTES))));
            }
            for (Future<long[]> each : seen) {
                assertThat(each.get())
                        .isEqualTo(bench.out.asSlice(0, 8L * messages).toArray(JAVA_LONG));
            }
        }
    }

    private long[] take(CompletionQueue from, int count, BlockingQueue<Long> free) throws InterruptedException {
        long[] messages = new long[count];
        for (int i = 0; i < count; i++) {
            assertThat(from.awaitNext(1, TimeUnit.MINUTES)).isTrue();
            messages[i] = message(from.wrId());
            from.publish();
            free.add(from.wrId());
        }
        return messages;
    }

    @Test
    void aPoolOutlivesItsQpsAndServesNoneAfterwards() {
        QueuePair server = accept(cq).server;
        assertThat(server.recvQueue().recv(1, bench.in.address(), 8, bench.inKey))
                .isEqualTo(Post.UNSUPPORTED);
        assertThatIllegalStateException()
                .isThrownBy(() -> bench.device.destroySrq(srq))
                .withMessageContaining("still uses");

        bench.device.destroyQp(server);
        bench.device.destroySrq(srq);

        assertThatIllegalStateException().isThrownBy(() -> publish(srq, offer(0)));
        assertThatIllegalArgumentException().isThrownBy(() -> accept(cq)).withMessageContaining("destroyed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bench.device.createSrq(0, 1))
                .withMessageContaining("at least 1");
    }

    @Test
    void aSizeIsGrantedWithTheLeastRingOrRefusedByTheNumbersGiven() {
        assertThat(room()).isEqualTo(BUFFERS);
        try (Loopback lenient = new Loopback(simulator)) {
            SharedRecvQueue pool = lenient.createSrq(64, 1);
            int room = 0;
            while (pool.recv(0, bench.in.address(), 8, bench.inKey) == Post.OK) {
                room++;
            }
            assertThat(room).isEqualTo(lenient.name().startsWith("hns") ? 64 : 127);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bench.device.createSrq(10_000_000, 1))
                .withMessageContaining("for 10000000 receives of 1 buffer");
    }
}
