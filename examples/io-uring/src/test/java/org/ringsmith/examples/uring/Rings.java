package org.ringsmith.examples.uring;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;

final class Rings {
    private Rings() {}

    /** Skips the test where the kernel gives no such ring. */
    static Ring open(Ring.Options options) throws IOException {
        try {
            return Ring.open(options);
        } catch (UnavailableException e) {
            return abort("Assumption failed: " + e.getMessage());
        }
    }

    static void assumeAvailable() throws IOException {
        open(Ring.Options.of(1)).close();
    }
}
