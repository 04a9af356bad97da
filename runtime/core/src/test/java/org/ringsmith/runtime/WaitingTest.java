package org.ringsmith.runtime;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitingTest {
    private static final Backoff LONG_PARKS = Backoff.of(0, 0, Duration.ofHours(1), Duration.ofHours(1));

    private final WcList wcs = new WcList(4);
    private long tries;
    private int publishes;

    @Test
    void waitsThroughEveryStageUntilACompletionComes() throws InterruptedException {
        Backoff backoff = Backoff.of(3, 3, Duration.ofNanos(1), Duration.ofNanos(10));

        assertThat(readyAtTry(10).awaitNext(Long.MAX_VALUE, DAYS, backoff)).isTrue();
        assertThat(tries).isEqualTo(10);
        assertThat(publishes).isOne();
        assertThat(readyAtTry(10).awaitPoll(wcs, Long.MAX_VALUE, DAYS, backoff)).isEqualTo(3);
        assertThat(tries).isEqualTo(10);
    }

    @Test
    void aReadyCompletionCostsNoPublishAndNeedsNoTime() throws InterruptedException {
        assertThat(readyAtTry(1).awaitNext(0, DAYS)).isTrue();
        assertThat(publishes).isZero();
        assertThat(readyAtTry(2).awaitNext(Long.MIN_VALUE, DAYS)).isFalse();
        assertThat(readyAtTry(2).awaitPoll(wcs, 0, DAYS)).isZero();
    }

    @Test
    void theDeadlineEndsSpinningAndCutsAParkShort() throws InterruptedException {
        for (Backoff backoff : List.of(Backoff.SPIN, Backoff.DEFAULT, LONG_PARKS)) {
            long start = System.nanoTime();
            assertThat(readyAtTry(-1).awaitNext(20, MILLISECONDS, backoff)).isFalse();
            assertThat(readyAtTry(-1).awaitPoll(wcs, 20, MILLISECONDS, backoff)).isZero();
            assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(40));
        }
    }

    @Test
    void anInterruptEndsTheWait() {
        for (Backoff backoff : List.of(Backoff.SPIN, LONG_PARKS)) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> readyAtTry(-1).awaitNext(1, DAYS, backoff))
                    .isInstanceOf(InterruptedException.class);
            assertThat(Thread.interrupted()).isFalse();
        }
    }

    @Test
    void parksDoubleUpToTheirLimitWithoutOverflow() {
        Backoff backoff = Backoff.of(0, 0, Duration.ofNanos(3), Duration.ofNanos(20));

        assertThat(LongStream.of(0, 1, 2, 3, 61, 62, 64, Long.MAX_VALUE).map(backoff::parkNanos))
                .containsExactly(3L, 6L, 12L, 20L, 20L, 20L, 20L, 20L);
    }

    @Test
    void senselessSettingsAreRefused() {
        Duration second = Duration.ofSeconds(1);
        assertThatIllegalArgumentException().isThrownBy(() -> Backoff.of(-1, 0, second, second));
        assertThatIllegalArgumentException().isThrownBy(() -> Backoff.of(0, 0, Duration.ZERO, second));
        assertThatIllegalArgumentException().isThrownBy(() -> Backoff.of(0, 0, second, Duration.ofMillis(1)));
    }

    private CompletionQueue readyAtTry(long ready) {
        tries = 0;
        publishes = 0;
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "next" -> ++tries == ready;
            case "poll" -> ++tries == ready ? 3 : 0;
            case "publish" -> publishes++;
            default -> InvocationHandler.invokeDefault(proxy, method, arguments);
        };
        return (CompletionQueue)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CompletionQueue.class}, handler);
    }
}
