package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.diff.report.Report;

class QueueDiffTest {
    private static final String DEVICE = """
            enum Op { WRITE = 1  SEND = 2  BIND = 3 }
            errors Fault { OK = 0 "fine" -> success  KEY = 1 "bad key" -> rem_access_err  else -> general_err }
            amend requests Send { bind(window: u16) }
            layout Head size 8 { w: le64 { [7:0] op: Op  [8] signaled  [9] fence  [10] solicited  [23:16] count  [47:32] index } }
            layout Remote size 16 { addr: le64  key: le32  reserved 4 }
            layout Window size 8 { id: le32  reserved 4 }
            layout Buffer size 16 { addr: le64  length: le32  key: le32 }
            layout Bell size 4 { b: le32 { [15:0] next  [31:24] qpn } }
            layout Done size 16 { w: le32 { [7:0] op: Op  [15:8] fault: Fault  [31] owner }  qpn: le32  index: le32  bytes: le32 }
            context Qp key qpn { qpn: u8  sig_all: bool  depth: 16..1024 }
            context Cq key cqn { cqn: u8  depth: 1..1024 }
            queue SendQueue of Qp takes Send {
              ring sq { depth = depth  slot_size = 32  max_span = 16 }
              record shadow: Bell
              register bell: Bell
              entry {
                ignore solicited
                match kind {
                  rdma_write | send -> {
                    require !data.inline
                    require data.sges.count <= 20
                    write Head {
                      op = kind == send ? SEND : WRITE  signaled = signaled || sig_all  fence = fence  solicited = false
                      count = data.sges.count  index = sq.index
                    }
                    if has(rkey) { write Remote { addr = remote_addr  key = rkey } }
                    for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }
                  }
                  bind -> {
                    write Head { op = BIND  signaled = signaled  fence = fence  solicited = false  count = 0  index = sq.index }
                    write Window { id = window }
                  }
                  else -> invalid
                }
              }
              publish { write shadow, bell { next = sq.next  qpn = qpn } }
            }
            queue CompletionQueue of Cq gives Wc {
              ring { depth = depth  slot_size = 16 }
              register arm_bell: Bell
              entry cqe: Done when cqe.owner == ring.phase(1) {
                ends SendQueue(cqe.qpn) through cqe.index
                wr_id = request.wr_id  qp_num = cqe.qpn  status = Fault(cqe.fault)  vendor_err = cqe.fault
                if status == success {
                  byte_len = cqe.bytes
                  match cqe.op { WRITE -> opcode = rdma_write  SEND -> opcode = send  else -> invalid }
                }
              }
              publish {}
              action arm(solicited: bool) { write arm_bell { next = ring.next  qpn = cqn } }
            }
            """;

    private static Report after(String... replacements) {
        return Diffs.ofDevice(DEVICE, Diffs.edit(DEVICE, replacements));
    }

    private static List<String> changes(String... replacements) {
        return Diffs.lines(after(replacements));
    }

    @Test
    void rearrangedTextIsNoChange() {
        assertThat(changes(
                        "addr = remote_addr  key = rkey",
                        "key = rkey  addr = remote_addr",
                        "signaled = signaled || sig_all",
                        "signaled = wanted",
                        "ignore solicited\n",
                        "ignore solicited  let wanted = !(!sig_all && !signaled)\n",
                        "data.sges.count <= 20",
                        "21 > data.sges.count",
                        "for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }",
                        "for b in data.sges { write Buffer { addr = b.addr  length = b.length  key = b.lkey } }",
                        "WRITE -> opcode = rdma_write  SEND -> opcode = send",
                        "SEND -> opcode = send  WRITE -> opcode = rdma_write"))
                .isEmpty();
    }

    @Test
    void renamesKeepTheWire() {
        assertThat(changes(
                        "sig_all",
                        "always",
                        "Buffer",
                        "Sge",
                        "bytes",
                        "size_done",
                        "shadow",
                        "mirror",
                        "SendQueue",
                        "Sq",
                        "window",
                        "mw",
                        "sq",
                        "posts"))
                .containsExactlyInAnyOrder(
                        "context-changed Qp.sig_all SOURCE",
                        "layout-renamed Buffer SOURCE",
                        "field-renamed Done.bytes SOURCE",
                        "region-changed SendQueue.shadow SOURCE",
                        "ring-changed SendQueue.sq SOURCE",
                        "queue-renamed SendQueue SOURCE");
        assertThat(changes("bind", "attach")).containsExactly("request-renamed SendQueue.bind SOURCE");
    }

    @Test
    void whatALayoutAnEnumOrAnErrorTableExplainsIsReportedOnlyThere() {
        Report moved = after("[23:16] count", "[31:24] count");
        assertThat(Diffs.lines(moved)).containsExactly("field-moved Head.w.count WIRE");
        assertThat(moved.changes().getFirst().affects()).containsExactly("SendQueue");
        assertThat(changes("[15:8] fault", "[23:16] fault")).containsExactly("field-moved Done.w.fault WIRE");
        assertThat(changes("SEND = 2", "SEND = 9")).containsExactly("code-renumbered Op.SEND WIRE");
        assertThat(changes("KEY = 1", "KEY = 7")).containsExactly("code-renumbered Fault.KEY WIRE");
        assertThat(changes("rem_access_err", "loc_prot_err")).containsExactly("status-changed Fault.KEY WIRE");
        assertThat(changes("else -> general_err", "LEN = 2 \"long\" -> loc_len_err  else -> general_err"))
                .containsExactly("code-added Fault.LEN");
    }

    @Test
    void findsAnotherValueInAField() {
        Report report = after("signaled || sig_all", "signaled");
        assertThat(Diffs.lines(report)).containsExactly("queue-write-changed SendQueue.entry.Head.w.signaled WIRE");
        assertThat(report.changes().getFirst().message())
                .contains("was signaled || sig_all, is signaled", "send, rdma_write");
        assertThat(changes("next = sq.next", "next = sq.index"))
                .containsExactly("queue-write-changed SendQueue.publish.Bell.b.next WIRE");
        assertThat(changes("qpn = cqn", "qpn = 0"))
                .containsExactly("queue-write-changed CompletionQueue.arm.Bell.b.qpn WIRE");
    }

    @Test
    void findsADifferenceThatOnlyOneInputShows() {
        String needle = "rkey == 0x12345678 && remote_addr[47:32] + 1 == 0xbeef && data.sges.count == 17 ? 0 : rkey";
        Report report = after("key = rkey", "key = " + needle);
        assertThat(Diffs.lines(report)).containsExactly("queue-write-changed SendQueue.entry.Remote.key WIRE");
        assertThat(report.changes().getFirst().sentence()).contains("rkey = 0x12345678", "data.sges.count = 17");
    }

    @Test
    void tellsATighterLimitFromALooserOne() {
        assertThat(changes("<= 20", "<= 19")).containsExactly("queue-restricted SendQueue.entry WIRE");
        assertThat(changes("<= 20", "<= 21")).containsExactly("queue-extended SendQueue.entry");
        assertThat(changes("16..1024 }", "16..1024  require depth <= 512 }"))
                .containsExactly("queue-restricted Qp WIRE");
        assertThat(changes("16..1024", "16..512")).containsExactly("context-changed Qp.depth WIRE");
        assertThat(changes("16..1024", "16..2048")).containsExactly("context-changed Qp.depth");
        assertThat(changes("window: u16", "window: u8"))
                .containsExactly("signature-changed SendQueue.bind.window WIRE");
    }

    @Test
    void comparesWhatIsAppendedByItsBytes() {
        assertThat(changes("write Window { id = window }", "write Window { id = window }  write Window { id = 1 }"))
                .containsExactly("queue-write-changed SendQueue.entry WIRE");
        assertThat(changes("write Window { id = window }", "write Window { id = window }  write Window { id = 0 }"))
                .isEmpty();
        assertThat(changes("write Window { id = window }", "write Remote { addr = window  key = 0 }"))
                .isEmpty();
        assertThat(changes("write Window { id = window }", "write Window { id = window }  leave rest"))
                .containsExactly("queue-write-changed SendQueue.entry WIRE");
    }

    @Test
    void aNewFieldBreaksOnlyIfOldRequestsSetIt() {
        String[] field = {"id: le32  reserved 4", "id: le32  extra: le32"};
        assertThat(changes(field[0], field[1], "id = window", "id = window  extra = 0"))
                .containsExactly("field-added Window.extra SOURCE");
        assertThat(changes(field[0], field[1], "id = window", "id = window  extra = qpn"))
                .containsExactly(
                        "field-added Window.extra SOURCE", "queue-write-changed SendQueue.entry.Window.extra WIRE");
        assertThat(changes(
                        field[0],
                        field[1],
                        "id = window",
                        "id = window  extra = hint",
                        "window: u16",
                        "window: u16, hint: u8"))
                .containsExactly("field-added Window.extra SOURCE", "signature-changed SendQueue.bind SOURCE");
    }

    @Test
    void aWiderCounterWrapsLater() {
        assertThat(changes("[47:32] index", "[51:32] index"))
                .containsExactly("field-widened Head.w.index", "queue-write-changed SendQueue.entry.Head.w.index WIRE");
    }

    @Test
    void findsALimitOnTheTotalThatNoSingleBufferReaches() {
        String before = Diffs.edit(
                DEVICE,
                "length = s.length",
                "length = checked(s.length * 2)",
                "require !data.inline",
                "require !data.inline  require data.length <= 0xffffffff");
        assertThat(Diffs.lines(Diffs.ofDevice(before, Diffs.edit(before, "<= 0xffffffff", "< 0xffffffff"))))
                .containsExactly("queue-restricted SendQueue.entry WIRE");
    }

    @Test
    void theOrderOfStoresMatters() {
        assertThat(changes("shadow, bell", "bell, shadow"))
                .containsExactly("queue-write-changed SendQueue.publish WIRE");
    }

    @Test
    void findsRequestsAddedAndRemoved() {
        String fewer = Diffs.edit(DEVICE, "rdma_write | send ->", "send ->");
        assertThat(Diffs.lines(Diffs.ofDevice(DEVICE, fewer)))
                .containsExactly("request-removed SendQueue.rdma_write WIRE");
        assertThat(Diffs.lines(Diffs.ofDevice(fewer, DEVICE))).containsExactly("request-added SendQueue.rdma_write");
    }

    @Test
    void findsChangesToRings() {
        assertThat(changes("slot_size = 16", "slot_size = 32"))
                .containsExactly("ring-changed CompletionQueue.ring.slot_size WIRE");
    }

    @Test
    void findsChangesToWhatACompletionMeans() {
        assertThat(changes("phase(1) {", "phase(0) {", "publish {}", "publish {}  blank { owner = 1 }"))
                .containsExactly(
                        "queue-read-changed CompletionQueue.entry.when WIRE",
                        "queue-write-changed CompletionQueue.blank.Done.w.owner WIRE");
        assertThat(changes("SEND -> opcode = send", "SEND -> opcode = rdma_read"))
                .containsExactly("queue-read-changed CompletionQueue.entry.opcode WIRE");
        assertThat(changes("through cqe.index", "through cqe.index / 2"))
                .containsExactly("queue-read-changed CompletionQueue.entry.ends.position WIRE");
        assertThat(changes("  SEND -> opcode = send", ""))
                .containsExactly("queue-restricted CompletionQueue.entry WIRE");
        assertThat(changes("opcode = send", "opcode = send  BIND -> opcode = local_inv"))
                .containsExactly("queue-extended CompletionQueue.entry");
    }
}
