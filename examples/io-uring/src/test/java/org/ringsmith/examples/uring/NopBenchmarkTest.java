package org.ringsmith.examples.uring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NopBenchmarkTest {
    /** The benchmark itself throws if a side's completions are wrong. */
    @Test
    void bothSidesCompleteEveryNop(@TempDir Path folder) throws Exception {
        Rings.assumeAvailable();
        assumeTrue(
                Files.exists(Path.of("/usr/bin/cc")) && Files.exists(Path.of("/usr/include/liburing.h")),
                "apt-get install gcc liburing-dev");
        Path library = folder.resolve("libnops.so");
        Process cc = new ProcessBuilder(
                        "cc",
                        "-Wall",
                        "-Werror",
                        "-shared",
                        "-fPIC",
                        "src/main/c/nops.c",
                        "-luring",
                        "-o",
                        library.toString())
                .redirectErrorStream(true)
                .start();
        String log = new String(cc.getInputStream().readAllBytes(), UTF_8);
        assertThat(cc.waitFor()).as(log).isZero();

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NopBenchmark.run(library, 1, new PrintStream(out, true, UTF_8));
        assertThat(out.toString(UTF_8).lines().skip(1))
                .hasSize(3)
                .allMatch(line -> line.matches(" +\\d+( +[\\d.]+){3}"));
    }
}
