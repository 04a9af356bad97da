package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run compiles a device, so each test passes many traces to one run. */
class ReplayCommandTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final String ERDMA = ROOT.resolve("examples/devices/erdma").toString();

    @TempDir
    Path folder;

    private int files;

    @Test
    void theManualsTracePassesAndOneWrongBitFailsIt() throws IOException {
        String good = write(manualsTrace());
        String wrong = write(manualsTrace().replace("\"length\": 64", "\"length\": 65"));
        String unchecked =
                write(manualsTrace().replace("\"expect\"", "\"note\"").replace("sig_all", "sigall"));

        var run = Cli.run("replay", ERDMA, good, wrong, unchecked, "--check", "--form", "builder");

        assertThat(run.status()).isEqualTo(ExitStatus.ERRORS);
        assertThat(run.out())
                .startsWith(good + ": ok, 2 steps")
                .contains(wrong + ": steps[0] (post_recv qp0): qp0.rq[24] (byte 24 of the entry at 0) is 0x41");
        assertThat(run.err())
                .isEqualToIgnoringNewLines(
                        unchecked + ": warning: qps.qp0 has the key 'sigall', which is ignored; did you mean 'sig_all'?"
                                + unchecked + ": warning: no step has an \"expect\", so nothing was compared");
    }

    @Test
    void aTraceMayLeaveOutOperandsThatWereAddedLater() throws IOException {
        String grown = Files.readString(Path.of(ERDMA, "erdma.wqe"))
                .replace("pages: u64[])", "pages: u64[], n: 1..8 = 4 since 2, more: u64[] since 2, b: bool since 3)")
                .replace("require pages.count >= 1", "require pages.count >= 1 && n == 4 && more.count == 0 && !b");
        assertThat(grown).contains("since 3", "n == 4");
        Path description = Files.writeString(folder.resolve("erdma.wqe"), grown);

        var run = Cli.run("replay", description, Path.of(ERDMA, "traces/kernel-requests.json"), "--check");

        assertThat(run.status()).as(run.out() + run.err()).isEqualTo(ExitStatus.OK);
    }

    @Test
    void aTraceThatCannotBeRunIsNamedWithItsStepAndTheOthersStillRun() throws IOException {
        String[][] cases = {
            {"\"erdma\"", "\"other\"", ": error: the trace is for the device other, but PATH has only erdma"},
            {
                "\"qp0.rq\": 512",
                "\"qp0.rq\": 511",
                ": error: regions gives \"qp0.rq\" 511 bytes; the description needs 512"
            },
            {"\"cq0.db\"", "\"cq0.bell\"", ": error: regions lacks \"cq0.db\""},
            {"\"qp0.rq\": 512", "\"qp0.rq\": 2000000000", ": error: regions add up to more than 512 MiB"},
            {"\"sq_depth\": 64", "\"sq_depth\": 48", ": error: qps.qp0 cannot be created: "},
            {"\"rc\"", "\"ud\"", ": error: qps.qp0.type is \"ud\"; expected one of rc"},
            {"\"send_cq\": \"cq0\"", "\"send_cq\": \"cq1\"", ": error: qps.qp0.send_cq is \"cq1\"; expected one of cq0"
            },
            {
                "\"length\": 64",
                "\"length\": -1",
                ":8: error: steps[0].wrs[0].sges[0].length is -1; expected a number from 0"
            },
            {"post_recv", "post_send", ":8: error: steps[0].wrs[0] lacks \"opcode\""},
            {"poll_cq", "poll", ":13: error: steps[1].do is \"poll\"; expected one of arm_cq, "},
            {
                "\"poll_cq\"",
                "\"decode\", \"layout\": \"Cqe\", \"hex\": \"00\"",
                ":13: error: steps[1].hex has 1 bytes, but Cqe has 32"
            },
            {
                "\"poll_cq\"",
                "\"encode\", \"layout\": \"Sge\", \"fields\": {\"kee\": 1}",
                ":13: error: steps[1].fields.kee cannot be set: "
            },
            {
                "\"poll_cq\"",
                "\"device_write\", \"region\": \"cq0.db\", \"offset\": 8, \"hex\": \"00\"",
                ":13: error: steps[1] writes 1 bytes at 8, but cq0.db has 8"
            },
            {"\"max\": 4,", "\"max\": 4", ":13: error: not valid JSON: "}
        };
        List<String> arguments = new ArrayList<>(List.of("replay", ERDMA));
        for (String[] each : cases) {
            arguments.add(write(manualsTrace().replace(each[0], each[1])));
        }
        arguments.addAll(List.of("missing.json", write(manualsTrace())));

        var run = Cli.run(arguments.toArray());

        assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
        List<String> errors = run.err().lines().toList();
        assertThat(errors).hasSize(cases.length + 1).endsWith("missing.json: error: no such file");
        for (int i = 0; i < cases.length; i++) {
            assertThat(errors.get(i)).startsWith(arguments.get(2 + i) + cases[i][2]);
        }
        assertThat(run.out().lines())
                .singleElement()
                .asString()
                .startsWith("{\"steps\":[{\"posted\":1,\"error\":null,");
    }

    @Test
    void layoutsAreEncodedAndDecodedByTheirDescriptionsNames() throws IOException {
        Path description = Files.writeString(folder.resolve("odd names.wqe"), """
                device odd_names {
                  layout class { int: le16 { [7:0] new signed }  tag: u8[2]  wide: be64 }
                }
                """);
        String fields = "{\"int.new\":-2,\"tag[0]\":0,\"tag[1]\":7,\"wide\":\"0xfedcba9876543210\"}";
        String trace = write("""
                {"format": 1, "device": "odd-names", "steps": [
                  {"do": "encode", "layout": "class", "fields": %s},
                  {"do": "decode", "layout": "class", "hex": "FE000007FEDCBA9876543210"}]}
                """.formatted(fields));

        var run = Cli.run("replay", description.toString(), trace);

        assertThat(run.err()).isEmpty();
        assertThat(run.out().lines())
                .containsExactly("{\"steps\":[{\"hex\":\"fe000007fedcba9876543210\"},{\"fields\":" + fields + "}]}");
    }

    @Test
    void withoutACompilerItGivesAdvice() throws IOException, InterruptedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Process process = new ProcessBuilder(
                        java.toString(),
                        "--limit-modules=java.se",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "replay",
                        ERDMA,
                        "trace.json")
                .redirectErrorStream(true)
                .start();

        assertThat(process.inputReader().lines()).singleElement().asString().contains("needs a JDK 25", "JAVA_HOME");
        assertThat(process.waitFor()).isEqualTo(ExitStatus.USAGE);
    }

    private static String manualsTrace() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/traces.md"));
        int start = page.indexOf("```json\n") + "```json\n".length();
        return page.substring(start, page.indexOf("```", start));
    }

    private String write(String trace) throws IOException {
        return Files.writeString(folder.resolve("trace " + files++ + ".json"), trace)
                .toString();
    }
}
