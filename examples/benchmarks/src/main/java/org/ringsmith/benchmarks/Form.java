package org.ringsmith.benchmarks;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Locale;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.RingArena;

/** The two forms of a generated queue, and how a program comes by each. */
enum Form {
    DIRECT,
    CHECKED;

    @SuppressWarnings("MustBeClosedChecker") // A fork needs its queues until it ends.
    Arena openArena() {
        return this == DIRECT ? RingArena.open() : Arena.ofShared();
    }

    List<String> jvmFlags() {
        return this == DIRECT ? List.of("--enable-native-access=ALL-UNNAMED") : List.of();
    }

    /** A driver falls back to the checked form in silence, and its times must not pass for the other's. */
    void require(Object queue) {
        if ((queue instanceof DirectQueue) != (this == DIRECT)) {
            throw new IllegalStateException(
                    queue.getClass().getName() + " is not of the " + name().toLowerCase(Locale.ROOT) + " form");
        }
    }
}
