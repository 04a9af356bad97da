package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.conformance.Card.Outcome;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SendFlags;

/** What the direct form must get right without the JVM's checks. */
@Tag("direct")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("ThreadPriorityCheck") // Three threads may share one processor, and only speed depends on yielding.
class DirectFormTest {
    private static final int CLOSES = 1_000;
    private static final MemorySegment BYTES = Arena.ofAuto().allocateFrom("0123456789".repeat(7));
    private static final ClassLoader PROBED = new FenceProbe();

    @TempDir
    Path folder;

    @BeforeEach
    void needsTheDirectForm() {
        Arenas.assumeDirect();
    }

    @Test
    void closesThatRaceAPosterAndAPollerLeaveNoLateStoreAndNoFalseCompletion() throws Exception {
        List<Card> cards = List.of(Card.values());
        Path path = folder.resolve("device");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
                ExecutorService threads = Executors.newFixedThreadPool(2)) {
            int fd = MappedFile.descriptor(path);
            for (int round = 0; round < CLOSES; round++) {
                try (Arena device = Arena.ofConfined()) {
                    race(cards.get(round % cards.size()), new MappedFile(file, fd, device), threads, 1 + round % 150);
                }
            }
        }
    }

    private static void race(Card card, MappedFile memory, ExecutorService threads, int exchanges) throws Exception {
        Rig rig = new Rig(card, Map.of(), Catalog.loader(card.device()), memory);
        Rig.Qp qp = rig.qp(0);
        assertThat(List.of(rig.cq, qp.sq, qp.rq)).allMatch(DirectQueue.class::isInstance);
        AtomicInteger posted = new AtomicInteger();
        CountDownLatch busy = new CountDownLatch(exchanges);
        List<Future<?>> users =
                List.of(threads.submit(() -> post(qp, posted)), threads.submit(() -> poll(rig, qp, posted, busy)));
        boolean wasBusy = busy.await(60, TimeUnit.SECONDS);

        memory.close();

        List<ByteBuffer> atClose = memory.contents();
        for (Future<?> user : users) {
            assertThatThrownBy(user::get).cause().isExactlyInstanceOf(IllegalStateException.class);
        }
        assertThat(wasBusy).isTrue();
        assertThat(memory.contents()).as("%s", card).isEqualTo(atClose);
    }

    /** While the ring is full it appends receives and aborts them, so that it never stops storing. */
    private static void post(Rig.Qp qp, AtomicInteger posted) {
        for (long turn = 0; ; turn++) {
            int code = turn % 2 == 0
                    ? qp.sq.send(posted.get(), SendFlags.SIGNALED, turn, 8, 1)
                    : qp.sq.sendInline(posted.get(), SendFlags.SIGNALED, BYTES, turn % 56, 8);
            if (code == Post.OK) {
                qp.sq.publish();
                posted.incrementAndGet();
            } else {
                assertThat(qp.rq.recv(turn, turn, 8, 1)).isEqualTo(Post.OK);
                qp.rq.abort();
                Thread.yield();
            }
        }
    }

    /** It plays the card too, so it knows just when a poll must find something. */
    private static void poll(Rig rig, Rig.Qp qp, AtomicInteger posted, CountDownLatch busy) {
        for (int done = 0; ; done++) {
            while (done == posted.get()) {
                assertThat(rig.cq.next()).isFalse();
                Thread.yield();
            }
            try {
                qp.sent(done);
            } catch (IllegalStateException closing) {
                // The JVM may stop the card just after its write. Either way, it is the queue that must end this
                // thread.
                assertThat(!rig.cq.next() || rig.cq.wrId() == done).isTrue();
                while (true) {
                    assertThat(rig.cq.next()).isFalse();
                }
            }
            assertThat(rig.cq.next()).isTrue();
            assertThat(rig.cq.wrId()).isEqualTo(done);
            rig.cq.publish();
            busy.countDown();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ACME")
    void theZerosThatAPollFindsWhenClosingOvertakesItAreNoCompletion(Card card) {
        RingArena arena = Arenas.open();
        Rig rig = new Rig(card, Map.of(), PROBED, arena);
        Rig.Qp qp = rig.qp(0);
        Posting.DIRECT.post(qp, Wr.sends(0, 1));
        qp.sent(0, Outcome.FAILURE);

        assertThatIllegalStateException()
                .isThrownBy(() -> FenceProbe.run(rig.cq::next, _ -> {
                    if (arena.scope().isAlive()) {
                        arena.close();
                    }
                }));
    }

    @ParameterizedTest
    // A queue whose entries may end several requests has no short way for the usual ones.
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"ACME", "BNXT_RE", "IRDMA"})
    void onlyUnusualCompletionsReachTheCheckedCode(Card card) {
        Rig rig = new Rig(card, Map.of(), PROBED, Arenas.open());
        Rig.Qp qp = rig.qp(5);
        Posting.DIRECT.post(qp, Wr.sends(0, 2));
        Posting.DIRECT.postReceives(qp, Wr.sends(2, 4));

        qp.sent(0);
        qp.received(Outcome.SUCCESS, 8);
        qp.received(Outcome.WITH_IMM, 8);
        assertThat(fencingClasses(() -> assertThat(Polling.LAZY.ids(rig.cq)).containsExactly(0L, 2L, 3L)))
                .containsExactly(rig.cq.getClass());

        // Where no request is freed, the checked code needs no further fence, and so cannot be seen.
        if (card.tracksRequests()) {
            qp.sent(1, Outcome.FAILURE);
            assertThat(fencingClasses(rig.cq::next)).contains(rig.cq.getClass().getSuperclass());
        }
    }

    private static Set<Class<?>> fencingClasses(Runnable action) {
        Set<Class<?>> found = new HashSet<>();
        FenceProbe.run(
                action,
                _ -> found.add(StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                                .filter(CompletionQueue.class::isAssignableFrom)
                                .findFirst()
                                .orElseThrow())));
        return found;
    }

    @Test
    void closingDoesNotWaitForAPollerThatHoldsTheQueuesMonitor() throws InterruptedException {
        RingArena arena = Arenas.open();
        CompletionQueue cq = new Rig(Card.ERDMA, Map.of(), Catalog.loader("erdma"), arena).cq;

        synchronized (cq) {
            Thread.ofPlatform().daemon().start(arena::close).join();
        }

        assertThatIllegalStateException().isThrownBy(cq::next);
    }

    @Test
    void closingUnmapsTheDevicesPagesWhileItsQueuesAreStillReachable() throws IOException {
        Path path = folder.resolve("device");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            MappedFile memory;
            Rig rig;
            try (Arena device = Arena.ofConfined()) {
                memory = new MappedFile(file, MappedFile.descriptor(path), device);
                rig = new Rig(Card.ERDMA, Map.of(), Catalog.loader("erdma"), memory);
            }
            assertThat(Files.readString(Path.of("/proc/self/maps"))).contains(path.toString());

            memory.close();

            assertThat(Files.readString(Path.of("/proc/self/maps"))).doesNotContain(path.toString());
            assertThatIllegalStateException().isThrownBy(rig.cq::next);
        }
    }
}
