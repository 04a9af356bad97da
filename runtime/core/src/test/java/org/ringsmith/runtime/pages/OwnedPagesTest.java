package org.ringsmith.runtime.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Without guard pages, as applications run. */
class OwnedPagesTest {
    private static final int CHUNK = 1 << 20;

    private final OwnedPages pages = OwnedPages.open(Arena.ofShared(), false);

    @BeforeEach
    void needsNativeAccess() {
        assumeTrue(OwnedPages.isSupported(), "needs 64-bit Linux, and Java with --enable-native-access=ALL-UNNAMED");
    }

    @AfterEach
    void close() {
        pages.close();
    }

    @Test
    void allocationsThatShareAChunkAreAlignedZeroedAndItsOwn() {
        Random random = new Random(1);
        List<MemorySegment> all = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            int size = random.nextInt(2 * CHUNK) >> random.nextInt(22);
            long alignment = 1L << random.nextInt(22);
            MemorySegment segment = pages.allocate(size, alignment);

            assertThat(segment.address() % alignment).isZero();
            assertThat(segment.mismatch(MemorySegment.ofArray(new byte[size]))).isEqualTo(-1);
            all.add(segment.fill((byte) 1));
        }

        assertThat(OwnedPages.borrow(all)).isSameAs(pages);
    }

    @Test
    void doorbellsAreTakenAwayBeforeAMappingThatAlsoHoldsARingAndRingsLast() {
        for (int turn = 0; turn < 3; turn++) {
            // Each has a mapping of its own, and each role is given to each place in turn.
            List<MemorySegment> three =
                    List.of(pages.allocate(CHUNK, 1), pages.allocate(CHUNK, 1), pages.allocate(CHUNK, 1));
            long doorbell = pages.address(three.get(turn), false);
            long mixed = pages.address(three.get((turn + 1) % 3), true);
            pages.address(three.get((turn + 1) % 3), false);
            long ring = pages.address(three.get((turn + 2) % 3), true);

            assertThat(pages.swapOrder()).containsSubsequence(doorbell, mixed, ring);
        }
    }
}
