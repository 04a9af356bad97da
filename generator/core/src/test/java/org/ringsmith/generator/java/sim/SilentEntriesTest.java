package org.ringsmith.generator.java.sim;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

/** A card whose entries stand for many sends, name a QP by a handle, and do not say which request has failed. */
class SilentEntriesTest {
    private static final String DEVICE = """
            package p
            device acme {
              errors Code { OK = 0 "fine" -> success  FLUSHED = 1 "flushed" -> wr_flush_err  else -> general_err }
              layout Wqe size 16 { addr: le64  lkey: le32  w: le32 { [30:0] length  [31] signaled } }
              layout Cqe size 16 { handle: le64  w: le32 { [0] owner  [1] received  [15:8] code: Code }  index: le16  length: le16 }
              layout Head size 4 { head: le32 }
              context Qp key handle { qpn: u16  handle: u64 = qpn << 40  sq_depth: 2..4096 = 64  rq_depth: 2..4096 = 64 }
              context Cq key cqn { cqn: u16  depth: 2..4096 = 64 }
              queue Sq of Qp takes Send {
                ring sq { depth = sq_depth  slot_size = 16 }
                record sq_head: Head
                entry {
                  match kind {
                    send -> {
                      ignore solicited, fence
                      require !data.inline && data.sges.count == 1
                      let s = data.sges[0]
                      write Wqe { signaled = signaled  length = checked(s.length)  addr = s.addr  lkey = s.lkey }
                    }
                    else -> invalid
                  }
                }
                publish { write sq_head { head = sq.next } }
                flush Code.FLUSHED
              }
              queue Rq of Qp takes Recv {
                ring rq { depth = rq_depth  slot_size = 16 }
                record rq_head: Head
                entry {
                  require data.sges.count == 1
                  let s = data.sges[0]
                  write Wqe { signaled = false  length = checked(s.length)  addr = s.addr  lkey = s.lkey }
                }
                publish { write rq_head { head = rq.next } }
              }
              queue Done of Cq gives Wc {
                ring { depth = depth  slot_size = 16 }
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  if cqe.received {
                    ends Rq(cqe.handle) oldest
                  } else if cqe.code == OK {
                    ends Sq(cqe.handle) each through cqe.index
                    if !request.signaled { skip }
                  } else {
                    ends Sq(cqe.handle) oldest
                  }
                  wr_id = request.wr_id  qp_num = qpn  status = Code(cqe.code)  vendor_err = 0
                  opcode = cqe.received ? recv : send  byte_len = cqe.length
                }
              }
            }
            """;

    @Test
    void aFailureAfterUnsignalledSendsIsThatOfItsOwnRequest(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
                try (Arena arena = Arena.ofShared();
                        var device = org.ringsmith.runtime.loopback.Loopback.strict(new AcmeSimulator())) {
                    var sent = device.createCq(8);
                    var qp = device.createQp(org.ringsmith.runtime.QpLimits.of(8), sent, device.createCq(8));
                    device.connect(qp, device.address(qp));
                    var memory = device.register(arena.allocate(8));
                    long addr = memory.segment().address();
                    for (int id = 0; id < 6; id++) {
                        int flags = id == 1 ? org.ringsmith.runtime.SendFlags.SIGNALED : 0;
                        qp.recvQueue().recv(id, addr, 8, memory.lkey());
                        qp.sendQueue().send(id, flags, addr, 8, memory.lkey() + (id == 4 ? 1 : 0));
                    }
                    qp.recvQueue().publish();
                    qp.sendQueue().publish();
                    device.progress();
                    qp.noteError();

                    var polled = new java.util.ArrayList<String>();
                    while (sent.next()) {
                        assertThat(sent.qpNum()).isEqualTo(qp.qpNum());
                        polled.add(sent.wrId() + " " + sent.status());
                    }
                    assertThat(polled).containsExactly("1 SUCCESS", "4 GENERAL_ERR", "5 WR_FLUSH_ERR");

                    sent.remove(qp.qpNum());
                    assertThatIllegalStateException().isThrownBy(() -> qp.sendQueue().send(6, 0, addr, 8, 0));
                }
                """);
    }
}
