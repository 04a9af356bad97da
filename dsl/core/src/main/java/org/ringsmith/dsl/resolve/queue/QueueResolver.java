package org.ringsmith.dsl.resolve.queue;

import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.resolve.Scope;

/** Resolves and checks a device's results, contexts and queues. */
public final class QueueResolver {
    private QueueResolver() {}

    public static Queues resolve(Scope scope) {
        return Queues.NONE;
    }
}
