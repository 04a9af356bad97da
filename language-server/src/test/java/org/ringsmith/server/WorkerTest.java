package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    static Stream<Error> errors() {
        return Stream.of(new StackOverflowError(), new AssertionError(), new NoClassDefFoundError());
    }

    @ParameterizedTest
    @MethodSource("errors")
    void anErrorFailsOnlyItsOwnMessage(Error error) {
        Worker worker = new Worker(() -> false);
        worker.start();
        CompletableFuture<String> failed = worker.submit(() -> {
            throw error;
        });
        worker.execute(() -> {
            throw error;
        });
        assertThat(worker.submit(() -> "answer")).succeedsWithin(PATIENCE).isEqualTo("answer");
        assertThat(failed)
                .failsWithin(PATIENCE)
                .withThrowableOfType(ExecutionException.class)
                .withMessageContaining("internal error: " + error);
    }

    @Test
    void backgroundWorkThatKeepsFailingWaitsForTheNextMessage() throws InterruptedException {
        AtomicInteger steps = new AtomicInteger();
        CompletableFuture<Thread> stepper = new CompletableFuture<>();
        Worker worker = new Worker(() -> {
            steps.incrementAndGet();
            stepper.complete(Thread.currentThread());
            throw new AssertionError();
        });
        worker.start();
        Thread thread = stepper.join();
        awaitRest(thread, steps, 10);
        assertThat(worker.submit(steps::get)).succeedsWithin(PATIENCE).isEqualTo(10);
        awaitRest(thread, steps, 20);
    }

    private static void awaitRest(Thread worker, AtomicInteger steps, int expected) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (steps.get() < expected || worker.getState() != Thread.State.WAITING) {
            assertThat(steps.get()).isLessThanOrEqualTo(expected);
            assertThat(deadline - System.nanoTime()).as("the time that is left").isPositive();
            Thread.sleep(5);
        }
        assertThat(steps).hasValue(expected);
    }
}
