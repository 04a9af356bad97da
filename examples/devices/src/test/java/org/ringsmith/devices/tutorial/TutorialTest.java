package org.ringsmith.devices.tutorial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ringsmith.devices.nvme.Common;
import org.ringsmith.devices.nvme.Cqe;
import org.ringsmith.devices.nvme.Doorbell;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.nvme.Outcome;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;

/** Runs the Java of docs/tutorial.md, and the queues that it builds. */
class TutorialTest {
    private final Arena arena = Arena.ofAuto();

    NvmeCq cqSettings = new NvmeCq(1, 4);
    Regions cqRegions = Regions.allocate(NvmeCompletionQueue.regions(cqSettings), arena);
    NvmeCompletionQueue cq = new NvmeCompletionQueue(cqSettings, cqRegions);

    NvmeSq sqSettings = new NvmeSq(1, 4);
    Regions sqRegions = Regions.allocate(NvmeSubmissionQueue.regions(sqSettings), arena);
    NvmeSubmissionQueue sq = new NvmeSubmissionQueue(sqSettings, cq, sqRegions);

    @Test
    void readsABlock() {
        long page = 0x1122_3344_5566_7000L;
        int code = sq.read(/* cookie */ 42, /* nsid */ 1, /* lba */ 7, /* blocks */ 8, /* fua */ false, page, 0);
        if (code != Post.OK) {
            throw new IllegalStateException("refused: " + code);
        }
        sq.publish();

        MemorySegment commands = sqRegions.segment("sq");
        int tail = Doorbell.slot(sqRegions.segment("tail_db"), 0);
        int cid = Common.cid(commands, 0);
        Cqe.encode(cqRegions.segment("ring"), 0, 0, 0, tail, 1, cid, /* phase */ true, 0, 0, 0, false, false);

        assertThat(tail).isEqualTo(1);
        assertThat(HexFormat.of().formatHex(commands.asSlice(4, 60).toArray(ValueLayout.JAVA_BYTE)))
                .isEqualTo("01000000" + "00".repeat(16) + "0070665544332211" + "00".repeat(8) + "0700000000000000"
                        + "07000000" + "00".repeat(12));
        assertThat(commands.get(ValueLayout.JAVA_BYTE, 0)).isEqualTo((byte) 2);
        assertThat(printedBy(this::poll)).isEqualToIgnoringNewLines("42: OK");
        assertThat(Doorbell.slot(cqRegions.segment("head_db"), 0)).isEqualTo(1);
    }

    private void poll() {
        while (cq.next()) {
            System.out.println(cq.cookie() + ": " + cq.outcome());
        }
        cq.publish();
    }

    private static String printedBy(Runnable action) {
        PrintStream before = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(before);
        }
        return bytes.toString(UTF_8);
    }

    @Test
    void commandsCompleteOutOfOrderOverManyLaps() {
        for (int first = 0; first < 30; first += 3) {
            for (int i = 0; i < 3; i++) {
                assertThat(sq.compare(first + i, 1, i, 1, true, 0x1000, 0)).isEqualTo(Post.OK);
            }
            assertThat(sq.flush(99, 1)).isEqualTo(Post.FULL);
            sq.publish();
            assertThat(cq.next()).isFalse();

            for (int i = 0; i < 3; i++) {
                int cid = Common.cid(sqRegions.segment("sq"), 64L * ((first + 2 - i) % 4));
                int at = first + i;
                boolean fails = i == 1;
                Cqe.encode(
                        cqRegions.segment("ring"),
                        16L * (at % 4),
                        0,
                        0,
                        (first + 3) % 4,
                        1,
                        cid,
                        at / 4 % 2 == 0,
                        fails ? 0x85 : 0,
                        fails ? 2 : 0,
                        0,
                        false,
                        fails);
            }
            List<Long> cookies = new ArrayList<>();
            while (cq.next()) {
                boolean failed = cookies.size() == 1;
                assertThat(cq.outcome()).isEqualTo(failed ? Outcome.MISMATCH : Outcome.OK);
                assertThat(cq.doNotRetry()).isEqualTo(failed);
                cookies.add(cq.cookie());
            }
            cq.publish();
            assertThat(cookies).containsExactly(first + 2L, first + 1L, (long) first);
        }
    }

    @Test
    void aCountThatTheFieldCannotHoldIsRefused() {
        assertThat(sq.writeZeroes(1, 1, 0, 0, false)).isEqualTo(Post.INVALID);
        assertThat(sq.writeZeroes(1, 1, 0, 65537, false)).isEqualTo(Post.INVALID);
        assertThat(sq.writeZeroes(1, 1, 0, 65536, false)).isEqualTo(Post.OK);
    }
}
