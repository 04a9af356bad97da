package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.replay.DeviceClasses;
import org.ringsmith.replay.Form;
import org.ringsmith.replay.Replayer;
import org.ringsmith.replay.Trace;

class TracesTest {
    static List<Path> traces() {
        return Catalog.files("*/traces/*.json");
    }

    @ParameterizedTest
    @MethodSource("traces")
    void theGeneratedCodeDoesWhatTheReferenceDid(Path file) {
        assertAgreesInEveryForm(Trace.read(file), Arenas.open());
    }

    @Test
    void everyDeviceWithConnectedQpsHasACardForTheQueueTests() {
        assertThat(Catalog.verbsDevices().filter(device -> !device.startsWith("efa")))
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Card.values()).map(Card::device).toList());
    }

    static void assertAgreesInEveryForm(Trace trace, Arena memory) {
        DeviceClasses classes = Catalog.classes(trace.device());
        for (Form form : Form.values()) {
            Replayer.Verdict verdict = Replayer.check(trace, classes, form, memory);
            assertThat(verdict.faults()).as("%s form", form).isEmpty();
            assertThat(verdict.expectations()).isPositive();
        }
    }
}
