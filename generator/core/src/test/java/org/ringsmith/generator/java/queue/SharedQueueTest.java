package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.runtime.Backoff;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.MalformedCompletionException;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SharedRecvQueue;

/** What a shared queue does beyond one thread's posting and polling: QPs that leave, and several threads. */
class SharedQueueTest {
    private static final int SLOTS = 16;
    private static final int CQ_DEPTH = 32;
    private static final int CQ_SLOT_SIZE = 64;
    private static final ValueLayout.OfInt BE32 = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);
    private static final ValueLayout.OfShort BE16 = ValueLayout.JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN);
    private static final Map<Sort, Driver> DRIVERS = new EnumMap<>(Sort.class);

    enum Sort {
        LINKED("fabric: as it is"),
        LOWEST_FREE("fabric: a pool that takes its lowest"),
        RING("fabric: a shared ring");

        private final String variant;

        Sort(String variant) {
            this.variant = variant;
        }
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        for (Sort sort : Sort.values()) {
            String text = Variant.all()
                    .filter(variant -> variant.title().startsWith(sort.variant))
                    .findFirst()
                    .orElseThrow()
                    .text();
            CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(text), folder.resolve(sort.name()));
            DRIVERS.put(sort, (Driver) compiled.loader()
                    .loadClass("org.example.fabric.fabric.FabricDriver")
                    .getConstructor()
                    .newInstance());
        }
    }

    /** A shared queue, with the card's way of finding the slot of each receive. */
    private static final class Card implements AutoCloseable {
        final Arena arena = RingArena.open();
        final Sort sort;
        final Driver driver;
        final Regions regions;
        final SharedRecvQueue srq;
        long taken;
        int link;

        Card(Sort sort) {
            Map<String, Long> settings = Map.of("srqn", 1L, "slots", (long) SLOTS);
            this.sort = sort;
            driver = DRIVERS.get(sort);
            regions = Regions.allocate(driver.srqRegions(settings), arena);
            srq = driver.createSrq(settings, regions);
        }

        boolean post(long id) {
            int code = srq.recv(id, 0x1000, 8, 7);
            srq.publish();
            assertThat(code).isIn(Post.OK, Post.FULL);
            return code == Post.OK;
        }

        int fill() {
            int posted = 0;
            while (post(posted)) {
                posted++;
            }
            return posted;
        }

        int takeSlot() {
            long place = taken++ % SLOTS;
            return switch (sort) {
                case RING -> (int) place;
                case LOWEST_FREE -> regions.segment("order").getAtIndex(ValueLayout.JAVA_SHORT, place);
                case LINKED -> {
                    int slot = link;
                    link = regions.segment("srq").get(BE16, slot * 64L);
                    yield slot;
                }
            };
        }

        @Override
        public void close() {
            arena.close();
        }
    }

    /** A completion queue of that card. */
    private static final class Port {
        final Card card;
        final CompletionQueue cq;
        final MemorySegment ring;
        long written;

        Port(Card card) {
            Map<String, Long> settings = Map.of("cqn", 1L, "depth", (long) CQ_DEPTH);
            Regions regions = Regions.allocate(card.driver.cqRegions(settings), card.arena);
            this.card = card;
            cq = card.driver.createCq(settings, regions);
            ring = regions.segment("ring");
        }

        QueuePair addQp(long number) {
            Map<String, Long> settings = Map.of("qpn", number);
            return card.driver.createQp(
                    settings, cq, cq, card.srq, Regions.allocate(card.driver.qpRegions(settings), card.arena));
        }

        void complete(int qp, int slot) {
            long at = written % CQ_DEPTH * CQ_SLOT_SIZE + CQ_SLOT_SIZE - 16;
            ring.set(BE32, at, 1 << 24 | qp);
            ring.set(BE16, at + 4, (short) slot);
            VarHandle.releaseFence();
            ring.set(ValueLayout.JAVA_BYTE, at + 15, (byte) (written++ / CQ_DEPTH % 2 == 0 ? 0x80 : 0));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aQpThatIsRemovedGivesBackTheSlotsOfItsDroppedCompletions(Sort sort) {
        try (Card card = new Card(sort)) {
            Port port = new Port(card);
            port.addQp(5);
            port.addQp(6);
            card.fill();
            List.of(5, 5, 6).forEach(qp -> port.complete(qp, card.takeSlot()));

            port.cq.remove(5);
            port.addQp(5);
            port.cq.remove(5);
            assertThat(card.fill()).isEqualTo(2);
            assertThat(port.cq.next()).isTrue();
            assertThat(port.cq.wrId()).isEqualTo(2);
            assertThat(card.fill()).isOne();

            port.complete(5, card.takeSlot());
            assertThatThrownBy(port.cq::next).isInstanceOf(MalformedCompletionException.class);
            assertThat(card.fill()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSlotEndsOnlyOnceWhicheverQueueNamesIt(Sort sort) {
        try (Card card = new Card(sort)) {
            Port first = new Port(card);
            Port second = new Port(card);
            first.addQp(5);
            assertThat(second.addQp(6).recvQueue().recv(1, 0x1000, 8, 7)).isEqualTo(Post.UNSUPPORTED);
            card.fill();
            first.complete(5, 0);
            second.complete(6, 0);

            assertThat(first.cq.next()).isTrue();
            assertThatThrownBy(second.cq::next).isInstanceOf(MalformedCompletionException.class);
            assertThat(card.fill()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(120)
    void oneThreadPostsWhileTwoPoll(Sort sort) throws Exception {
        int each = 2_000;
        try (Card card = new Card(sort);
                ExecutorService threads = Executors.newFixedThreadPool(2)) {
            List<Port> ports = List.of(new Port(card), new Port(card));
            List<Future<List<Long>>> polled = new ArrayList<>();
            for (Port port : ports) {
                port.addQp(polled.size());
                polled.add(threads.submit(() -> {
                    List<Long> ids = new ArrayList<>();
                    while (ids.size() < each && port.cq.awaitNext(1, TimeUnit.MINUTES)) {
                        ids.add(port.cq.wrId());
                    }
                    return ids;
                }));
            }
            for (int id = 0; id < 2 * each; id++) {
                long attempt = 0;
                while (!card.post(id)) {
                    Backoff.DEFAULT.idle(attempt++);
                }
                ports.get(id % 2).complete(id % 2, card.takeSlot());
            }
            for (int qp = 0; qp < ports.size(); qp++) {
                assertThat(polled.get(qp).get())
                        .isEqualTo(LongStream.iterate(qp, id -> id + 2)
                                .limit(each)
                                .boxed()
                                .toList());
            }
        }
    }
}
