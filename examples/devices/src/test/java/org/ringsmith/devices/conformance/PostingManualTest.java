package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.erdma.ErdmaSendQueue;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.LockedSendQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;

/** The examples of docs/posting.md. */
class PostingManualTest {
    @Test
    void theExamplesRun() throws InterruptedException {
        Rig rig = new Rig(Card.ERDMA);
        Rig.Qp qp = rig.qp(5);
        SendQueue sendQueue = qp.sq;
        CompletionQueue cq = rig.cq;
        MemorySegment message = MemorySegment.ofArray(new byte[32]);
        long addr = 0x1000;
        long remoteAddr = 0x2000;
        int lkey = 1;
        int rkey = 2;
        List<Long> completed = new ArrayList<>();

        SendList list = new SendList();
        list.rdmaWrite(1, 0, remoteAddr, rkey).sge(addr, 64, lkey).sge(addr + 4096, 512, lkey);
        list.send(2, SendFlags.SIGNALED).inline(message, 0, 8).inline(message, 16, 8);
        int code = sendQueue.postSend(list);
        assertThat(code).isEqualTo(Post.OK);

        list.get(0).wrId(3).remote(remoteAddr + 576, rkey);
        list.get(1).wrId(4);
        code = sendQueue.postSend(list);
        assertThat(code).isEqualTo(Post.OK);

        SendBuilder builder = sendQueue.newBuilder();
        try (SendBuilder batch = builder.start()) {
            batch.rdmaRead(5, SendFlags.SIGNALED, remoteAddr, rkey).sge(addr, 64, lkey);
            batch.custom(
                    6,
                    SendFlags.SIGNALED,
                    (queue, wrId, flags) -> ((ErdmaSendQueue) queue)
                            .rdmaReadWithInv(wrId, flags, remoteAddr, rkey, rkey, addr, 64, lkey));
            code = batch.complete();
        }
        assertThat(code).isEqualTo(Post.OK);

        LockedSendQueue<SendQueue> shared = new LockedSendQueue<>(sendQueue);
        SendQueue held = shared.lock();
        try {
            code = held.send(7, SendFlags.SIGNALED, addr, 64, lkey);
            held.publish();
        } finally {
            shared.unlock();
        }
        assertThat(code).isEqualTo(Post.OK);

        // Writes and reads take two slots each, and sends one.
        List.of(2, 5, 6, 8, 10).forEach(qp::sent);
        while (cq.awaitNext(10, TimeUnit.MILLISECONDS)) {
            completed.add(cq.wrId());
        }
        assertThat(completed).containsExactly(2L, 4L, 5L, 6L, 7L);
    }
}
