package org.ringsmith.dsl.model.queue;

import java.util.List;
import java.util.stream.Stream;

/**
 * A device's queues and the contexts that they are made from.
 *
 * @param drafts after an error that leaves no sound queues, those that can still be drawn. They lack their faulty
 *     statements, have zeros for faulty values, and nothing is proved of them
 */
public record Queues(
        List<Context> contexts,
        List<WorkQueue> workQueues,
        List<CompletionQueue> completionQueues,
        List<Queue> drafts) {
    public static final Queues NONE = new Queues(List.of(), List.of(), List.of(), List.of());

    public static Queues of(List<Context> contexts, List<Queue> queues) {
        return new Queues(contexts, only(WorkQueue.class, queues), only(CompletionQueue.class, queues), List.of());
    }

    private static <Q extends Queue> List<Q> only(Class<Q> sort, List<Queue> queues) {
        return queues.stream().filter(sort::isInstance).map(sort::cast).toList();
    }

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
