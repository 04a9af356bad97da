package org.ringsmith.dsl.model.queue;

import java.util.List;
import java.util.stream.Stream;

/** A device's queues and the contexts that they are made from. */
public record Queues(List<Context> contexts, List<WorkQueue> workQueues, List<CompletionQueue> completionQueues) {
    public static final Queues NONE = new Queues(List.of(), List.of(), List.of());

    /** The work queues, and then the completion queues. */
    public List<Queue> all() {
        return Stream.<Queue>concat(workQueues.stream(), completionQueues.stream())
                .toList();
    }

    public WorkQueue workQueue(String name) {
        return workQueues.stream()
                .filter(q -> q.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
