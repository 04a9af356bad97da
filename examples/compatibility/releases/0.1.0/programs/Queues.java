import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.HexFormat;
import java.util.Map;
import org.ringsmith.devices.erdma.*;
import org.ringsmith.devices.hns.HnsQp;
import org.ringsmith.devices.mlx5.Mlx5Qp;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSimulator;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.rxe.RxeCq;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** Positional contexts, queues that are made by hand, their post methods, and the device's side. */
public class Queues {
    public static void main(String[] arguments) {
        HnsQp hns = new HnsQp(9, true, 64, 128, 2, 1, 32, 3, 0, 32);
        System.out.println(hns.qpn() + " " + hns.rqDepth() + " " + hns.sl() + " " + hns.rqSlotSize());
        Mlx5Qp mlx5 = new Mlx5Qp(9, false, 64, 128, 2, 1, 16, 32, 16);
        System.out.println(mlx5.sqDepth() + " " + mlx5.maxInline() + " " + mlx5.maxSendWr());
        System.out.println(Mlx5Qp.of(Map.of("qpn", 17L)).sqDepth() + " " + new RxeCq(1, 64, 64, 5).handle());
        try (Arena arena = Arena.ofConfined()) {
            erdma(arena);
            nvme(arena);
        }
    }

    private static void erdma(Arena arena) {
        ErdmaCq cqSettings = new ErdmaCq(1, 64);
        var cq = new ErdmaCompletionQueue(cqSettings, Regions.allocate(ErdmaCompletionQueue.regions(cqSettings), arena));
        ErdmaQp settings = new ErdmaQp(17, false, 16, 16);
        Regions regions = Regions.allocate(ErdmaSendQueue.regions(settings), arena);
        ErdmaSendQueue sq = new ErdmaSendQueue(settings, cq, regions);

        SgeList sges = new SgeList();
        sges.add(0x3000, 16, 4);
        sges.add(0x4000, 32, 5);
        System.out.println(Post.name(sq.rdmaWrite(1, 0, 0x1000, 2, 0x2000, 4096, 3)));
        System.out.println(Post.name(sq.send(2, SendFlags.SIGNALED, sges)));
        System.out.println(Post.name(sq.sendInline(3, 0, arena.allocateFrom("inline"), 1, 5)));
        System.out.println(Post.name(sq.rdmaReadWithInv(4, 0, 0x5000, 6, 7, 0x6000, 64, 8)));
        sq.publish();
        for (int slot = 0; slot < 8; slot++) {
            System.out.println(HexFormat.of().formatHex(regions.segment("sq").asSlice(32L * slot, 32).toArray(ValueLayout.JAVA_BYTE)));
        }
        System.out.println(Long.toHexString(regions.segment("sq_db").get(ValueLayout.JAVA_LONG, 0)) + " " + cq.next());
    }

    private static void nvme(Arena arena) {
        NvmeCq cqSettings = new NvmeCq(1, 8);
        Regions cqRegions = Regions.allocate(NvmeCompletionQueue.regions(cqSettings), arena);
        NvmeCompletionQueue cq = new NvmeCompletionQueue(cqSettings, cqRegions);
        NvmeSq sqSettings = new NvmeSq(1, 8);
        Regions sqRegions = Regions.allocate(NvmeSubmissionQueue.regions(sqSettings), arena);
        NvmeSubmissionQueue sq = new NvmeSubmissionQueue(sqSettings, cq, sqRegions);
        var reader = new NvmeSimulator.SubmissionQueueReader(sqSettings, sqRegions);
        var writer = new NvmeSimulator.CompletionQueueWriter(cqSettings, cqRegions, cq);

        sq.read(100, 1, 800, 8, false, 0x10000, 0);
        sq.write(101, 1, 900, 2, true, 0x20000, 0);
        sq.publish();
        Request request = new Request();
        while (reader.next(request)) {
            System.out.println(request.kind() + " " + request.operand("lba") + " " + request.operand("blocks"));
            writer.write(request, new Values());
        }
        while (cq.next()) {
            System.out.println(cq.cookie() + " " + cq.outcome());
        }
        cq.publish();
    }
}
