package org.ringsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LockedQueueTest {
    private static final int BATCHES = 300;

    private final RecordingQueue queue = new RecordingQueue();
    private final LockedSendQueue<SendQueue> locked = new LockedSendQueue<>(queue.send);

    @Test
    void batchesOfSeveralThreadsDoNotMix() {
        // Each thread gives up its core in the middle of every batch.
        for (long id = 0; id < 3; id++) {
            queue.answers.put(id, () -> {
                Backoff.of(0, 1, Duration.ofNanos(1), Duration.ofNanos(1)).idle(0);
                return Post.OK;
            });
        }
        SendList list = new SendList();
        list.send(0, 0);
        list.send(0, 0);
        SendBuilder builder = locked.newBuilder();
        List<Runnable> posters = List.of(
                () -> locked.postSend(list),
                () -> {
                    builder.start().send(1, 0);
                    builder.send(1, 0);
                    builder.complete();
                },
                () -> withLock(held -> {
                    held.send(2, 0, new SgeList());
                    held.send(2, 0, new SgeList());
                    held.publish();
                }));

        posters.stream().map(LockedQueueTest::repeatOnAThread).toList().forEach(CompletableFuture::join);

        List<String> calls =
                queue.calls.stream().filter(call -> !call.equals("abort")).toList();
        assertThat(calls).hasSize(3 * 3 * BATCHES);
        for (int at = 0; at < calls.size(); at += 3) {
            assertThat(calls.subList(at, at + 3)).containsExactly(calls.get(at), calls.get(at), "publish");
        }
    }

    @Test
    void unlockingForgetsHalfABatch() {
        withLock(held -> held.localInv(1, 0, 0));

        assertThat(queue.calls).containsExactly("localInv 1 0 0", "abort");
    }

    @Test
    void anExceptionGivesTheLockBack() {
        queue.answers.put(1L, () -> {
            throw new ArithmeticException();
        });
        SendList sends = new SendList();
        sends.send(1, 0);
        RecvList receives = new RecvList();
        receives.recv(1);
        SendBuilder builder = locked.newBuilder();
        LockedRecvQueue<RecvQueue> lockedReceives = new LockedRecvQueue<>(queue.recv);

        for (int round = 0; round < 2; round++) {
            assertThatThrownBy(() -> locked.postSend(sends)).isInstanceOf(ArithmeticException.class);
            assertThatThrownBy(() -> lockedReceives.postRecv(receives)).isInstanceOf(ArithmeticException.class);
            builder.start().send(1, 0);
            assertThatThrownBy(builder::complete).isInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void misuseThrowsInsteadOfHanging() {
        assertThatThrownBy(locked::unlock).isInstanceOf(IllegalMonitorStateException.class);
        withLock(_ -> {
            assertThatIllegalStateException().isThrownBy(() -> locked.postSend(new SendList()));
            assertThatThrownBy(() -> CompletableFuture.runAsync(locked::unlock, task -> new Thread(task).start())
                            .join())
                    .hasCauseInstanceOf(IllegalMonitorStateException.class);
        });
    }

    private void withLock(Consumer<SendQueue> action) {
        SendQueue held = locked.lock();
        try {
            action.accept(held);
        } finally {
            locked.unlock();
        }
    }

    private static CompletableFuture<Void> repeatOnAThread(Runnable poster) {
        Runnable all = () -> {
            for (int i = 0; i < BATCHES; i++) {
                poster.run();
            }
        };
        return CompletableFuture.runAsync(all, task -> new Thread(task).start());
    }
}
