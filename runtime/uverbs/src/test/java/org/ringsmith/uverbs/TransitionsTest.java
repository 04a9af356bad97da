package org.ringsmith.uverbs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.runtime.RetryPolicy;

/** Times are rounded up to InfiniBand's codes. */
class TransitionsTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "8192, 1", "8193, 2", "67000000, 14", "7200000000000, 31"})
    void timeouts(long nanos, int code) {
        assertThat(Transitions.timeoutCode(Duration.ofNanos(nanos))).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "11, 2", "30, 3", "31, 4", "60, 5", "640, 12", "641, 13", "491520, 31", "655360, 0"})
    void delays(long micros, int code) {
        assertThat(Transitions.delayCode(Duration.ofNanos(1000 * micros))).isEqualTo(code);
    }

    @Test
    void onlyUnlimitedRetriesBecomeTheCodeForEver() {
        assertThat(Transitions.rnrRetryCode(RetryPolicy.DEFAULT.rnrRetries())).isEqualTo(7);
        assertThat(Transitions.rnrRetryCode(6)).isEqualTo(6);
    }
}
