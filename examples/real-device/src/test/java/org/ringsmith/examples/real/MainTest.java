package org.ringsmith.examples.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that need a device are run in the guest. */
class MainTest {
    @ParameterizedTest
    @ValueSource(strings = {"pingpong", "list all", "client", "server 65536", "server -1", "client localhost port"})
    void badUsageIsExplained(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        int status = Main.run(
                List.of(line.split(" ")), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));

        assertThat(status).isEqualTo(2);
        assertThat(out.size()).isZero();
        assertThat(err.toString(UTF_8)).startsWith("usage: run");
    }

    @Test
    void theScriptExplainsItselfBeforeItCompiles() throws Exception {
        Process run = new ProcessBuilder("sh", "run", "--help")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8))
                .contains("usage: run", "run-in-guest")
                .doesNotContain("compiling");
        assertThat(run.waitFor()).isZero();
    }
}
