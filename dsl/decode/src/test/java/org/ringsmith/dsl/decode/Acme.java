package org.ringsmith.dsl.decode;

import static org.assertj.core.api.Assertions.assertThat;

import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;

/** A made-up device with 32-byte completions. */
final class Acme {
    private static final String TEXT = """
            device acme {
              enum Kind { DONE = 1  FAILED = 2  EMPTY = 15 }
              enum Op { SEND = 0x0a  WRITE = 0x08 }
              flags Mode { FAST = 1  SAFE = 2 }
              errors Fault {
                FLUSHED = 0x05 "flushed"    -> wr_flush_err
                NO_KEY  = 0x13 "unknown key" -> rem_access_err
                LATE    = 0x15 "timed out"  -> retry_exc_err
                else -> general_err
              }
              layout Cqe size 32 {
                ctrl: be32 { [0] owner  [7:4] kind: Kind  [15:8] op: Op  [31:16] index }
                qp:   be32 { [23:0] qpn }
                union { length: be32  fault: be32 { [7:0] code: Fault } }
                reserved 4
                cookie: be64
                note:   u8[8]
              }
              layout Tagged size 8 {
                head: u8 { [3:0] op: Op  [7:6] mode: Mode }
                union by head.op { SEND -> imm: u8  else -> rkey: u8 }
                union { a: u8  b: u8 }
                delta: u8 signed scale 4
                magic: u8 = 0x7e
                low: u8
                high: u8
                split size = high, low
                status: u8 as Fault
              }
              context Cq key cqn { cqn: u24  depth: 1..1024 }
              queue CompletionQueue of Cq gives Wc {
                ring { depth = depth  slot_size = 32 }
                blank { kind = EMPTY }
                entry cqe: Cqe when cqe.kind != EMPTY && cqe.owner == ring.phase(0) {
                  wr_id  = cqe.cookie
                  qp_num = cqe.qpn
                  vendor_err = 0
                  match cqe.kind {
                    FAILED -> status = Fault(cqe.code)
                    DONE   -> { status = success  opcode = send  byte_len = cqe.length }
                    else   -> invalid
                  }
                }
                publish {}
              }
            }
            """;

    static final Device BIG_ENDIAN = device(TEXT);
    static final Device LITTLE_ENDIAN = device(TEXT.replaceAll("\\bbe(?=\\d)", "le"));
    static final Device WIDE_SLOTS = device(TEXT.replace("slot_size = 32", "slot_size = 64"));

    static final Device BIASED_BLANK = device(TEXT.replace("cookie: be64", "cookie: be32  spare: be32 bias 1")
            .replace("blank { kind = EMPTY }", "blank { owner = 1  spare = 1 }")
            .replace("cqe.kind != EMPTY && ", ""));

    /** Its entry ends its slot, and may bring data. */
    static final Device DATA_INSIDE = device(TEXT.replace("depth: 1..1024 }", """
        depth: 1..1024  size: 32..64 = 32  wide: bool = false }
        context Qp key qpn { qpn: u24 }
        queue Receives of Qp takes Recv {
          ring rq { depth = 8  slot_size = 16  kept_sges = 1 }
          entry { ignore wr_id, data }
          publish {}
        }""")
            .replace("slot_size = 32", "slot_size = size  entry_offset = size - 32")
            .replace("wr_id  = cqe.cookie", "ends Receives(cqe.qpn) oldest  wr_id = cqe.cookie")
            .replace("byte_len = cqe.length }", """
        byte_len = cqe.length
          if cqe.index == 1 { copy ring.bytes.skip(size - 32).skip(24).take(byte_len) to request.data }
          else if wide { copy rq.bytes.take(byte_len) to request.data }
        }"""));

    private Acme() {}

    private static Device device(String text) {
        Analysis analysis = Descriptions.ofText(text);
        assertThat(analysis.findings()).isEmpty();
        return analysis.devices().getFirst();
    }

    /** A failed big-endian entry, in hex. */
    static String failed(int index, int code, int owner) {
        return "%04x0a2%d00002abe%08x00000000".formatted(index, owner, code) + "00".repeat(16);
    }
}
