package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.device.CompletionWriter;

/**
 * Both sides of a completion queue.
 *
 * @param strict the wrapper that a strict device hands out
 * @param rings an arena of its own, so that it can be freed before the device is
 */
record Cq(
        int number,
        CompletionQueue generated,
        @Nullable StrictCompletionQueue strict,
        CompletionWriter writer,
        Arena rings) {
    /** What the application holds. */
    CompletionQueue host() {
        return strict == null ? generated : strict;
    }

    void free() {
        rings.close();
        if (strict != null) {
            strict.events.close();
        }
    }
}
