package org.ringsmith.runtime.loopback;

import java.util.List;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SgeList;

/** Measures an unused receive queue. A context ignores the settings that it lacks, so only posting shows what was granted. */
final class Capacity {
    /** More buffers than any slot has room for. */
    private static final int MOST_BUFFERS = 1 << 16;

    /** A description may take only short buffers, or only whole pages. */
    private static final List<Integer> LENGTHS = List.of(64, 1 << 12, 1 << 16);

    private static final long ADDRESS = 1 << 16;

    private Capacity() {}

    /** How many receives of that many buffers it takes, up to {@code wanted}. It is left empty. */
    static int of(RecvQueue queue, int wanted, int buffers) {
        for (int length : LENGTHS) {
            SgeList sges = new SgeList();
            for (int i = 0; i < Math.min(buffers, MOST_BUFFERS); i++) {
                sges.add(ADDRESS, length, 1);
            }
            int taken = 0;
            while (taken < wanted && queue.recv(0, sges) == Post.OK) {
                taken++;
            }
            queue.abort();
            if (taken > 0) {
                return taken;
            }
        }
        return buffers == 0 ? of(queue, wanted, 1) : 0;
    }
}
