import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.runtime.*;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.RequestReader;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** A user's own implementations of the runtime's interfaces, which the runtime then calls. */
public class Implementers {
    record OwnDriver(Driver inner) implements Driver {
        @Override public String name() { return "own " + inner.name(); }
        @Override public List<RegionSpec> cqRegions(Map<String, Long> settings) { return inner.cqRegions(settings); }
        @Override public List<RegionSpec> qpRegions(Map<String, Long> settings) { return inner.qpRegions(settings); }
        @Override public CompletionQueue createCq(Map<String, Long> settings, Regions regions) { return inner.createCq(settings, regions); }
        @Override public QueuePair createQp(Map<String, Long> settings, CompletionQueue send, CompletionQueue recv, Regions regions) {
            return inner.createQp(settings, send, recv, regions);
        }
    }

    record OwnSimulator(Simulator inner) implements Simulator {
        @Override public Driver driver() { return new OwnDriver(inner.driver()); }
        @Override public int maxSendSpan() { return inner.maxSendSpan(); }
        @Override public RequestReader sendReader(Map<String, Long> settings, Regions regions) { return inner.sendReader(settings, regions); }
        @Override public RequestReader recvReader(Map<String, Long> settings, Regions regions) { return inner.recvReader(settings, regions); }
        @Override public CompletionWriter completionWriter(Map<String, Long> settings, Regions regions, CompletionQueue queue) {
            return inner.completionWriter(settings, regions, queue);
        }
    }

    record OwnRegion(MemorySegment segment, int lkey, int rkey) implements MemoryRegion {
        @Override public void close() {}
    }

    record OwnDevice(RdmaDevice inner) implements RdmaDevice {
        @Override public String name() { return inner.name(); }
        @Override public MemoryRegion register(MemorySegment memory) {
            MemoryRegion region = inner.register(memory);
            return new OwnRegion(memory, region.lkey(), region.rkey());
        }
        @Override public CompletionQueue createCq(int depth) { return inner.createCq(depth); }
        @Override public QueuePair createQp(QpLimits limits, CompletionQueue send, CompletionQueue recv) { return inner.createQp(limits, send, recv); }
        @Override public QpAddress address(QueuePair qp) { return inner.address(qp); }
        @Override public void connect(QueuePair qp, QpAddress peer) { inner.connect(qp, peer); }
        @Override public void destroyQp(QueuePair qp) { inner.destroyQp(qp); }
        @Override public void close() { inner.close(); }
    }

    record OwnCursor(CompletionCursor inner) implements CompletionCursor {
        @Override public boolean next() { return inner.next(); }
        @Override public void publish() { inner.publish(); }
    }

    record OwnRecvQueue(List<String> calls) implements RecvQueue {
        @Override public int recv(long wrId, long addr, int length, int lkey) { calls.add("recv " + wrId); return Post.OK; }
        @Override public int recv(long wrId, SgeList sges) { calls.add("recv " + wrId); return Post.OK; }
        @Override public void publish() { calls.add("publish"); }
        @Override public void abort() {}
        @Override public void enterError() {}
        @Override public int refuse(int code) { return code; }
    }

    public static void main(String[] arguments) throws InterruptedException {
        Loopback loopback = new Loopback(new OwnSimulator(new ErdmaSimulator()));
        try (Arena arena = Arena.ofConfined(); RdmaDevice device = new OwnDevice(loopback)) {
            CompletionQueue cq = device.createCq(16);
            QueuePair one = device.createQp(QpLimits.of(4), cq, cq);
            QueuePair other = device.createQp(QpLimits.of(4), cq, cq);
            device.connect(one, device.address(other));
            device.connect(other, device.address(one));
            MemoryRegion memory = device.register(arena.allocateFrom("abcdef"));
            long address = memory.segment().address();
            one.sendQueue().rdmaWrite(7, SendFlags.SIGNALED, address + 3, memory.rkey(), address, 3, memory.lkey());
            one.sendQueue().publish();
            loopback.progress();
            System.out.println(new OwnCursor(cq).awaitNext(1, TimeUnit.SECONDS) + " " + cq.wrId() + " " + memory.segment().getString(0));

            Doorbell doorbell = message -> System.out.println(message.byteSize());
            new Regions().put("bell", doorbell).doorbell("bell").ring(arena.allocate(8));
        }

        OwnRecvQueue rq = new OwnRecvQueue(new ArrayList<>());
        RecvList list = new RecvList();
        list.recv(1).sge(0x1000, 64, 9);
        list.recv(2).sge(0x2000, 64, 9).sge(0x3000, 64, 9);
        System.out.println(Post.name(rq.postRecv(list)) + " " + rq.calls());
    }
}
