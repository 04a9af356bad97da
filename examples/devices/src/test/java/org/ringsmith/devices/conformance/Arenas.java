package org.ringsmith.devices.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.ringsmith.runtime.RingArena;

/** Memory that lasts for one test. Its queues are direct where the tests run with native access, and else checked. */
public final class Arenas implements AfterEachCallback {
    private static final Deque<RingArena> OPEN = new ArrayDeque<>();

    static synchronized RingArena open() {
        OPEN.add(RingArena.open());
        return OPEN.getLast();
    }

    static void assumeDirect() {
        assumeTrue(open().ownsItsPages(), "needs 64-bit Linux, and Java with --enable-native-access=ALL-UNNAMED");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        synchronized (Arenas.class) {
            OPEN.stream().filter(arena -> arena.scope().isAlive()).forEach(RingArena::close);
            OPEN.clear();
        }
    }
}
