package org.ringsmith.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Shares a fixed time out over the measurements, so that more of them make each shorter and not the run longer. */
final class Schedule {
    private final List<Job> jobs = new ArrayList<>();

    private record Job(String name, double weight, int runs, DoubleConsumer measure) {}

    /** Adds a measurement that is made {@code runs} times, and is told each time how many seconds it may take. */
    void add(String name, double weight, int runs, DoubleConsumer measure) {
        jobs.add(new Job(name, weight, runs, measure));
    }

    /** Ends at about the deadline of {@link System#nanoTime()}: what one run takes too much, the later ones lose. */
    void run(long deadline) {
        List<Job> turns = turns();
        double weightLeft = turns.stream().mapToDouble(Job::weight).sum();
        for (int i = 0; i < turns.size(); i++) {
            Job job = turns.get(i);
            double secondsLeft = Math.max(0, deadline - System.nanoTime()) / 1e9;
            System.err.println((i + 1) + " of " + turns.size() + ": " + job.name());
            job.measure().accept(secondsLeft * job.weight() / weightLeft);
            weightLeft -= job.weight();
        }
    }

    /** Spreads each job's runs evenly over the passes, so that a busy spell of the machine cannot spoil them all. */
    private List<Job> turns() {
        int passes = jobs.stream().mapToInt(Job::runs).max().orElse(0);
        List<Job> turns = new ArrayList<>();
        for (int pass = 0; pass < passes; pass++) {
            for (Job job : jobs) {
                if ((pass * job.runs()) % passes < job.runs()) {
                    turns.add(job);
                }
            }
        }
        return turns;
    }
}
