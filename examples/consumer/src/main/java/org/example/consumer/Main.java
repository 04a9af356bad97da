package org.example.consumer;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.example.consumer.ssd.Common;
import org.example.consumer.ssd.Cqe;
import org.example.consumer.ssd.Opcode;
import org.example.consumer.ssd.Range;
import org.example.consumer.ssd.SsdCompletionQueue;
import org.example.consumer.ssd.SsdCq;
import org.example.consumer.ssd.SsdSq;
import org.example.consumer.ssd.SsdSubmissionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;

/** Posts reads with the generated loops, answers them with the generated codecs, and polls for the answers. */
public final class Main {
    private static final int QUEUE_ID = 1;
    private static final int DEPTH = 8;
    private static final int SLOT_SIZE = 64;
    private static final int READS = 3;

    private Main() {}

    public static void main(String[] arguments) {
        try (Arena arena = Arena.ofConfined()) {
            SsdCq cqContext = new SsdCq(QUEUE_ID, DEPTH);
            Regions cqMemory = Regions.allocate(SsdCompletionQueue.regions(cqContext), arena);
            SsdCompletionQueue cq = new SsdCompletionQueue(cqContext, cqMemory);
            SsdSq sqContext = new SsdSq(QUEUE_ID, DEPTH);
            Regions sqMemory = Regions.allocate(SsdSubmissionQueue.regions(sqContext), arena);
            SsdSubmissionQueue sq = new SsdSubmissionQueue(sqContext, cq, sqMemory);

            for (int i = 0; i < READS; i++) {
                int code = sq.read(100 + i, 1, 8L * i, 8, false, 0x10000, 0);
                if (code != Post.OK) {
                    throw new IllegalStateException(Post.name(code));
                }
            }
            sq.publish();

            playTheDrive(sqMemory.segment("sq"), cqMemory.segment("ring"));

            while (cq.next()) {
                System.out.println("request " + cq.cookie() + ": " + cq.outcome());
            }
            cq.publish();
        }
    }

    private static void playTheDrive(MemorySegment commands, MemorySegment completions) {
        for (int i = 0; i < READS; i++) {
            long command = (long) i * SLOT_SIZE;
            System.out.println("drive: " + Opcode.describe(Common.opcode(commands, command)) + " from block "
                    + Range.slba(commands, command + Common.SIZE));
            int id = Common.cid(commands, command);
            Cqe.encode(completions, (long) i * Cqe.SIZE, 0, 41, i + 1, QUEUE_ID, id, true, 0, 0, false);
        }
    }
}
