package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.devices.erdma.ErdmaSimulator;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.loopback.Loopback;

/** Which form a queue takes, and that the two store the same. */
class FormsTest {
    private static final boolean DIRECT = Boolean.getBoolean("ringsmith.guardPages")
            && System.getProperty("os.name").equals("Linux");

    @ParameterizedTest
    @EnumSource
    void aRingArenaGivesDirectQueuesJustWhereThereIsNativeAccess(Card card) {
        Rig rig = new Rig(card);
        Rig.Qp qp = rig.qp(5);

        assertThat(List.of(rig.cq, qp.sq, qp.rq)).allMatch(queue -> queue instanceof DirectQueue == DIRECT);
    }

    @Test
    void soDoesTheLoopbackAndWithoutNativeAccessNothingAsksForIt() {
        try (Loopback device = new Loopback(new ErdmaSimulator())) {
            assertThat(device.createCq(4) instanceof DirectQueue).isEqualTo(DIRECT);
        }
        // The JVM grants it when it warns.
        assertThat(RingArena.class.getModule().isNativeAccessEnabled())
                .isEqualTo(Boolean.getBoolean("ringsmith.guardPages"));
    }

    @Test
    void oneRegionThatTheArenaDoesNotOwnMakesTheQueueChecked(@TempDir Path folder) throws IOException {
        Rig rig = new Rig(Card.MLX5);
        RingArena arena = Arenas.open();
        try (RandomAccessFile file =
                new RandomAccessFile(folder.resolve("record").toFile(), "rw")) {
            for (MemorySegment foreign : List.of(
                    Arena.global().allocate(8, 8),
                    Arenas.open().allocate(8, 8),
                    file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 8, arena))) {
                Regions regions = Regions.allocate(rig.driver.cqRegions(Rig.SETTINGS), arena)
                        .put("dbrec", foreign);

                assertThat(rig.driver.createCq(Rig.SETTINGS, regions)).isNotInstanceOf(DirectQueue.class);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void inlineBytesOfEveryLengthAreStoredAlikeOverOldOnesAndRoundTheEnd(Card card) {
        byte[] bytes = new byte[100];
        new Random(1).nextBytes(bytes);
        for (int slot : new int[] {0, card.sendDepth() - 1}) {
            for (int length = 0; length <= 97; length++) {
                MemorySegment source = MemorySegment.ofArray(bytes).asSlice(0, 3 + length);
                try (Arena checked = Arena.ofConfined();
                        Arena other = RingArena.open()) {
                    assertThat(sendInline(card, other, slot, source))
                            .as("%d bytes at slot %d", length, slot)
                            .isEqualTo(sendInline(card, checked, slot, source));
                }
            }
        }
    }

    /** What comes of sending all but the first three bytes from that slot. */
    private static List<Object> sendInline(Card card, Arena arena, int slot, MemorySegment source) {
        Rig rig = new Rig(
                card,
                Map.of("max_inline", card.name().startsWith("XSCALE") ? 64L : 96L),
                Catalog.loader(card.device()),
                arena);
        Rig.Qp qp = rig.qp(5);
        for (int i = 0; i < slot; i++) {
            assertThat(qp.sq.send(i, SendFlags.SIGNALED, 1, 8, 1)).isEqualTo(Post.OK);
            qp.sq.publish();
            qp.sent(i);
            assertThat(rig.cq.next()).isTrue();
        }
        qp.shared.segment("sq").fill((byte) 0x5a);
        int code = qp.sq.sendInline(1, 0, source, 3, (int) source.byteSize() - 3);
        qp.sq.publish();
        return List.of(code, qp.shared.snapshot(true), qp.shared.doorbells());
    }
}
