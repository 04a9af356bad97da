package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSimulator;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.nvme.Outcome;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.device.Request;

/** The generated host and the generated controller, against each other. */
class NvmeRoundTripTest {
    private static final int DEPTH = 8;

    private final NvmeSq sqSettings = new NvmeSq(3, DEPTH);
    private final NvmeCq cqSettings = new NvmeCq(1, 4);
    private final Regions sqRegions = Regions.allocate(NvmeSubmissionQueue.regions(sqSettings), Arenas.open());
    private final Regions cqRegions = Regions.allocate(NvmeCompletionQueue.regions(cqSettings), Arenas.open());
    private final NvmeCompletionQueue cq = NvmeCompletionQueue.create(cqSettings, cqRegions);
    private final NvmeSubmissionQueue sq = NvmeSubmissionQueue.create(sqSettings, cq, sqRegions);
    private final NvmeSimulator.SubmissionQueueReader reader =
            new NvmeSimulator.SubmissionQueueReader(sqSettings, sqRegions);
    private final NvmeSimulator.CompletionQueueWriter writer =
            new NvmeSimulator.CompletionQueueWriter(cqSettings, cqRegions, cq);

    @Test
    void theControllerReadsEachOperand() {
        sq.compare(7, 0xffff_fffe, 0x1122_3344_5566_7788L, 65_536, true, 0x1000, -4096);
        sq.flush(8, 2);
        Request command = new Request();
        assertThat(reader.next(command)).as("before the doorbell").isFalse();
        sq.publish();

        assertThat(reader.next(command)).isTrue();
        assertThat(command.kind()).isEqualTo("compare");
        assertThat(List.of("nsid", "lba", "blocks", "fua", "prp1", "prp2"))
                .map(command::operand)
                .containsExactly(0xffff_fffeL, 0x1122_3344_5566_7788L, 65_536L, 1L, 0x1000L, -4096L);
        assertThat(reader.next(command)).isTrue();
        assertThat(command.kind()).isEqualTo("flush");
        assertThat(reader.next(command)).isFalse();
    }

    @Test
    void commandsCompleteOutOfOrderOverManyLaps() {
        Random random = new Random(1);
        List<Request> held = new ArrayList<>();
        Set<Long> completed = new HashSet<>();
        long posted = 0;
        while (completed.size() < 50 * DEPTH) {
            while (sq.read(posted, 1, posted, 1, false, 0, 0) == Post.OK) {
                posted++;
            }
            sq.publish();
            for (Request command = new Request(); reader.next(command); command = new Request()) {
                held.add(command);
            }
            assertThat(held).hasSize(DEPTH - 1);
            Collections.shuffle(held, random);
            for (int left = 1 + random.nextInt(held.size()); left > 0; left--) {
                Outcome outcome = List.of(Outcome.values()).get(random.nextInt(Outcome.values().length));
                assertThat(completed.add(complete(held.removeLast(), outcome))).isTrue();
            }
        }
    }

    /** Returns the cookie, which the test has also given as the block. */
    private long complete(Request command, Outcome outcome) {
        long block = command.requireOperand("lba");
        assertThat(writer.write(
                        command,
                        writer.newResults().set("outcome", outcome.code()).set("value", block + 1)))
                .isTrue();
        assertThat(cq.next()).isTrue();
        assertThat(cq.cookie()).isEqualTo(block);
        assertThat(cq.outcome()).isEqualTo(outcome);
        assertThat(cq.value()).isEqualTo(outcome == Outcome.OK ? block + 1 : 0);
        assertThat(cq.next()).isFalse();
        cq.publish();
        return block;
    }
}
