package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays what no provider can record: the operands, kinds and members that a device adds to verbs. */
class ReplayAdditionsTest {
    private static final String DESCRIPTION = """
            device open {
              enum Lane { NEAR = 0  FAR = 2 }
              amend requests Send(priority: u3 = 5, lane: Lane) {
                send_with_header
                probe(to: Destination, note: Bytes)
              }
              amend result Wc { optional hops: u8 }

              enum Op { SEND = 1  HEADED = 2  PROBE = 3 }
              map Code(kind: Send) -> Op { send -> SEND  send_with_header -> HEADED  probe -> PROBE  else -> invalid }

              layout Header size 8 { op: u8 as Op  priority: u8  lane: u8 as Lane  signaled: u8  count: le32 }
              layout Peer size 16 { port: le64  qpn: le32  qkey: le32 }
              layout AddressHandle size 8 { port: le64 }
              layout Buffer size 16 { addr: le64  length: le32  key: le32 }
              layout Doorbell size 4 { head: le32 }
              layout Cqe size 8 { w: le32 { [0] owner  [31:8] qpn }  index: le16  hops: u8  reserved 1 }

              context Qp key qpn { qpn: u24 }
              context Cq key cqn { cqn: u24 }

              queue SendQueue of Qp takes Send {
                ring sq { depth = 8  slot_size = 64 }
                register db: Doorbell
                entry {
                  require !solicited && !fence
                  if has(data) { require !data.inline && data.sges.count <= 1 }
                  if has(header) { require header.bytes.count <= 8 }
                  if has(note) { require note.bytes.count <= 8 }
                  write Header {
                    op = Code(kind)  priority = priority  lane = lane  signaled = signaled ? 1 : 0
                    count = (header.bytes.count ?? 0) + (note.bytes.count ?? 0)
                  }
                  if has(to) {
                    let ah = AddressHandle(to.handle)
                    write Peer { port = ah.port  qpn = to.qpn  qkey = to.qkey }
                    if has(note) { copy note.bytes }
                  } else {
                    if has(header) { copy header.bytes align 8 }
                    for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }
                  }
                }
                publish { write db { head = sq.next } }
              }

              queue CompletionQueue of Cq gives Wc {
                ring { depth = 8  slot_size = 8 }
                record polled: Doorbell
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  ends SendQueue(cqe.qpn) through cqe.index
                  wr_id = request.wr_id  qp_num = cqe.qpn  status = success  vendor_err = 0
                  opcode = send  byte_len = 0  hops = cqe.hops
                }
                publish { write polled { head = ring.next } }
              }
            }
            """;

    private static final String TRACE = """
            {"format": 1, "device": "open",
             "regions": {"qp0.sq": 512, "qp0.db": 4, "cq0.ring": 64, "cq0.polled": 4, "mem0": 64},
             "buffers": {"mem0": {"addr": 4096, "lkey": 9}},
             "ahs": {"ah0": {"handle": "a1a2a3"}},
             "cqs": {"cq0": {"cqn": 7}},
             "qps": {"qp0": {"qpn": 17, "type": "rc", "send_cq": "cq0", "recv_cq": "cq0"}},
             "steps": [
              {"do": "post_send", "qp": "qp0", "wrs": [
                {"wr_id": 1, "opcode": "send", "priority": 3, "lane": "FAR"},
                {"wr_id": 2, "opcode": "send_with_header", "header": "b1b2b3", "sges": [{"addr": 1, "length": 2, "lkey": 3}]},
                {"wr_id": 3, "opcode": "probe", "flags": ["signaled"], "priority": 7, "note": "c1c2",
                 "ah": "ah0", "remote_qpn": 4, "remote_qkey": 5}],
               "expect": {"posted": 3, "error": null, "memory": [
                {"region": "qp0.sq", "offset": 0, "hex": "0103020000000000"},
                {"region": "qp0.sq", "offset": 64, "hex": "0205000003000000b1b2b3000000000001000000000000000200000003000000"},
                {"region": "qp0.sq", "offset": 128, "hex": "0307000102000000a1a2a300000000000400000005000000c1c2"},
                {"region": "qp0.db", "offset": 0, "hex": "03000000"}]}},
              {"do": "device_write", "region": "cq0.ring", "offset": 0, "hex": "0111000002000600"},
              {"do": "poll_cq", "cq": "cq0", "max": 4, "expect": {"wcs": [{"wr_id": 3, "hops": 6}]}}]}
            """;

    @TempDir
    Path folder;

    private int files;

    @Test
    void addedOperandsAndMembersGoByNameInBothForms() throws IOException {
        Path description = write("open.wqe", DESCRIPTION);
        Path trace = write("good.json", TRACE);
        Path wrong = write("wrong.json", TRACE.replace("\"hops\": 6", "\"hops\": 7"));

        for (String form : List.of("list", "builder")) {
            var run = Cli.run("replay", description, trace, wrong, "--check", "--form", form);

            assertThat(run.out().lines())
                    .as(run.err())
                    .containsExactly(
                            trace + ": ok, 3 steps", wrong + ": steps[2] (poll_cq cq0): wcs[0].hops is 6, expected 7");
        }
    }

    @Test
    void aWrongAddressBufferQueueOrOperandIsNamed() throws IOException {
        String[][] cases = {
            {"\"ah\": \"ah0\"", "\"ah\": \"ah1\"", "steps[0].wrs[2].ah is \"ah1\"; expected one of ah0"},
            {"a1a2a3\"", "00".repeat(65) + "\"", "; expected at most 64 bytes"},
            {"\"remote_qpn\": 4", "\"remote_qpn\": 16777216", "remote_qpn is 16777216; expected a number from 0"},
            {"\"FAR\"", "\"far\"", "steps[0].wrs[0].lane is \"far\"; expected one of FAR, NEAR"},
            {"\"priority\": 3", "\"priority\": 8", "steps[0].wrs[0].priority is 8; expected a number from 0 to 7"},
            {"\"header\"", "\"head\"", "steps[0].wrs[1] lacks \"header\""},
            {"\"mem0\": 64", "\"mem1\": 64", "buffers.mem0 has no region of its name"},
            {"\"cqs\"", "\"srqs\": {\"srq0\": {}}, \"cqs\"", "srqs.srq0 cannot be created: open describes no shared"},
            {"\"type\": \"rc\"", "\"srq\": \"srq0\"", "qps.qp0.srq is \"srq0\", but there are none to choose from"}
        };
        List<Object> arguments = new ArrayList<>(List.of("replay", write("open.wqe", DESCRIPTION)));
        for (String[] each : cases) {
            arguments.add(write("trace.json", TRACE.replace(each[0], each[1])));
        }

        var run = Cli.run(arguments.toArray());

        assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
        List<String> errors = run.err().lines().toList();
        assertThat(errors).hasSameSizeAs(cases);
        for (int i = 0; i < cases.length; i++) {
            assertThat(errors.get(i))
                    .startsWith(arguments.get(2 + i).toString())
                    .contains(cases[i][2]);
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(files++ + name), text);
    }
}
