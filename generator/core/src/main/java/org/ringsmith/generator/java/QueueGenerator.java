package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.queue.ContextRecord;
import org.ringsmith.generator.java.queue.DriverClass;
import org.ringsmith.generator.java.queue.Identifiers;
import org.ringsmith.generator.java.queue.QueueClass;
import org.ringsmith.generator.java.sim.SimulatorClass;
import org.ringsmith.generator.lower.Lowering;
import org.ringsmith.generator.plan.queue.DevicePlan;

/** Generates a device's contexts, queues, driver and simulator: it plans, lowers, and then prints. */
final class QueueGenerator {
    private final Device device;
    private final DevicePlan plan;
    private final Program program;
    private final Identifiers names;

    QueueGenerator(Device device) {
        this.device = device;
        this.plan = DevicePlan.of(device.queues());
        this.program = Lowering.lower(device, plan);
        this.names = new Identifiers(program);
    }

    /** The name of the method that appends a kind of request, with buffers if it has a payload. */
    String methodName(WorkQueue queue, Requests.Kind kind) {
        return names.in(program.struct(queue)).post(kind.name());
    }

    /** The types, all of the device's package. {@code notes} is told what the simulator lacks. */
    List<TypeSpec> types(Consumer<String> notes) {
        List<TypeSpec> types = new ArrayList<>();
        for (int i = 0; i < program.contexts().size(); i++) {
            ClassName name =
                    JavaNames.className(device, device.queues().contexts().get(i));
            types.add(new ContextRecord(names, program.contexts().get(i), name).build());
        }
        program.structs().values().forEach(struct -> types.add(QueueClass.of(names, struct)));
        Optional<DriverClass> driver = DriverClass.of(names, plan.ledgers().values());
        driver.ifPresent(verbs -> types.add(verbs.build()));
        if (!program.structs().isEmpty()) {
            types.add(SimulatorClass.of(
                    names,
                    plan.ledgers().values(),
                    driver.map(DriverClass::queues).orElse(List.of()),
                    notes));
        }
        return types;
    }
}
