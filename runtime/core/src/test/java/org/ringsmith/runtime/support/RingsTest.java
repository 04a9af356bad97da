package org.ringsmith.runtime.support;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ringsmith.runtime.Regions;

class RingsTest {
    private static final int RING = 128;

    @Test
    void copiesEveryLengthToEveryOffsetAndTouchesNothingElse() {
        byte[] source = new byte[RING];
        new Random(1).nextBytes(source);
        for (int length = 0; length <= 100; length++) {
            for (int at = 0; at < RING; at++) {
                byte[] expected = new byte[RING];
                for (int i = 0; i < length; i++) {
                    expected[(at + i) % RING] = source[3 + i];
                }
                byte[] ring = new byte[RING];
                MemorySegment from = MemorySegment.ofArray(source).asSlice(0, 3 + length);
                Rings.copy(from, 3, length, MemorySegment.ofArray(ring), at);
                assertThat(ring).as("%d bytes at %d", length, at).isEqualTo(expected);
            }
        }
    }

    @Test
    void zeroesEveryLengthAndNothingElse() {
        for (int length = 0; length <= 100; length++) {
            MemorySegment ring = MemorySegment.ofArray(new byte[RING]).fill((byte) 1);
            byte[] expected = ring.toArray(JAVA_BYTE);
            Arrays.fill(expected, 5, 5 + length, (byte) 0);
            Rings.zero(ring, 5, length);
            assertThat(ring.toArray(JAVA_BYTE)).isEqualTo(expected);
        }
    }

    @Test
    void aRingPastTheLimitIsRefused() {
        Regions regions = new Regions().put("ring", Arena.ofAuto().allocate(8, 8));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rings.region(regions, "ring", 1L << 33))
                .withMessageContaining("4 GiB is the most");
    }
}
