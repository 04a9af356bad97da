package org.ringsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.erdma.ErdmaCompletionQueue;
import org.ringsmith.devices.erdma.ErdmaCq;
import org.ringsmith.devices.erdma.ErdmaQp;
import org.ringsmith.devices.erdma.ErdmaSendQueue;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSimulator;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.nvme.Outcome;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.loopback.Loopback;

/** Runs the Java of docs/java-api.md and docs/loopback.md. */
class ManualTest {
    @Test
    void createsPostsAndPolls() {
        Arena arena = Arena.ofAuto();
        long remoteAddr = 0x7e00_0000_0000L;
        long addr = 0x7f00_0000_0000L;
        int rkey = 5;
        int lkey = 6;
        MemorySegment message = arena.allocate(32).fill((byte) 7);
        List<String> done = new ArrayList<>();

        ErdmaCq cqSettings = new ErdmaCq(/* cqn */ 1, /* depth */ 64);
        Regions cqRegions = Regions.allocate(ErdmaCompletionQueue.regions(cqSettings), arena);
        ErdmaCompletionQueue cq = new ErdmaCompletionQueue(cqSettings, cqRegions);

        ErdmaQp qpSettings = ErdmaQp.ofStrict(Map.of("qpn", 17L, "sq_depth", 64L));
        Regions qpRegions = Regions.allocate(ErdmaSendQueue.regions(qpSettings), arena);
        ErdmaSendQueue sq = new ErdmaSendQueue(qpSettings, cq, qpRegions);

        int code = sq.rdmaWrite(/* wrId */ 1, 0, remoteAddr, rkey, addr, 4096, lkey);
        if (code == Post.OK) {
            code = sq.sendInline(2, SendFlags.SIGNALED, message, 0, 32);
        }
        sq.publish();

        var reader = new ErdmaSimulator.SendQueueReader(qpSettings, qpRegions);
        Request request = new Request();
        assertThat(code).isEqualTo(Post.OK);
        assertThat(reader.next(request)).isTrue();
        assertThat(request.requireOperand("remote_addr")).isEqualTo(remoteAddr);
        assertThat(reader.next(request)).isTrue();
        assertThat(request.inlineBytes().mismatch(message)).isEqualTo(-1);
        var writer = new ErdmaSimulator.CompletionQueueWriter(cqSettings, cqRegions, cq);
        writer.write(request, writer.newResults());

        while (cq.next()) {
            done.add(cq.wrId() + " " + cq.status() + " " + cq.opcode());
        }
        cq.publish();
        assertThat(done).containsExactly("2 SUCCESS SEND");
    }

    @Test
    void createsDirectQueues() {
        ErdmaCq cqSettings = new ErdmaCq(1, 64);
        boolean direct;

        try (RingArena arena = RingArena.open()) {
            Regions regions = Regions.allocate(ErdmaCompletionQueue.regions(cqSettings), arena);
            ErdmaCompletionQueue cq = ErdmaCompletionQueue.create(cqSettings, regions);
            direct = cq instanceof DirectQueue;
        }

        assertThat(direct).isEqualTo(System.getProperty("os.name").equals("Linux"));
    }

    @Test
    void movesBytesAndInjectsAnError() {
        List<WcStatus> statuses = new ArrayList<>();
        try (Arena arena = Arena.ofShared();
                Loopback device = Loopback.strict(new ErdmaSimulator())) {
            CompletionQueue cq = device.createCq(16);
            QueuePair one = device.createQp(QpLimits.of(4), cq, cq);
            QueuePair other = device.createQp(QpLimits.of(4), cq, cq);
            device.connect(one, device.address(other));
            device.connect(other, device.address(one));
            MemoryRegion from = device.register(arena.allocateFrom("hello"));
            MemoryRegion to = device.register(arena.allocate(6));

            SendQueue sq = one.sendQueue();
            long source = from.segment().address();
            long target = to.segment().address();
            sq.rdmaWrite(1, SendFlags.SIGNALED, target, to.rkey(), source, 6, from.lkey());
            sq.publish();
            device.progress();
            assertThat(to.segment().getString(0)).isEqualTo("hello");

            device.failNextSend(one, WcStatus.RETRY_EXC_ERR);
            sq.rdmaWrite(2, SendFlags.SIGNALED, target, to.rkey(), source, 6, from.lkey());
            sq.rdmaWrite(3, SendFlags.SIGNALED, target, to.rkey(), source, 6, from.lkey());
            sq.publish();
            device.progress();
            while (cq.next()) {
                statuses.add(cq.status());
            }
            assertThat(statuses).containsExactly(WcStatus.SUCCESS, WcStatus.RETRY_EXC_ERR, WcStatus.WR_FLUSH_ERR);
        }
    }

    @Test
    void playsADeviceThatIsNotRdma() {
        NvmeCq cqSettings = new NvmeCq(1, 4);
        Regions cqRegions = Regions.allocate(NvmeCompletionQueue.regions(cqSettings), Arena.ofAuto());
        NvmeCompletionQueue cq = new NvmeCompletionQueue(cqSettings, cqRegions);
        NvmeSq sqSettings = new NvmeSq(1, 4);
        Regions sqRegions = Regions.allocate(NvmeSubmissionQueue.regions(sqSettings), Arena.ofAuto());
        NvmeSubmissionQueue sq = new NvmeSubmissionQueue(sqSettings, cq, sqRegions);
        sq.read(42, 1, 7, 8, false, 0x1000, 0);
        sq.publish();
        List<String> seen = new ArrayList<>();

        var reader = new NvmeSimulator.SubmissionQueueReader(sqSettings, sqRegions);
        var writer = new NvmeSimulator.CompletionQueueWriter(cqSettings, cqRegions, cq);
        Request request = new Request();
        while (reader.next(request)) {
            seen.add(request.kind() + " at " + request.requireOperand("lba"));
            writer.write(request, writer.newResults());
        }

        assertThat(seen).containsExactly("read at 7");
        assertThat(cq.next()).isTrue();
        assertThat(cq.cookie()).isEqualTo(42);
        assertThat(cq.outcome()).isEqualTo(Outcome.OK);
    }
}
