package org.ringsmith.examples.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Adopts queues of the real mlx5 provider, which runs on the oracle's stand-in kernel. */
class Mlx5AdoptionIT {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final String PROBE = "command -v make && echo '#include <infiniband/mlx5dv.h>' | cc -E - >/dev/null"
            + " && test -e /etc/libibverbs.d/mlx5.driver && test $(uname -m) = x86_64";

    @TempDir
    static Path build;

    private record Result(int status, String output) {}

    @BeforeEach
    void buildTheLibraries() throws IOException, InterruptedException {
        if (Files.exists(build.resolve("libapplication.so"))) {
            return;
        }
        assumeTrue(
                Files.isExecutable(Path.of("/bin/sh"))
                        && run(Map.of(), "/bin/sh", "-c", PROBE).status() == 0,
                "needs x86-64 and the mlx5 provider: apt-get install gcc make libibverbs-dev ibverbs-providers");
        assertRuns(Map.of(), "make", "-C", ROOT.resolve("examples/oracle").toString(), "preload", "OUT=" + build);
        assertRuns(
                Map.of(),
                "/bin/sh",
                "-c",
                "cc -Wall -Wextra -Werror -shared -fPIC \"$0\" -lmlx5 -libverbs -o libapplication.so",
                ROOT.resolve("examples/real-device/src/test/c/application.c").toString());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({
        "agreesWithTheProviderOverManyLaps, MLX5_SHUT_UP_BF, 1",
        "pushesWhatTheProviderPushes,,",
        "onlyTheFirstQpOnARegisterPushes,,",
        "copiesDataAsTheProviderDoes,,",
        "copiesDataAsTheProviderDoes, MLX5_CQE_SIZE, 128",
        "copiesDataOnlyIntoRegisteredMemory,,",
        "takesTheProvidersLimitsAndSignalAll,,",
        "theManualsExample,,",
        "useAfterCloseIsRefused,,",
        "refusesWhatIsNotDescribed,,",
        "refusesUsedQueues,,",
        "refusesDataInsideACompletionWithoutATable,,",
        "refusesOtherProcessorsUnlessTheUserOptsIn,,",
        "refusesSignatures, MLX5_QP_SIGNATURE, 1"
    })
    void adoption(String scenario, String variable, String value) throws IOException, InterruptedException {
        // Relative paths, since LD_PRELOAD cannot hold a space.
        Map<String, String> environment =
                new HashMap<>(Map.of("LD_PRELOAD", "./libkernel.so", "SYSFS_PATH", "sysfs/mlx5"));
        if (variable != null) {
            environment.put(variable, value);
        }
        String output = assertRuns(
                environment,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Mlx5Scenario.class.getName(),
                scenario);

        assertThat(output).contains("passed " + scenario);
    }

    private static String assertRuns(Map<String, String> environment, String... command)
            throws IOException, InterruptedException {
        Result result = run(environment, command);
        assertThat(result.status()).as("%s", result.output()).isZero();
        return result.output();
    }

    private static Result run(Map<String, String> environment, String... command)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(build.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }
}
