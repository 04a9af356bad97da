package org.ringsmith.runtime.registration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

@SuppressWarnings("MustBeClosedChecker") // When an arena can be closed is what is tested.
class ArenaHoldsTest {
    private final ArenaHolds holds = new ArenaHolds();

    @Test
    void anArenaStaysOpenUntilItsLastHoldEnds() {
        Arena arena = Arena.ofShared();
        MemorySegment one = arena.allocate(8);
        MemorySegment other = arena.allocate(8);
        holds.hold(one);
        holds.hold(other);

        assertThatIllegalStateException().isThrownBy(arena::close);
        holds.release(one);
        assertThatIllegalStateException().isThrownBy(arena::close);
        assertThat(other.fill((byte) 1).scope().isAlive()).isTrue();
        holds.release(other);
        arena.close();
        assertThat(other.scope().isAlive()).isFalse();
    }

    @Test
    void anInterruptedCallerStillHoldsAndReleases() {
        Arena arena = Arena.ofShared();
        MemorySegment memory = arena.allocate(8);
        Thread.currentThread().interrupt();
        holds.hold(memory);
        assertThatIllegalStateException().isThrownBy(arena::close);
        holds.release(memory);
        assertThat(Thread.interrupted()).isTrue();
        arena.close();
    }

    @Test
    void closedAndConfinedArenasAreRefused() {
        Arena closed = Arena.ofShared();
        MemorySegment freed = closed.allocate(8);
        closed.close();
        assertThatIllegalStateException().isThrownBy(() -> holds.hold(freed)).withMessageContaining("is closed");
        try (Arena confined = Arena.ofConfined()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> holds.hold(confined.allocate(8)))
                    .withMessageContaining("Arena.ofShared()");
        }
    }
}
