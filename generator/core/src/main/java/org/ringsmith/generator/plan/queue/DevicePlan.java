package org.ringsmith.generator.plan.queue;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queues;

/** What ties a device's queues together: what each completion reads, and so what each work queue must remember. */
public record DevicePlan(Map<String, CompletionPlan> completions, Map<String, Ledger> ledgers) {
    public static DevicePlan of(Queues queues) {
        Map<String, CompletionPlan> completions = new LinkedHashMap<>();
        queues.completionQueues().forEach(queue -> completions.put(queue.name(), CompletionPlan.of(queue)));
        return new DevicePlan(completions, Ledger.of(queues, completions));
    }

    public CompletionPlan of(CompletionQueue queue) {
        return Objects.requireNonNull(completions.get(queue.name()));
    }
}
