package org.ringsmith.benchmarks;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link CodecBenchmark} under JMH, and keeps each method's best iteration. */
public final class Codecs {
    static final String AGRONA = "agrona";

    /** A kept encoder or decoder that is moved, a kept encoder that is wrapped for each entry, and one that is made for each. */
    static final String FLYWEIGHT = "flyweight";

    static final String REWRAPPED_FLYWEIGHT = "rewrapped_flyweight";
    static final String NEW_FLYWEIGHT = "new_flyweight";

    /** By a method's name after {@code encode} or {@code decode}. */
    private static final Map<String, String> SIDES = Map.of(
            "Generated",
            Results.CODECS,
            "Agrona",
            AGRONA,
            "Flyweight",
            FLYWEIGHT,
            "RewrappedFlyweight",
            REWRAPPED_FLYWEIGHT,
            "NewFlyweight",
            NEW_FLYWEIGHT);

    private static final int ITERATIONS = 10;
    private static final int TURNS = 3;

    /** About what JMH takes to start a JVM. */
    private static final double START_SECONDS = 0.5;

    private Codecs() {}

    /** Times the codecs alone, and prints their table. The argument is about how many seconds to take. */
    public static void main(String[] args) {
        Results results = new Results();
        for (int turn = 0; turn < TURNS; turn++) {
            run(Double.parseDouble(args[0]) / TURNS, results);
        }
        System.out.print(TextReport.ofCodecs(results));
    }

    /** Gives each method one JVM, and an equal part of the time. */
    static void run(double seconds, Results results) {
        long methods = Arrays.stream(CodecBenchmark.class.getMethods())
                .filter(method -> method.isAnnotationPresent(org.openjdk.jmh.annotations.Benchmark.class))
                .count();
        double iterationSeconds = (seconds / methods - START_SECONDS) / (2 * ITERATIONS);
        TimeValue iteration = TimeValue.milliseconds(Math.max(10, Math.round(iterationSeconds * 1000)));
        var options = new OptionsBuilder()
                .include(CodecBenchmark.class.getName())
                .jvmArgs("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow")
                .forks(1)
                .warmupIterations(ITERATIONS)
                .warmupTime(iteration)
                .measurementIterations(ITERATIONS)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        // JMH passes on what its forks print, and standard output is for the report alone.
        PrintStream report = System.out;
        System.setOut(System.err);
        try {
            for (RunResult run : new Runner(options).run()) {
                String method = run.getPrimaryResult().getLabel();
                String name = method.startsWith("encode") ? "encode" : "decode";
                String side = Objects.requireNonNull(SIDES.get(method.substring(name.length())));
                results.add(
                        side,
                        Card.MLX5.label(),
                        name,
                        run.getPrimaryResult().getStatistics().getMin(),
                        0);
            }
        } catch (RunnerException e) {
            throw new IllegalStateException("JMH failed", e);
        } finally {
            System.setOut(report);
        }
    }
}
