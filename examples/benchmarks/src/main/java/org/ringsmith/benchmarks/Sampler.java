package org.ringsmith.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The oracle's clock and statistic: the thread's CPU time, the mean of 100 rounds, the best such sample. */
final class Sampler {
    static final int ROUNDS = 100;

    private static final long MOST_WARM_UP_NS = 2_000_000_000L;
    private static final int WARM_UP_SAMPLES = 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final List<Case> cases;
    private final double[] bestNs;
    private final long[] allocatedBytes;

    Sampler(List<Case> measured) {
        cases = new ArrayList<>(measured);
        cases.add(new Case("timer", Case.NOTHING, Case.NOTHING, Case.NOTHING));
        bestNs = new double[cases.size()];
        allocatedBytes = new long[cases.size()];
    }

    private void warmUp(long deadline) {
        long start = System.nanoTime();
        long duration = Math.min(MOST_WARM_UP_NS, (deadline - start) / 2);
        for (int done = 0; done < WARM_UP_SAMPLES || System.nanoTime() - start < duration; done++) {
            sampleEach();
        }
    }

    /**
     * Warms up, samples until the deadline of {@link System#nanoTime()}, and prints "CASE NS BYTES", both for one request.
     * The bytes are the mean of all samples.
     */
    void print(long deadline) {
        warmUp(deadline);
        Arrays.fill(bestNs, Double.MAX_VALUE);
        Arrays.fill(allocatedBytes, 0);
        int samples = 0;
        do {
            sampleEach();
            samples++;
        } while (System.nanoTime() - deadline < 0);
        double timerNs = bestNs[cases.size() - 1];
        for (int i = 0; i < cases.size() - 1; i++) {
            System.out.printf(
                    Locale.ROOT,
                    "%s %.3f %.3f%n",
                    cases.get(i).name(),
                    (bestNs[i] - timerNs) / Work.REQUESTS,
                    allocatedBytes[i] / ((double) samples * ROUNDS * Work.REQUESTS));
        }
    }

    /** The cases take turns, so that a busy spell of the machine cannot spoil all samples of one. */
    private void sampleEach() {
        for (int i = 0; i < cases.size(); i++) {
            Case measured = cases.get(i);
            long totalNs = 0;
            for (int round = 0; round < ROUNDS; round++) {
                measured.before().run();
                long bytes = THREADS.getCurrentThreadAllocatedBytes();
                long start = THREADS.getCurrentThreadCpuTime();
                measured.timed().run();
                totalNs += THREADS.getCurrentThreadCpuTime() - start;
                allocatedBytes[i] += THREADS.getCurrentThreadAllocatedBytes() - bytes;
                measured.after().run();
            }
            bestNs[i] = Math.min(bestNs[i], totalNs / (double) ROUNDS);
        }
    }
}
