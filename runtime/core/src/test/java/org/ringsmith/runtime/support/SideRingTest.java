package org.ringsmith.runtime.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ringsmith.runtime.Post;

class SideRingTest {
    private static final int DEPTH = 64;

    @Test
    void itsRunsSayWhatAListOfEveryEntryWould() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            SideRing ring = new SideRing(DEPTH);
            // Where each entry starts, and then where the next will.
            List<Long> starts = new ArrayList<>(List.of(0L));
            int tail = 0;
            int published = 0;
            int span = 1;
            for (int step = 0; step < 1_000; step++) {
                int entry = starts.size() - 1;
                long start = starts.getLast();
                span = random.nextInt(1 + seed % 9) == 0 ? random.nextInt(4) : span;
                switch (random.nextInt(20)) {
                    case 0 -> tail = random.nextInt(tail, published + 1);
                    case 1, 2 -> published = entry;
                    case 3 -> {
                        assertThat(ring.release(published, start))
                                .as("seed %d", seed)
                                .isEqualTo(starts.get(published));
                        starts.subList(published + 1, starts.size()).clear();
                    }
                    default -> {
                        boolean fits = span == 0
                                || ring.continues(entry, start, span, tail)
                                || ring.reserve(entry, start, span, tail) == Post.OK;
                        assertThat(fits).as("seed %d", seed).isEqualTo(start + span - starts.get(tail) <= DEPTH);
                        // Now and then a request fails after it has been given room.
                        if (fits && random.nextInt(10) != 0) {
                            starts.add(start + span);
                        }
                    }
                }
            }
        }
    }
}
