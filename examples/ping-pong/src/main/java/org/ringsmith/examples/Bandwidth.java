package org.ringsmith.examples;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.Random;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;

/** A stream of RDMA writes, a batch to each doorbell and a completion to each batch. */
public final class Bandwidth {
    private static final int BATCH = 16;
    private static final int BATCHES_IN_FLIGHT = 4;

    private Bandwidth() {}

    /** Writes from one QP of the device to another, at least {@code writes} times, and checks what arrived. */
    public static String run(RdmaDevice device, Arena arena, int writes, int size) {
        QpLimits limits = QpLimits.of(BATCH * BATCHES_IN_FLIGHT);
        Peer source = Peer.open(device, arena, limits, (long) BATCH * size);
        Peer target = Peer.open(device, arena, limits, (long) BATCH * size);
        Peer.connect(source, target);
        MemorySegment from = source.buffer().segment();
        MemorySegment to = target.buffer().segment();
        byte[] pattern = new byte[BATCH * size];
        new Random(1).nextBytes(pattern);
        from.copyFrom(MemorySegment.ofArray(pattern));

        SendQueue sq = source.qp().sendQueue();
        int batches = Math.ceilDiv(writes, BATCH);
        long start = System.nanoTime();
        for (int batch = 0; batch < batches + BATCHES_IN_FLIGHT; batch++) {
            if (batch >= BATCHES_IN_FLIGHT) {
                source.await();
            }
            for (int i = 0; batch < batches && i < BATCH; i++) {
                long offset = (long) i * size;
                int flags = i == BATCH - 1 ? SendFlags.SIGNALED : 0;
                Peer.require(sq.rdmaWrite(
                        batch,
                        flags,
                        to.address() + offset,
                        target.buffer().rkey(),
                        from.address() + offset,
                        size,
                        source.buffer().lkey()));
            }
            sq.publish();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (from.mismatch(to) >= 0) {
            throw new IllegalStateException("byte " + from.mismatch(to) + " arrived wrong");
        }
        return String.format(
                Locale.ROOT,
                "%s: %d writes of %d bytes, checked, %.1f MB/s",
                device.name(),
                batches * BATCH,
                size,
                (double) batches * BATCH * size / seconds / 1e6);
    }
}
