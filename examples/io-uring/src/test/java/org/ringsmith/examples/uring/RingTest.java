package org.ringsmith.examples.uring;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.devices.io_uring.RingFlags;
import org.ringsmith.examples.uring.Ring.IndexArray;
import org.ringsmith.examples.uring.Ring.Options;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.Post;

/** The generated queues against this machine's kernel. The tests wait by polling, so a call that is missing shows. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RingTest {
    private static final int DEPTH = 8;
    private static final int EBADF = 9;
    private static final int EFAULT = 14;
    private static final int ECANCELED = 125;

    @ParameterizedTest
    @CsvSource({"0, POSTED", "0, FIXED", "0, NONE", "10, POSTED", "10, FIXED", "10, NONE"})
    void everySlotCanBeUsedOnEveryLap(int pollMillis, IndexArray indexArray) throws Exception {
        try (Ring ring = Rings.open(new Options(DEPTH, pollMillis, indexArray))) {
            assertThat(ring.sq()).isInstanceOf(DirectQueue.class);
            assertThat(ring.cq()).isInstanceOf(DirectQueue.class);
            for (long first = 0; first < 50 * DEPTH; first += DEPTH) {
                postNops(ring, first, DEPTH);
                assertThat(ring.sq().nop(-1, false)).isEqualTo(Post.FULL);
                ring.sq().publish();
                expectNops(ring, first, DEPTH);
            }
        }
    }

    @Test
    void completionsThatFindTheirRingFullAreFetchedFromTheKernel() throws Exception {
        try (Ring ring = Rings.open(Options.of(DEPTH))) {
            // Kernels before 5.19 take no more requests once one has overflowed, so one batch does it.
            for (int batch = 0; batch < 3; batch++) {
                postNops(ring, (long) batch * DEPTH, DEPTH);
                ring.sq().publish();
            }
            assertThat(flags(ring).overflow()).isTrue();
            expectNops(ring, 0, 3 * DEPTH);
            assertThat(flags(ring).overflow()).isFalse();
            assertThat(ring.systemCalls()).as("three to submit, one to fetch").isEqualTo(4);
        }
    }

    @Test
    void aPollingThreadThatSleepsIsWoken() throws Exception {
        try (Ring ring = Rings.open(new Options(DEPTH, 1, IndexArray.POSTED))) {
            for (int round = 0; round < 5; round++) {
                // The flag is set a moment before the thread sleeps, and a request in that moment needs no call.
                do {
                    Thread.sleep(20);
                } while (!flags(ring).needWakeup());
                postNops(ring, round, 1);
                ring.sq().publish();
                expectNops(ring, round, 1);
            }
            assertThat(ring.systemCalls()).isBetween(1L, 5L);
        }
    }

    @Test
    void aPollingThreadThatIsAwakeNeedsNoCall() throws Exception {
        try (Ring ring = Rings.open(new Options(DEPTH, 600_000, IndexArray.POSTED))) {
            postNops(ring, 0, 1);
            ring.sq().publish();
            expectNops(ring, 0, 1);
            long calls = ring.systemCalls();
            for (long first = 0; first < 10 * DEPTH; first += DEPTH) {
                postNops(ring, first, DEPTH);
                ring.sq().publish();
                expectNops(ring, first, DEPTH);
            }
            assertThat(ring.systemCalls()).isEqualTo(calls);
        }
    }

    @Test
    void theIndexArrayNamesEachSlotAlsoAfterAnAbort() throws Exception {
        try (Ring ring = Rings.open(Options.of(DEPTH))) {
            postNops(ring, 100, 2);
            ring.sq().abort();
            postNops(ring, 0, 3);
            assertThat(ring.region("array").toArray(JAVA_INT)).containsExactly(0, 1, 2, 0, 0, 0, 0, 0);
            ring.sq().publish();
            postNops(ring, 3, DEPTH - 1);
            assertThat(ring.region("array").toArray(JAVA_INT)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
            ring.sq().publish();
            expectNops(ring, 0, DEPTH + 2);
        }
    }

    @Test
    void aFailureCancelsOnlyWhatIsLinkedToIt() throws Exception {
        try (Ring ring = Rings.open(Options.of(DEPTH))) {
            ring.sq().read(1, true, -1, 0, 0, 0);
            ring.sq().nop(2, false);
            ring.sq().nop(Long.MIN_VALUE, false);
            ring.sq().publish();
            assertThat(results(ring, 3)).isEqualTo(Map.of(1L, -EBADF, 2L, -ECANCELED, Long.MIN_VALUE, 0));
        }
    }

    @Test
    void requestsAfterOneThatTheKernelCannotReadAreStillSubmitted(@TempDir Path folder) throws Exception {
        try (Ring ring = Rings.open(Options.of(DEPTH));
                Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(4);
            int fd = Libc.openToRead(Files.writeString(folder.resolve("file"), "abcdef"));
            ring.sq().read(1, false, fd, -4096, 3, 0);
            ring.sq().read(2, false, fd, buffer.address(), 3, 2);
            ring.sq().publish();
            Map<Long, Integer> results = results(ring, 2);
            Libc.close(fd);
            assertThat(results).isEqualTo(Map.of(1L, -EFAULT, 2L, 3));
            assertThat(buffer.getString(0)).isEqualTo("cde");
        }
    }

    private static RingFlags.Value flags(Ring ring) {
        VarHandle.acquireFence();
        return RingFlags.decode(ring.region("sq_flags"), 0);
    }

    /** A polling thread may report a completion before it frees the request's slot. */
    private static void postNops(Ring ring, long first, int count) throws InterruptedException {
        for (long number = first; number < first + count; number++) {
            while (ring.sq().nop(number, false) == Post.FULL) {
                Thread.sleep(1);
            }
        }
    }

    private static void expectNops(Ring ring, long first, int count) throws InterruptedException {
        for (long number = first; number < first + count; number++) {
            assertThat(ring.cq().awaitNext(20, TimeUnit.SECONDS)).isTrue();
            assertThat(ring.cq().userData()).isEqualTo(number);
            assertThat(ring.cq().res()).isZero();
        }
        assertThat(ring.cq().next()).isFalse();
        ring.cq().publish();
    }

    private static Map<Long, Integer> results(Ring ring, int count) throws InterruptedException {
        Map<Long, Integer> results = new HashMap<>();
        while (results.size() < count && ring.cq().awaitNext(20, TimeUnit.SECONDS)) {
            results.put(ring.cq().userData(), ring.cq().res());
        }
        return results;
    }
}
