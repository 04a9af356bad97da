package org.ringsmith.benchmarks;

import java.io.PrintStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link CodecBenchmark} under JMH, and keeps each method's best iteration. */
final class Codecs {
    static final String AGRONA = "agrona";

    private Codecs() {}

    static void run(boolean quick, Results results) {
        var options = new OptionsBuilder()
                .include(CodecBenchmark.class.getName())
                .jvmArgs("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow")
                .forks(quick ? 1 : 3)
                .warmupIterations(5)
                .warmupTime(TimeValue.milliseconds(200))
                .measurementIterations(10)
                .measurementTime(TimeValue.milliseconds(100))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        // JMH passes on what its forks print, and standard output is for the report alone.
        PrintStream report = System.out;
        System.setOut(System.err);
        try {
            for (RunResult run : new Runner(options).run()) {
                String method = run.getPrimaryResult().getLabel();
                String side = method.endsWith("Agrona") ? AGRONA : Results.CODECS;
                String name = method.startsWith("encode") ? "encode" : "decode";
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
