package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sanitizers, other processors and the kernel are left to examples/c-traces/run. */
class ReplayThroughCTest {
    private static final Path DEVICES = Path.of(System.getProperty("ringsmith.root"), "examples", "devices");
    private static final String STRICT = "-O0 -Wall -Wextra -Werror";

    private static final String SMALL = """
            device small {
              layout Part size 4 { w: be32 { [7:0] level signed  [8] on  [31:16] mark = 7 } }
              layout Whole size 19 { parts: Part[2]  tag: u8[3]  wide: be64 }
              layout Request size 16 { w: le32 { [3:0] opcode  [4] signaled }  tag: le32  addr: le64 }
              layout Bell size 8 { head: le64 }
              layout Cqe size 8 { w: le32 { [0] owner  [3:1] code  [31:8] qpn }  extra: le32 }

              amend requests Send { mark(tag: u32 = 5 since 2) }
              context Qp key qpn { qpn: u24  depth: 2..64 = 2 }
              context Cq key cqn { cqn: u24 }

              queue SendQueue of Qp takes Send {
                ring sq { depth = depth  slot_size = 16 }
                register db: Bell
                entry {
                  ignore fence, solicited
                  match kind {
                    mark -> write Request { opcode = 1  signaled = signaled  tag = tag  addr = 0 }
                    local_inv -> write Request { opcode = 2  signaled = signaled  tag = invalidate_rkey  addr = 0 }
                    else -> invalid
                  }
                }
                publish { write db { head = sq.next } }
              }

              queue CompletionQueue of Cq gives Wc {
                ring { depth = 4  slot_size = 8 }
                record done: Bell
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  require cqe.code == 0
                  ends SendQueue(cqe.qpn) oldest
                  wr_id = request.wr_id  qp_num = cqe.qpn  status = success  vendor_err = 0
                  opcode = local_inv  byte_len = 0  timestamp = cqe.extra
                }
                publish { write done { head = ring.next } }
              }
            }
            """;

    private static final String TRACE = """
            {"format": 1, "device": "small", "regions": {"q.sq": 32, "q.db": 8, "c.ring": 32, "c.done": 8},
             "cqs": {"c": {"cqn": 1}}, "qps": {"q": {"qpn": 9, "send_cq": "c", "recv_cq": "c"}}, "steps": [
              {"do": "encode", "layout": "Whole", "fields": {"parts[1].w.level": -2, "tag[2]": 9, "wide": "0xfedcba9876543210"}},
              {"do": "decode", "layout": "Whole", "hex": "000701ff0007008001020380000000000000ff"},
              {"do": "post_send", "qp": "q", "wrs": [{"wr_id": 1, "opcode": "local_inv", "invalidate_rkey": 3}]},
              {"do": "post_send", "qp": "q", "wrs": [{"wr_id": 2, "opcode": "mark"}, {"wr_id": 3, "opcode": "mark"}]},
              {"do": "post_send", "qp": "q", "wrs": [{"wr_id": 4, "opcode": "tso"}]},
              {"do": "post_recv", "qp": "q", "wrs": [{"wr_id": 5}]},
              {"do": "device_write", "region": "c.ring", "offset": 0, "hex": "010900002a000000"},
              {"do": "poll_cq", "cq": "c", "max": 4, "expect": {"wcs": [{"wr_id": 1, "timestamp": 42}]}}]}
            """;

    private static final String RECEIVING = """
            layout Buffer size 16 { addr: le64  length: le32  key: le32 }
            layout Arrival size 16 { w: le32 { [0] owner  [31:8] qpn }  length: le32  reserved 8 }

            queue RecvQueue of Qp takes Recv {
              ring rq { depth = depth  slot_size = 16 }
              register rq_db: Bell
              entry {
                require data.sges.count == 1
                for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }
              }
              publish { write rq_db { head = rq.next } }
            }

            queue Arrivals of Cq gives Wc {
              ring { depth = 4  slot_size = 16 }
              record taken: Bell
              entry cqe: Arrival when cqe.owner == ring.phase(1) {
                ends RecvQueue(cqe.qpn) oldest
                wr_id = request.wr_id  qp_num = cqe.qpn  status = success  vendor_err = 0
                opcode = recv  byte_len = cqe.length
              }
              publish { write taken { head = ring.next } }
            }
            """;
    private static final String RECEIVING_TRACE = """
            {"format": 1, "device": "small",
             "regions": {"q.sq": 32, "q.db": 8, "q.rq": 32, "q.rq_db": 8, "c.ring": 32, "c.done": 8, "r.ring": 64, "r.taken": 8},
             "cqs": {"c": {"cqn": 1}, "r": {"cqn": 2}}, "qps": {"q": {"qpn": 9, "send_cq": "c", "recv_cq": "r"}}, "steps": [
              {"do": "post_send", "qp": "q", "wrs": [{"wr_id": 1, "opcode": "local_inv"}], "expect": {"posted": SENT}},
              {"do": "post_recv", "qp": "q", "wrs": [{"wr_id": 5, "sges": [{"addr": 1, "length": 64, "lkey": 3}]}],
               "expect": {"memory": [{"region": "q.rq", "offset": 0, "hex": "01000000000000004000000003000000"},
                                     {"region": "q.rq_db", "offset": 0, "hex": "01"}]}},
              {"do": "device_write", "region": "r.ring", "offset": 0, "hex": "010900002a000000"},
              {"do": "poll_cq", "cq": "r", "max": 4, "expect": {"wcs": [{"wr_id": 5, "qp_num": 9, "byte_len": 42}],
                                                              "memory": [{"region": "r.taken", "offset": 0, "hex": "01"}]}}]}
            """;

    @TempDir
    Path folder;

    private int files;

    @BeforeAll
    static void needsACompiler() {
        boolean found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(each -> Files.isExecutable(Path.of(each, "gcc")));
        assumeTrue(found, "needs gcc: apt-get install gcc");
    }

    @Test
    void everyStoredTracePasses() throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("--check"));
        List<Path> traces = new ArrayList<>();
        // No walk, which would meet the files that another module's build is deleting.
        for (File device : DEVICES.toFile().listFiles(folder -> new File(folder, "traces").isDirectory())) {
            try (Stream<Path> files = Files.list(device.toPath().resolve("traces"))) {
                files.forEach(traces::add);
            }
        }
        arguments.addAll(traces);

        var run = inC(DEVICES, arguments.toArray());

        assertThat(run.status()).as(run.out() + run.err()).isEqualTo(ExitStatus.OK);
        assertThat(run.out().lines()).isNotEmpty().hasSameSizeAs(traces).allMatch(line -> line.contains(": ok, "));
    }

    @Test
    void givesTheResultsOfJavaAndNamesTheSameFaultsInATrace() throws IOException {
        String[][] faults = {
            {"\"q.sq\": 32", "\"q.sq\": 31", ": error: regions gives \"q.sq\" 31 bytes; the description needs 32"},
            {"\"q.db\"", "\"q.bell\"", ": error: regions lacks \"q.db\""},
            {"\"qpn\": 9", "\"qpn\": 9, \"depth\": 128", ": error: qps.q cannot be created: depth must be in 2..64"},
            {"\"qpn\": 9,", "", ": error: qps.q cannot be created: qpn is not set"},
            {"\"tag[2]\": 9", "\"tag[3]\": 9", ":3: error: steps[0].fields.tag[3] cannot be set: "},
            {"\"tag[2]\": 9", "\"tag[2]\": 4294967297", ":3: error: steps[0].fields.tag[2] cannot be set: "},
            {"\"tag[2]\": 9", "\"parts[0].w.on\": 2", ":3: error: steps[0].fields.parts[0].w.on cannot be set: "},
            {"\"offset\": 0", "\"offset\": 25", ":9: error: steps[6] writes 8 bytes at 25, but c.ring has 32"},
            {"\"poll_cq\"", "\"arm_cq\", \"solicited\": true", ":10: error: steps[7] arms a completion queue whose"}
        };
        List<Path> traces = new ArrayList<>();
        for (String[] fault : faults) {
            traces.add(write(TRACE.replace(fault[0], fault[1])));
        }
        traces.add(write(TRACE));

        var run = inC(small(), traces.toArray());

        assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
        List<String> errors = run.err().lines().toList();
        assertThat(errors).hasSameSizeAs(faults);
        for (int i = 0; i < faults.length; i++) {
            assertThat(errors.get(i)).startsWith(traces.get(i) + faults[i][2]);
        }
        assertThat(run.out())
                .contains("ENOMEM", "EOPNOTSUPP", "\"parts[1].w.level\":-128")
                .isEqualTo(Cli.run("replay", small(), traces.getLast()).out());
    }

    @Test
    void aDeviceThatOnlyReceivesReplays() throws IOException {
        String sending = SMALL.substring(SMALL.indexOf("amend requests"), SMALL.indexOf("context Qp"));
        String description = SMALL.replace(sending, "").replaceAll("(?s)queue SendQueue.*", RECEIVING + "}");
        String trace = RECEIVING_TRACE
                .replace("\"send_cq\": \"c\", ", "")
                .replace("\"c\": {\"cqn\": 1}, ", "")
                .replace("SENT", "0");

        assertPassesInJavaAndC(description, trace);
    }

    @Test
    void soDoesOneWithTwoKindsOfCompletionQueue() throws IOException {
        String description = SMALL.substring(0, SMALL.lastIndexOf('}')) + RECEIVING + "}";
        String trace = RECEIVING_TRACE.replace("SENT", "1");

        Path file = assertPassesInJavaAndC(description, trace);

        Path oneCq = write(trace.replace("\"send_cq\": \"c\"", "\"send_cq\": \"r\""));
        assertThat(List.of(inC(file, oneCq), Cli.run("replay", file, oneCq)))
                .allSatisfy(run -> assertThat(run.err()).contains("qps.q.send_cq is also a recv_cq"));
    }

    private Path assertPassesInJavaAndC(String description, String trace) throws IOException {
        Path file = Files.writeString(folder.resolve("small.wqe"), description);
        Path written = write(trace);
        assertThat(List.of(inC(file, written, "--check"), Cli.run("replay", file, written, "--check")))
                .allSatisfy(run -> assertThat(run.out() + run.err()).contains(written + ": ok, 4 steps"));
        return file;
    }

    @Test
    void theAdaptersAreComparedInAllThatVerbsCanTell() throws IOException {
        assumeTrue(
                Files.exists(Path.of("/usr/include/infiniband/verbs.h")),
                "needs verbs.h: apt-get install libibverbs-dev");
        Path otherTime = write(TRACE.replace("42", "43"));
        Path otherId = write(TRACE.replace("\"wr_id\": 1, \"timestamp", "\"wr_id\": 2, \"timestamp"));

        var run = inC(small(), otherTime, otherId, "--check", "--form", "verbs");

        assertThat(run.status()).isEqualTo(ExitStatus.ERRORS);
        assertThat(run.out().lines())
                .containsExactly(
                        otherTime + ": ok, 8 steps", otherId + ": steps[7] (poll_cq c): wcs[0].wr_id is 1, expected 2");
    }

    @Test
    void aCrashFailsItsOwnTraceAtItsStep() throws IOException {
        Path rings = write(TRACE);
        Path quiet = write(TRACE.replace("local_inv", "tso")
                .replace("mark", "tso")
                .replace("{\"wr_id\": 1, \"timestamp\": 42}", ""));

        var run = inC(small(), rings, quiet, "--check", "--cflags", "'-DRINGSMITH_WRITE64(at,value)=__builtin_trap()'");

        assertThat(run.status()).isEqualTo(ExitStatus.ERRORS);
        assertThat(run.err()).startsWith(rings + ": steps[2]: the C stopped, with status ");
        assertThat(run.out().lines()).containsExactly(quiet + ": ok, 8 steps");
    }

    @Test
    void toolsThatCannotWorkAreExplained() throws IOException {
        Path trace = write(TRACE);
        Map<String, List<Object>> cases = Map.of(
                "the C cannot be built", List.of("--target", "c", "--cc", "false"),
                "is not empty", List.of("--target", "c", "--work-dir", folder),
                "--kernel-build", List.of("--target", "c-kernel"),
                "need --target c", List.of("--form", "verbs"),
                "name java, c or c-kernel", List.of("--target", "html"));
        Path description = small();

        cases.forEach((advice, options) -> {
            var run = Cli.run(Stream.concat(Stream.of("replay", description, trace), options.stream())
                    .toArray());
            assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
            assertThat(run.err()).contains(advice);
        });
    }

    private static Cli inC(Path description, Object... more) {
        List<Object> arguments = new ArrayList<>(List.of("replay", description, "--target", "c", "--cc", "gcc"));
        arguments.addAll(List.of(more));
        if (!arguments.contains("--cflags")) {
            arguments.addAll(List.of("--cflags", STRICT));
        }
        return Cli.run(arguments.toArray());
    }

    private Path small() throws IOException {
        return Files.writeString(folder.resolve("small.wqe"), SMALL);
    }

    private Path write(String trace) throws IOException {
        return Files.writeString(folder.resolve("trace " + files++ + ".json"), trace);
    }
}
