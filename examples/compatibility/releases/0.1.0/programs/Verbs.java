import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.devices.hns.HnsSimulator;
import org.ringsmith.devices.mlx5.Mlx5Simulator;
import org.ringsmith.devices.rxe.RxeSimulator;
import org.ringsmith.runtime.*;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.loopback.Loopback;

/** An application on the loopback device: methods, lists, the builder, a lock, waiting and errors. */
public class Verbs {
    public static void main(String[] arguments) throws InterruptedException {
        for (Simulator simulator : List.of(new ErdmaSimulator(), new HnsSimulator(), new Mlx5Simulator(), new RxeSimulator())) {
            try (Arena arena = Arena.ofConfined(); Loopback device = new Loopback(simulator)) {
                System.out.println(simulator.driver().name());
                exchange(device, arena);
            }
        }
    }

    private static void exchange(Loopback device, Arena arena) throws InterruptedException {
        CompletionQueue sent = device.createCq(64);
        CompletionQueue received = device.createCq(64);
        QueuePair one = device.createQp(QpLimits.of(8), sent, sent);
        QueuePair other = device.createQp(QpLimits.of(8), received, received);
        device.connect(one, device.address(other));
        device.connect(other, device.address(one));
        MemoryRegion from = device.register(arena.allocateFrom("hello"));
        MemoryRegion to = device.register(arena.allocate(64));
        long source = from.segment().address();
        long target = to.segment().address();
        SendQueue sq = one.sendQueue();

        other.recvQueue().recv(10, target, 16, to.lkey());
        other.recvQueue().publish();
        sq.sendWithImm(1, SendFlags.SIGNALED, 0x01020304, source, 6, from.lkey());
        sq.publish();

        SendList list = new SendList();
        list.rdmaWrite(2, SendFlags.SIGNALED, target + 16, to.rkey()).sge(source + 1, 5, from.lkey());
        System.out.println(Post.name(new LockedSendQueue<>(sq).postSend(list)) + " " + list.posted());

        try (SendBuilder batch = sq.newBuilder().start()) {
            batch.rdmaRead(3, SendFlags.SIGNALED, source + 2, from.rkey()).sge(target + 32, 4, to.lkey());
            batch.custom(4, SendFlags.SIGNALED, (queue, wrId, flags) ->
                    queue.rdmaWrite(wrId, flags, target + 48, to.rkey(), source + 3, 3, from.lkey()));
            System.out.println(Post.name(batch.complete()));
        }
        device.progress();
        for (int offset = 0; offset < 64; offset += 16) {
            System.out.println(to.segment().getString(offset));
        }
        while (sent.next()) {
            System.out.println(sent.wrId() + " " + sent.status() + " " + sent.opcode());
        }
        sent.publish();
        System.out.println(received.awaitNext(1, TimeUnit.SECONDS, Backoff.SPIN) + " " + received.wrId() + " "
                + received.byteLen() + " " + Integer.toHexString(received.imm()));

        device.failNextSend(one, WcStatus.RETRY_EXC_ERR);
        sq.rdmaWrite(5, SendFlags.SIGNALED, target, to.rkey(), source, 6, from.lkey());
        sq.rdmaWrite(6, SendFlags.SIGNALED, target, to.rkey(), source, 6, from.lkey());
        sq.publish();
        device.progress();
        while (sent.next()) {
            System.out.println(sent.wrId() + " " + sent.status());
        }
    }
}
