package org.ringsmith.runtime;

import java.time.Duration;

/**
 * How long a reliable QP keeps trying. A device rounds each time up to one that it has a code for.
 *
 * @param retries how often a request is sent again, from 0 to 6, before it ends with {@link WcStatus#RETRY_EXC_ERR}. Verbs
 *     also has 7, but some devices take that to mean "for ever"
 * @param ackTimeout how long to wait for the peer's answer each time; at most 2 hours
 * @param rnrRetries how often a message is sent again to a peer that has no receive ("receiver not ready"), from 0 to 6, before
 *     it ends with {@link WcStatus#RNR_RETRY_EXC_ERR}; or {@link #UNLIMITED_RNR_RETRIES}
 * @param rnrDelay how long this QP tells its peer to wait when it has no receive itself; at most 655 ms
 */
public record RetryPolicy(int retries, Duration ackTimeout, int rnrRetries, Duration rnrDelay) {
    /** A message waits for a receive for as long as it takes. Verbs writes this as 7. */
    public static final int UNLIMITED_RNR_RETRIES = Integer.MAX_VALUE;

    private static final int MOST_RETRIES = 6;
    private static final Duration LONGEST_TIMEOUT = Duration.ofHours(2);
    private static final Duration LONGEST_DELAY = Duration.ofNanos(655_360_000);

    /** 7 tries of 67 ms for an answer, and a try every 0.64 ms, without limit, for a receive. */
    public static final RetryPolicy DEFAULT =
            new RetryPolicy(MOST_RETRIES, Duration.ofMillis(67), UNLIMITED_RNR_RETRIES, Duration.ofNanos(640_000));

    /** Checks the ranges. */
    public RetryPolicy {
        require(isUpTo(ackTimeout, LONGEST_TIMEOUT), "ackTimeout must be above 0 and at most 2 hours", ackTimeout);
        require(retries >= 0 && retries <= MOST_RETRIES, "retries must be from 0 to 6", retries);
        require(isUpTo(rnrDelay, LONGEST_DELAY), "rnrDelay must be above 0 and at most 655 ms", rnrDelay);
        require(
                (rnrRetries >= 0 && rnrRetries <= MOST_RETRIES) || rnrRetries == UNLIMITED_RNR_RETRIES,
                "rnrRetries must be from 0 to 6, or UNLIMITED_RNR_RETRIES",
                rnrRetries);
    }

    /** This policy with another way to wait for the peer's answer. */
    public RetryPolicy withRetries(int count, Duration timeout) {
        return new RetryPolicy(count, timeout, rnrRetries, rnrDelay);
    }

    /** This policy with another way to wait for a receive. Give both ends the same, as each uses the other's delay. */
    public RetryPolicy withRnrRetries(int count, Duration delay) {
        return new RetryPolicy(retries, ackTimeout, count, delay);
    }

    private static boolean isUpTo(Duration time, Duration longest) {
        return time.isPositive() && time.compareTo(longest) <= 0;
    }

    private static void require(boolean holds, String rule, Object value) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ", not " + value);
        }
    }
}
