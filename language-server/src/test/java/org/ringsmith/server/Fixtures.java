package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

/** Descriptions that several tests edit. */
final class Fixtures {
    static final String OVERLAP = """
            device acme {
              layout Header {
                hdr: le32 {
                  [7:0]  opcode
                  [11:4] index
                }
              }
            }
            """;

    static final String QUEUES = """
            package org.example

            device acme {
              const SLOT = 32

              enum Opcode { WRITE = 0  READ = 1 }

              errors Status {
                OK = 0 "no error" -> success
                else -> general_err
              }

              map Code(kind: Send) -> Opcode {
                rdma_write -> WRITE
                rdma_read  -> READ
                else -> invalid
              }

              layout Header size 16 {
                hdr:  le32 { [15:0] index  [16] signaled  [31:24] opcode: Opcode }
                rkey: le32
                addr: le64
              }

              layout Sge size 16 { addr: le64  length: le32  key: le32 }

              layout Cqe size 8 {
                hdr: le32 { [15:0] index  [23:16] status: Status  [30:24] opcode: Opcode  [31] owner }
                qpn: le32
              }

              layout Doorbell size 4 { db: le32 { [15:0] head } }

              context Qp key qpn { qpn: u24  depth: 2..1024 }
              context Cq key cqn { cqn: u24  depth: 2..1024 }

              queue SendQueue of Qp takes Send {
                ring sq { depth = depth  slot_size = SLOT }
                register doorbell: Doorbell

                entry {
                  require data.sges.count == 1 && !data.inline
                  ignore solicited, fence
                  write Header {
                    index    = sq.index
                    signaled = signaled
                    opcode   = Code(kind)
                    rkey     = rkey
                    addr     = remote_addr
                  }
                  for piece in data.sges {
                    write Sge { addr = piece.addr  length = piece.length  key = piece.lkey }
                  }
                }

                publish { write doorbell { head = sq.next } }
              }

              queue CompletionQueue of Cq gives Wc {
                ring { depth = depth  slot_size = 8 }

                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  ends SendQueue(cqe.qpn) through cqe.index
                  wr_id      = request.wr_id
                  qp_num     = cqe.qpn
                  status     = Status(cqe.status)
                  vendor_err = 0
                  if status == success {
                    byte_len = 0
                    match cqe.opcode {
                      WRITE -> opcode = rdma_write
                      READ  -> opcode = rdma_read
                      else -> invalid
                    }
                  }
                }

                publish {}
              }
            }
            """;

    private Fixtures() {}

    /** {@link #QUEUES} with one part replaced. */
    static String queues(String part, String replacement) {
        assertThat(QUEUES).containsOnlyOnce(part);
        return QUEUES.replace(part, replacement);
    }
}
