package org.ringsmith.generator.ir;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;

/**
 * All that the host does with one device's queues.
 *
 * @param structs one for each queue, by its name
 */
public record Program(Device device, List<Settings> contexts, Map<String, Struct> structs) {
    public Struct struct(Queue queue) {
        return Objects.requireNonNull(structs.get(queue.name()));
    }
}
