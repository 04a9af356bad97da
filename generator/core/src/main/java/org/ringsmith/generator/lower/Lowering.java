package org.ringsmith.generator.lower;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.lower.poll.Polling;
import org.ringsmith.generator.lower.post.WorkQueues;
import org.ringsmith.generator.lower.state.Contexts;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.plan.queue.DevicePlan;

/** Turns a device's queues into a program. All that is planned is known before any queue is lowered. */
public final class Lowering {
    private Lowering() {}

    public static Program lower(Device device, DevicePlan plan) {
        Queues queues = device.queues();
        Map<String, QueueState> states = new LinkedHashMap<>();
        Stream.concat(queues.completionQueues().stream(), queues.workQueues().stream())
                .forEach(queue -> states.put(queue.name(), new QueueState(queue)));
        Map<String, WorkState> work = new LinkedHashMap<>();
        plan.ledgers()
                .forEach((name, ledger) ->
                        work.put(name, new WorkState(Objects.requireNonNull(states.get(name)), ledger)));
        work.values().forEach(WorkQueues::lower);
        for (CompletionQueue queue : queues.completionQueues()) {
            new Polling(Objects.requireNonNull(states.get(queue.name())), plan.of(queue), work).lower();
        }
        Map<String, Struct> structs = new LinkedHashMap<>();
        states.forEach((name, state) -> structs.put(name, state.struct()));
        return new Program(
                device,
                queues.contexts().stream()
                        .map(context -> Contexts.lower(context, queues))
                        .toList(),
                structs);
    }
}
