package org.ringsmith.generator.java.sim;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

class AddedOperandsTest {
    private static final String DEVICE = """
            package p
            device acme {
              amend requests Send(priority: 1..6 = 2) {}
              amend result Wc { optional lane: u8 }
              layout Wqe size 24 { w: le32 { [0] signaled  [10:8] priority }  length: le32  addr: le64  lkey: le32  reserved 4 }
              layout Cqe size 8 { w: le32 { [0] owner  [1] received  [15:8] lane  [31:16] qpn }  index: le16  length: le16 }
              layout Head size 4 { head: le32 }
              context Qp key qpn { qpn: u16  sq_depth: 2..4096 = 64  rq_depth: 2..4096 = 64 }
              context Cq key cqn { cqn: u16  depth: 2..4096 = 64 }
              queue Sq of Qp takes Send {
                ring sq { depth = sq_depth  slot_size = 32 }
                record sq_head: Head
                entry {
                  match kind {
                    send -> {
                      ignore solicited, fence
                      require !data.inline && data.sges.count == 1
                      let s = data.sges[0]
                      write Wqe { signaled = signaled  priority = priority  length = s.length  addr = s.addr  lkey = s.lkey }
                    }
                    else -> invalid
                  }
                }
                publish { write sq_head { head = sq.next } }
              }
              queue Rq of Qp takes Recv {
                ring rq { depth = rq_depth  slot_size = 32 }
                record rq_head: Head
                entry {
                  require data.sges.count == 1
                  let s = data.sges[0]
                  write Wqe { signaled = false  priority = 0  length = s.length  addr = s.addr  lkey = s.lkey }
                }
                publish { write rq_head { head = rq.next } }
              }
              queue Done of Cq gives Wc {
                ring { depth = depth  slot_size = 8 }
                record polled: Head
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  if cqe.received {
                    ends Rq(cqe.qpn) oldest
                    opcode = recv
                    lane = cqe.lane
                  } else {
                    ends Sq(cqe.qpn) through cqe.index
                    opcode = send
                    lane = request.priority
                  }
                  wr_id = request.wr_id  qp_num = cqe.qpn  status = success  vendor_err = 0  byte_len = cqe.length
                }
                publish { write polled { head = ring.next } }
              }
            }
            """;

    @Test
    void aDeviceThatAddsToVerbsKeepsItsListsBuilderAndLoopback(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
                try (Arena arena = Arena.ofShared();
                        var device = org.ringsmith.runtime.loopback.Loopback.strict(new AcmeSimulator())) {
                    var sent = device.createCq(8);
                    var received = device.createCq(8);
                    var qp = device.createQp(org.ringsmith.runtime.QpLimits.of(8), sent, received);
                    device.connect(qp, device.address(qp));
                    var memory = device.register(arena.allocate(8));
                    long addr = memory.segment().address();
                    for (int i = 0; i < 4; i++) {
                        qp.recvQueue().recv(i, addr, 8, memory.lkey());
                    }
                    qp.recvQueue().publish();
                    var sq = qp.sendQueue();
                    int signaled = org.ringsmith.runtime.SendFlags.SIGNALED;

                    var list = new org.ringsmith.runtime.SendList();
                    list.send(0, signaled).operand("priority", 5).sge(addr, 8, memory.lkey());
                    list.send(1, signaled).sge(addr, 8, memory.lkey());
                    sq.postSend(list);
                    try (var batch = sq.newBuilder().start()) {
                        batch.send(2, signaled).operand("priority", 6).sge(addr, 8, memory.lkey());
                        batch.send(3, signaled).sge(addr, 8, memory.lkey());
                        batch.complete();
                    }
                    device.progress();

                    assertThat(sent.next()).isTrue();
                    assertThat(sent.member("lane")).isEqualTo(5);
                    var rest = new org.ringsmith.runtime.WcList(4);
                    assertThat(sent.poll(rest)).isEqualTo(3);
                    assertThat(List.of(0, 1, 2)).map(i -> rest.get(i).member("lane")).containsExactly(2L, 6L, 2L);
                    assertThat(received.poll(rest)).isEqualTo(4);

                    qp.recvQueue().recv(4, addr, 8, memory.lkey());
                    qp.recvQueue().publish();
                    sq.setOperand("priority", 4);
                    sq.send(4, signaled, addr, 8, memory.lkey());
                    sq.resetOperands();
                    sq.publish();
                    device.progress();
                    long lane = sent.next() ? sent.member("lane") : -1;
                    assertThat(lane).isEqualTo(4);

                    list.get(0).operand("urgency", 1);
                    assertThatIllegalArgumentException().isThrownBy(() -> sq.postSend(list)).withMessageContaining("urgency");
                }
                """);
    }

    @Test
    void theStrictFormsRefuseMisspeltNames(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
                var misspelt = Map.of("qpn", 3L, "sq_dpeth", 8L);
                assertThat(AcmeQp.of(misspelt).sqDepth()).isEqualTo(64);
                assertThatIllegalArgumentException().isThrownBy(() -> AcmeQp.ofStrict(misspelt))
                        .withMessage("Qp has no setting 'sq_dpeth'; it has qpn, rq_depth, sq_depth");

                var driver = new AcmeDriver().strict();
                var ofCq = Map.of("cqn", 1L, "depth", 8L);
                var ofQp = Map.of("qpn", 3L, "sq_depth", 8L);
                var cqRegions = org.ringsmith.runtime.Regions.allocate(driver.cqRegions(ofCq), Arena.ofAuto());
                var qpRegions = org.ringsmith.runtime.Regions.allocate(driver.qpRegions(ofQp), Arena.ofAuto());
                assertThatIllegalArgumentException().isThrownBy(() -> driver.createCq(ofQp, cqRegions))
                        .withMessage("acme's CQ has no setting 'qpn'; it has cqn, depth");
                assertThatIllegalArgumentException().isThrownBy(() -> driver.recvCqRegions(Map.of("cqn", 1L, "dept", 8L)));
                var cq = (AcmeDone) driver.createCq(ofCq, cqRegions);
                assertThatIllegalArgumentException().isThrownBy(() -> driver.qpRegions(misspelt));
                assertThatIllegalArgumentException().isThrownBy(() -> driver.createQp(misspelt, cq, cq, qpRegions));
                assertThatThrownBy(() -> driver.srqRegions(ofCq)).hasMessage("acme has no shared receive queues");
                var sq = driver.createQp(ofQp, cq, cq, qpRegions).sendQueue();
                sq.send(1, org.ringsmith.runtime.SendFlags.SIGNALED, 64, 8, 1);
                sq.publish();

                var request = new org.ringsmith.runtime.device.Request();
                assertThat(new AcmeSimulator().sendReader(ofQp, qpRegions).next(request)).isTrue();
                assertThat(request.requireOperand("priority")).isEqualTo(2);
                assertThat(request.setting("sq_depth")).isEqualTo(8);
                assertThatIllegalArgumentException().isThrownBy(() -> request.requireOperand("prio"))
                        .withMessageContainingAll("send has no operand 'prio'", "priority");

                var writer = new AcmeSimulator().completionWriter(ofCq, cqRegions, cq);
                var results = writer.newResults();
                assertThatIllegalArgumentException().isThrownBy(() -> results.set("bytelen", 8))
                        .withMessageContainingAll("'bytelen'", "byte_len", "lane");
                assertThatIllegalArgumentException().isThrownBy(() -> results.clear().get("bytelen"));
                assertThat(writer.write(request, results.set("byte_len", 8)) && cq.next()).isTrue();
                assertThat(cq.byteLen()).isEqualTo(8);
                """);
    }

    @Test
    void aSharedQueueThatIgnoresItsSizeRefusesWhatItCannotHold(@TempDir Path folder) throws Exception {
        String shared = DEVICE.replace(
                        "ends Rq(cqe.qpn) oldest",
                        "if Pool.serves(cqe.qpn) { ends Pool(cqe.qpn) at cqe.index } else { ends Rq(cqe.qpn) oldest }")
                .replace("queue Done", """
                context Srq key srqn { srqn: u16  slots: 4..4096 = 64 }
                layout Link size 8 { next: le16  reserved 6 }
                queue Pool of Srq takes Recv for Qp {
                  linked pool srq { depth = slots  slot_size = 32 }
                  record srq_head: Head
                  entry {
                    require data.sges.count == 1
                    let s = data.sges[0]
                    write Link { next = srq.link }
                    write Wqe { signaled = false  priority = 0  length = s.length  addr = s.addr  lkey = s.lkey }
                  }
                  publish { write srq_head { head = srq.next } }
                }
                queue Done""");
        Caller.run(shared, folder, """
                try (var device = org.ringsmith.runtime.loopback.Loopback.strict(new AcmeSimulator())) {
                    assertThat(device.createSrq(63, 1).recv(1, 64, 64, 1)).isZero();
                    assertThatIllegalArgumentException().isThrownBy(() -> device.createSrq(1000, 1))
                            .withMessageContainingAll("takes 63 of them", "srq_depth");
                    assertThatIllegalArgumentException().isThrownBy(() -> device.createSrq(4, 2))
                            .withMessageContaining("of 2 buffers: it takes 0");
                }
                """);
    }

    @Test
    void theStrictLoopbackRefusesSizesThatTheContextsDoNotTake(@TempDir Path folder) throws Exception {
        String renamed = DEVICE.replace("sq_depth", "sends")
                .replace("rq_depth", "receives")
                .replace("depth: 2..4096 = 64 }\n  queue Sq", "entries: 2..4096 = 64 }\n  queue Sq")
                .replace("depth = depth", "depth = entries");
        Caller.run(renamed, folder, """
                try (var device = org.ringsmith.runtime.loopback.Loopback.strict(new AcmeSimulator())) {
                    var cq = device.createCq(8);
                    var small = org.ringsmith.runtime.QpLimits.of(8);
                    assertThatIllegalArgumentException().isThrownBy(() -> device.createCq(1000))
                            .withMessageContainingAll("for 1000 completions", "by depth");
                    java.util.Map.of(
                            org.ringsmith.runtime.QpLimits.of(100), "takes 64 sends",
                            new org.ringsmith.runtime.QpLimits(8, 100, 1, 1, 0, false), "rq_depth",
                            small.withSges(2, 1), "max_send_sge",
                            small.withSges(1, 2), "max_recv_sge",
                            small.withInline(8), "max_inline")
                        .forEach((limits, hint) -> assertThatIllegalArgumentException()
                                .isThrownBy(() -> device.createQp(limits, cq, cq))
                                .withMessageContaining(hint));
                    var qp = device.createQp(
                            org.ringsmith.runtime.QpLimits.of(100), cq, cq, java.util.Map.of("sends", 128L, "receives", 128L));
                    assertThat(qp.qpNum()).isEqualTo(2);
                }
                """);
    }
}
