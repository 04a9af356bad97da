package org.ringsmith.devices.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.replay.Form;
import org.ringsmith.replay.Replayer;
import org.ringsmith.replay.Trace;
import org.ringsmith.runtime.RingArena;

/** Holds the generated code against the real rdma-core providers. */
class OracleIT {
    private static final Path ORACLE = Catalog.ROOT.resolve("examples/oracle");
    private static final String PROBE =
            "command -v make && python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'"
                    + " && echo '#include <infiniband/verbs.h>' | cc -E - >/dev/null && test -e /etc/libibverbs.d/erdma.driver";

    @TempDir
    static Path build;

    @BeforeEach
    void buildTheOracle() throws IOException, InterruptedException {
        assumeTrue(
                Files.isExecutable(Path.of("/bin/sh")) && run("/bin/sh", "-c", PROBE) == 0,
                "needs the rdma-core providers: apt-get install gcc make python3 libibverbs-dev ibverbs-providers");
        if (!Files.exists(build.resolve("oracle"))) {
            assertRuns("make", "OUT=" + build);
        }
    }

    @ParameterizedTest
    @CsvSource({"bnxt_re, 3", "efa, 5", "erdma, 8", "hns, 8", "hns-hip09, 8", "irdma, 3", "mlx5, 8"})
    void seededRandomScenariosAgreeInEveryForm(String device, int usualCount) throws IOException, InterruptedException {
        int count = Integer.getInteger("oracle.seeds", usualCount);
        Process oracle = new ProcessBuilder(
                        build.resolve("oracle").toString(), "random", device, "0", "--count", Integer.toString(count))
                .redirectError(log().toFile())
                .start();
        int seed = 0;
        try (BufferedReader lines = oracle.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Trace trace = Trace.parse(line.getBytes(UTF_8));
                assertThatCode(() -> assertAgreesCheckedAndDirect(trace))
                        .as("oracle random %s %d", device, seed++)
                        .doesNotThrowAnyException();
            }
            assertThat(oracle.waitFor()).as(Files.readString(log())).isZero();
        } finally {
            oracle.destroy();
        }
        assertThat(seed).isEqualTo(count);
    }

    private static void assertAgreesCheckedAndDirect(Trace trace) {
        try (Arena checked = Arena.ofConfined();
                RingArena direct = RingArena.open()) {
            TracesTest.assertAgreesInEveryForm(trace, checked);
            TracesTest.assertAgreesInEveryForm(trace, direct);
        }
    }

    @Test
    void theOraclesOwnComparisonAcceptsWhatReplayPrints() throws IOException, InterruptedException {
        for (Path file : Catalog.files("*/traces/*{opcodes,flush,kernel-requests,exchange,arm}.json")) {
            Trace trace = Trace.read(file);
            Path output = Files.writeString(
                    build.resolve("output.json"), Replayer.replay(trace, Catalog.classes(trace.device()), Form.LIST));
            assertRuns("python3", "-B", "compare.py", file.toString(), output.toString());
        }
    }

    @Test
    void theOraclePassesItsOwnTests() throws IOException, InterruptedException {
        assertRuns("python3", "-B", "test_oracle.py");
    }

    private static void assertRuns(String... command) throws IOException, InterruptedException {
        int status = run(command);
        assertThat(status).as("%s", Files.readString(log())).isZero();
    }

    private static int run(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command)
                .directory(ORACLE.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start()
                .waitFor();
    }

    private static Path log() {
        return build.resolve("log.txt");
    }
}
