package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodeCommandTest {
    @TempDir
    Path folder;

    private Path description;

    @BeforeEach
    void writeDescription() throws IOException {
        description = Files.writeString(folder.resolve("a.wqe"), "device acme { layout Pair { a: le16  b: le16 } }");
    }

    @Test
    void theWordOrderCanBeGiven() {
        assertThat(Cli.run("decode", description, "--hex", "01000200").out()).containsPattern("a +1\n.*b +2\n");
        assertThat(Cli.run("decode", description, "Pair", "--hex", "00020001", "--word-order", "le")
                        .out())
                .containsPattern("a +1\n.*b +2\n");
    }

    @Test
    void aFileThatLooksLikeTextCanBeReadAsBytes() throws IOException {
        Path dump = Files.writeString(folder.resolve("dump"), "1234");
        assertThat(Cli.run("decode", description, "--file", dump).status()).isEqualTo(2);
        assertThat(Cli.run("decode", description, "--file", dump, "--binary").out())
                .contains("0x3231", "0x3433");
    }

    @ParameterizedTest
    @ValueSource(strings = {"erdma", "hns", "mlx5"})
    void theStatusesAreThoseThatTheProviderPolled(String device) throws IOException {
        Path trace = Path.of(System.getProperty("ringsmith.root"), "examples/devices", device, "traces/errors.json");
        String written = "";
        int polls = 0;
        for (JsonElement element : JsonParser.parseString(Files.readString(trace))
                .getAsJsonObject()
                .getAsJsonArray("steps")) {
            JsonObject step = element.getAsJsonObject();
            if (step.get("do").getAsString().equals("device_write")
                    && step.get("offset").getAsInt() == 0) {
                written = step.get("hex").getAsString();
            } else if (step.get("do").getAsString().equals("poll_cq") && polls++ == 0) {
                List<String> expected = step.getAsJsonObject("expect").getAsJsonArray("wcs").asList().stream()
                        .map(wc -> wc.getAsJsonObject().get("status").getAsString())
                        .toList();
                assertThat(Pattern.compile("slot \\d+: (\\w+)")
                                .matcher(Cli.run("decode", device, "--hex", written)
                                        .out())
                                .results()
                                .map(status -> status.group(1)))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
        assertThat(polls).isPositive();
    }

    @Test
    void inputWithNoEntryIsUnreadable() {
        Cli run = Cli.run("decode", description, "--hex", "0100");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("has 2 bytes, but Pair takes 4");
    }

    @Test
    void withNoDeviceTheBundledOnesAreTried() {
        String error = "00".repeat(52) + "00008914100009e8000045d2";
        assertThat(Cli.run("decode", "--hex", error).out())
                .startsWith("Decoding as mlx5, the bundled device that fits best.")
                .contains("rem_op_err");
        assertThat(Cli.run("decode", "--hex", "hns_0: error cqe status 0x15").out())
                .startsWith("Decoding as hns, which the log names");
        assertThat(Cli.run("decode", "--hex", "status=12 vendor err 129").out())
                .startsWith("Several devices fit")
                .contains("mlx5\n  Codes at line 1: retry_exc_err")
                .doesNotContain("efa");
        assertThat(Cli.run("decode", "--hex", "nothing here").status()).isEqualTo(2);
    }

    @Test
    void aStrayWordPicksNoDevice() {
        String error = "00".repeat(52) + "00008914100009e8000045d2";
        assertThat(Cli.run("decode", "--hex", "nvme nvme0: dump error cqe\n" + error)
                        .out())
                .startsWith("Decoding as mlx5, the bundled");
        assertThat(Cli.run("decode", "--hex", "qpn 0xefa\n" + "00".repeat(56) + " 08000efa 002a7700")
                        .out())
                .doesNotContain("which the log names");
        assertThat(Cli.run(
                                "decode",
                                "--hex",
                                "nvme0: SEND for CQE 0xffff8817 failed with status local protection error (4)")
                        .out())
                .startsWith("Several devices fit")
                .contains("loc_prot_err");
        assertThat(Cli.run("decode", "--hex", "mlx5: got completion with error:\n" + error.substring(32))
                        .err())
                .contains("has 48 bytes");
    }

    @Test
    void aDeviceThatFitsNearlyIsNamedToo() {
        assertThat(Cli.run(
                                "decode",
                                "--hex",
                                "8002000100000000000b94a2f2bfec5b000000001224afa1aa4ebd0bd2328af3".repeat(2)
                                        + "8002001100000010000b94a220891d5e00000000749dbb9f5363a8ce42809284")
                        .out())
                .contains("errors of erdma too");
        assertThat(Cli.run("decode", "--hex", ("00".repeat(63) + "f0").repeat(2))
                        .out())
                .contains("mlx5", "not written");
    }
}
