package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ringsmith.examples.Bench.publish;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.WcList;

/** What shows only with several threads, or by the clock. No case depends on the description. */
class LoopbackThreadsTest extends TwoQps {
    LoopbackThreadsTest() {
        super(Bench.simulator("mlx5"));
    }

    @Test
    @Timeout(120)
    void aQueueWithRoomForAllThatIsOutstandingNeverOverrunsWhileAnotherThreadPolls() throws Exception {
        int depth = 256;
        int requests = 200 * depth;
        AtomicInteger ended = new AtomicInteger();
        CompletionQueue cq = device.createCq(depth);
        QueuePair qp = device.createQp(QpLimits.of(depth), cq, cq);
        device.connect(qp, device.address(qp));
        CompletableFuture<Void> poster = CompletableFuture.runAsync(
                () -> {
                    for (int id = 0; id < requests; ) {
                        id += write(qp.sendQueue(), id, SIGNALED) == Post.OK ? 1 : 0;
                        qp.sendQueue().publish();
                        ended.addAndGet(device.progress());
                    }
                },
                task -> new Thread(task, "poster").start());

        WcList completions = new WcList(depth);
        for (int polled = 0; polled < requests; ) {
            // With both queues full, the poster takes each slot as soon as a poll frees it.
            while (ended.get() < Math.min(polled + depth, requests) && !poster.isDone()) {
                Thread.sleep(1);
            }
            polled += cq.poll(completions);
            assertThat(device.hasOverrun(cq)).isFalse();
        }
        poster.get();
    }

    @Test
    void aPauseStopsTheClockOfARequestThatIsWaitingToBeSentAgain() throws InterruptedException {
        Duration timeout = Duration.ofMillis(200);
        QueuePair qp = device.createQp(LIMITS, sent, sent);
        device.connect(qp, device.address(qp), RetryPolicy.DEFAULT.withRetries(0, timeout));
        device.start().cutOff(qp);

        long startNanos = System.nanoTime();
        publish(qp.sendQueue(), write(qp.sendQueue(), 1, SIGNALED));
        device.progress();
        device.pause(qp);
        long waitedNanos = System.nanoTime() - startNanos;
        Thread.sleep(timeout);
        startNanos = System.nanoTime();
        device.resume(qp);
        device.progress();
        device.restore(qp);
        waitedNanos = Math.max(waitedNanos, System.nanoTime() - startNanos);

        assumeTrue(waitedNanos < timeout.toNanos(), "this thread was held up for a whole timeout");
        assertThat(bench.drain(sent)).containsExactly("1 SUCCESS");
    }
}
