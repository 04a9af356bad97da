package org.ringsmith.runtime;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * How a thread waits between tries: it spins, then yields, then parks for times that double. A back-off has no state,
 * so one serves any number of threads.
 */
public final class Backoff {
    /** Only spins: the lowest latency, for a thread that has a core to itself. */
    public static final Backoff SPIN = new Backoff(Long.MAX_VALUE, 0, 1, 1);

    /** Spins 1,000 times, yields 100 times, then parks for 1 microsecond at first and 1 millisecond at most. */
    public static final Backoff DEFAULT = of(1_000, 100, Duration.ofNanos(1_000), Duration.ofMillis(1));

    /** Reading the clock takes as long as several polls, so a spinning thread reads it once in this many. */
    private static final int SPINS_PER_CLOCK_READ = 32;

    private final long spins;
    private final long yields;
    private final long minParkNanos;
    private final long maxParkNanos;

    private Backoff(long spins, long yields, long minParkNanos, long maxParkNanos) {
        this.spins = spins;
        this.yields = yields;
        this.minParkNanos = minParkNanos;
        this.maxParkNanos = maxParkNanos;
    }

    /**
     * Makes a back-off.
     *
     * @throws IllegalArgumentException if a count is negative, or unless {@code 0 < minPark <= maxPark}
     */
    public static Backoff of(int spins, int yields, Duration minPark, Duration maxPark) {
        if (spins < 0 || yields < 0) {
            throw new IllegalArgumentException("spins and yields cannot be negative: " + spins + ", " + yields);
        }
        if (!minPark.isPositive() || minPark.compareTo(maxPark) > 0) {
            throw new IllegalArgumentException("needs 0 < minPark <= maxPark: " + minPark + ", " + maxPark);
        }
        return new Backoff(spins, yields, minPark.toNanos(), maxPark.toNanos());
    }

    /**
     * Waits once, for a loop of your own.
     *
     * @param attempt how many times the caller has waited since it last found work
     */
    public void idle(long attempt) {
        pause(attempt, Long.MAX_VALUE);
    }

    /** Waits once, but not past the deadline. Returns false, without waiting, if that has passed. */
    boolean idleWithin(long attempt, long startNanos, long timeoutNanos) throws InterruptedException {
        long leftNanos = Long.MAX_VALUE;
        if (attempt >= spins || attempt % SPINS_PER_CLOCK_READ == 0) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            long elapsedNanos = System.nanoTime() - startNanos;
            if (elapsedNanos >= timeoutNanos) {
                return false;
            }
            leftNanos = timeoutNanos - elapsedNanos;
        }
        pause(attempt, leftNanos);
        return true;
    }

    /** How long the park of that number lasts, counted from 0. */
    long parkNanos(long park) {
        return park < Long.numberOfLeadingZeros(minParkNanos)
                ? Math.min(minParkNanos << park, maxParkNanos)
                : maxParkNanos;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is this class's job.
    private void pause(long attempt, long limitNanos) {
        if (attempt < spins) {
            Thread.onSpinWait();
        } else if (attempt - spins < yields) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(Math.min(parkNanos(attempt - spins - yields), limitNanos));
        }
    }
}
