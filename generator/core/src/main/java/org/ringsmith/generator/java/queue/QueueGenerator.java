package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.queue.Queues;

/** Generates a device's contexts, queues and driver. */
public final class QueueGenerator {
    private QueueGenerator() {}

    /** The types, all of the device's package. */
    public static List<TypeSpec> generate(Device device) {
        Queues queues = device.queues();
        List<TypeSpec> types = new ArrayList<>();
        queues.contexts().forEach(context -> types.add(new ContextRecord(device, context).build()));
        Map<String, Ledger> ledgers = new LinkedHashMap<>();
        queues.workQueues().forEach(queue -> ledgers.put(queue.name(), new Ledger(device, queue)));
        // Completion queues go first: they decide what the work queues must remember, and which fields they share.
        queues.completionQueues().forEach(queue -> types.add(new CompletionQueueClass(device, queue, ledgers).build()));
        ledgers.values().forEach(ledger -> types.add(new WorkQueueClass(ledger).build()));
        DriverClass.of(device, ledgers.values()).ifPresent(driver -> types.add(driver.builder().build()));
        return types;
    }
}
