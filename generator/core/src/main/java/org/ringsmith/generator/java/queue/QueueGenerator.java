package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.Form;

/** Generates a device's contexts, queues, driver and simulator. */
public final class QueueGenerator {
    private QueueGenerator() {}

    /** The name of the method that appends a kind of request, with buffers if it has a payload. */
    public static String methodName(Device device, WorkQueue queue, Requests.Kind kind) {
        QueueClass owner = new QueueClass(device, queue);
        WorkQueueClass.nameRequests(owner);
        return WorkQueueClass.requestName(owner, kind, Form.of(kind).getFirst());
    }

    /** The types, all of the device's package. */
    public static List<TypeSpec> generate(Device device) {
        Queues queues = device.queues();
        List<TypeSpec> types = new ArrayList<>();
        queues.contexts()
                .forEach(context ->
                        types.add(ClassLimits.checked(new ContextRecord(device, context).build(), context.origin())));
        Map<String, Ledger> ledgers = new LinkedHashMap<>();
        queues.workQueues().forEach(queue -> ledgers.put(queue.name(), new Ledger(device, queue)));
        // Completion queues go first: they decide what the work queues must remember, and which fields they share.
        queues.completionQueues()
                .forEach(queue -> types.add(
                        ClassLimits.checked(new CompletionQueueClass(device, queue, ledgers).build(), queue.origin())));
        ledgers.values()
                .forEach(ledger -> types.add(ClassLimits.checked(
                        new WorkQueueClass(ledger).build(), ledger.queue().origin())));
        Optional<DriverClass> driver = DriverClass.of(device, ledgers.values());
        driver.ifPresent(verbs -> types.add(verbs.build()));
        if (!ledgers.isEmpty() || !queues.completionQueues().isEmpty()) {
            types.add(SimulatorClass.of(device, ledgers.values(), driver.orElse(null)));
        }
        return types;
    }
}
