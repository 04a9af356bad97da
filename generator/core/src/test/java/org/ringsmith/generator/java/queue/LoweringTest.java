package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.Lowering;
import org.ringsmith.generator.plan.queue.DevicePlan;

/** What the IR promises a printer, beyond what the Java printer needs of it. */
class LoweringTest {
    private static List<Struct> structs(String name) {
        Device device = CompiledDevice.resolve(Variant.resource(name + ".wqe"));
        return List.copyOf(
                Lowering.lower(device, DevicePlan.of(device.queues())).structs().values());
    }

    private static Stream<Op> statements(Struct struct) {
        return struct.routines().stream()
                .filter(routine -> routine.role() != Routine.Role.SEEK)
                .flatMap(routine -> Trees.statements(routine.body().ops()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"card", "virtq", "uring", "golden", "fabric"})
    void eachSideWritesOnlyItsOwnFields(String device) {
        for (Struct struct : structs(device)) {
            assertThat(statements(struct)
                            .flatMap(op -> op instanceof Op.Assign(Val.Get target, Val value)
                                    ? Stream.of(target.field().writer())
                                    : Stream.empty()))
                    .containsOnly(struct.queue() instanceof WorkQueue ? Field.Writer.POSTER : Field.Writer.POLLER);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"card", "virtq", "uring", "golden", "fabric"})
    void noTwoRoutinesNeedOverloading(String device) {
        for (Struct struct : structs(device)) {
            assertThat(struct.routines())
                    .map(routine -> List.of(routine.name(), routine.role(), routine.earlierVersion()))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aCompletionQueueFinishesReadingBeforeItHandsSlotsBack() {
        assertThat(structs("golden"))
                .map(struct -> statements(struct)
                        .filter(Op.Fence.class::isInstance)
                        .distinct()
                        .toList())
                .containsExactly(
                        List.of(Op.Fence.FROM_DEVICE, Op.Fence.TO_THREAD, Op.Fence.AFTER_READING),
                        List.of(Op.Fence.TO_DEVICE, Op.Fence.BEFORE_REGISTER, Op.Fence.FROM_THREAD));
    }
}
