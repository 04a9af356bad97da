package org.ringsmith.generator.java.sim;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

class DataWriterTest {
    /** Unlike the example devices, it counts the data in a narrow field of its own, and a clear flag announces it. */
    private static final String DEVICE = """
            package p
            device acme {
              layout Wqe size 16 { length: le32  lkey: le32  addr: le64 }
              layout Cqe size 8 { w: le32 { [0] owner  [1] elsewhere  [7:2] count  [15:8] index  [31:16] qpn }  length: le32 }
              layout Head size 4 { head: le32 }
              context Qp key qpn { qpn: u16  small: bool = true }
              context Cq key cqn { cqn: u16 }
              queue Rq of Qp takes Recv {
                ring rq { depth = 4  slot_size = 16  kept_sges = 1 }
                record rq_head: Head
                entry {
                  require data.sges.count == 1
                  let s = data.sges[0]
                  write Wqe { length = s.length  lkey = s.lkey  addr = s.addr }
                }
                publish { write rq_head { head = rq.next } }
              }
              queue Done of Cq gives Wc {
                ring { depth = 4  slot_size = 32  entry_offset = 24 }
                record polled: Head
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  ends Rq(cqe.qpn) at cqe.index
                  wr_id = request.wr_id  qp_num = cqe.qpn  status = success  vendor_err = 0  opcode = recv  byte_len = cqe.length
                  if small && !cqe.elsewhere {
                    require cqe.count <= 20
                    copy ring.bytes.skip(4).take(cqe.count) to request.data
                  }
                }
                publish { write polled { head = ring.next } }
              }
            }
            """;

    @Test
    void anEntryBringsDataIfItCanAndAPlainOneBringsNone(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
                Arena arena = Arena.ofAuto();
                MemorySegment buffer = arena.allocate(32);
                var cqRegions = org.ringsmith.runtime.Regions.allocate(AcmeDone.regions(new AcmeCq(1)), arena);
                cqRegions.memory().add(7, buffer);
                var cq = new AcmeDone(new AcmeCq(1), cqRegions);
                var writer = new AcmeSimulator.DoneWriter(new AcmeCq(1), cqRegions, cq);
                var request = new org.ringsmith.runtime.device.Request();

                for (AcmeQp qp : List.of(new AcmeQp(2, true), new AcmeQp(3, false))) {
                    var regions = org.ringsmith.runtime.Regions.allocate(AcmeRq.regions(qp), arena);
                    var rq = new AcmeRq(qp, cq, regions);
                    var reader = new AcmeSimulator.RqReader(qp, regions);
                    for (int length : new int[] {1, 7, 20, 21, 65, 3}) {
                        rq.recv(length, buffer.fill((byte) 0).address(), 32, 7);
                        rq.publish();
                        assertThat(reader.next(request)).isTrue();
                        var results = writer.newResults().set("opcode", 128).set("byte_len", length);

                        boolean brought = writer.writeWithData(request, results, List.of(arena.allocate(length).fill((byte) 9)));
                        assertThat(brought).as("%d bytes", length).isEqualTo(qp.small() && length <= 20);
                        if (!brought) {
                            assertThat(writer.write(request, results)).isTrue();
                            assertThat(cqRegions.segment("ring").elements(MemoryLayout.sequenceLayout(32, ValueLayout.JAVA_BYTE)))
                                    .anyMatch(slot -> slot.get(ValueLayout.JAVA_INT, 28) == length && (slot.get(ValueLayout.JAVA_BYTE, 24) & 2) != 0);
                        }

                        assertThat(cq.next()).isTrue();
                        assertThat(cq.byteLen()).isEqualTo(length);
                        int copied = brought ? length : 0;
                        assertThat(hex(buffer)).isEqualTo("09".repeat(copied) + "00".repeat(32 - copied));
                        cq.publish();
                    }
                }
                """);
    }
}
