package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.queue.Queues;

/** Generates a device's contexts, queues, driver and simulator. */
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
        Optional<DriverClass> driver = DriverClass.of(device, ledgers.values());
        driver.ifPresent(verbs -> types.add(verbs.build()));
        if (!ledgers.isEmpty() || !queues.completionQueues().isEmpty()) {
            types.add(SimulatorClass.of(device, ledgers.values(), driver.orElse(null)));
        }
        return types;
    }
}
