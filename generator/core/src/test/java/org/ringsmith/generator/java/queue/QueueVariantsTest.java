package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.Sweep;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;

/** Made-up devices in many shapes compile, and both their sides do what the description says. {@code -Dqueue.variant=WORDS} picks some by their titles. */
class QueueVariantsTest {
    private static final CTape TAPE = new CTape(20);

    @AfterAll
    static void theCDoesTheSame(@TempDir Path sources) throws Exception {
        TAPE.play(sources);
    }

    static Stream<Variant> variants() {
        String words = System.getProperty("queue.variant");
        return words == null
                ? Sweep.of(Variant.all().toList()).stream()
                : Variant.all().filter(variant -> variant.title().contains(words));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void followsItsDescription(Variant variant, @TempDir Path folder) throws Exception {
        Analysis analysis = Descriptions.ofText(variant.text());
        assertThat(analysis.findings()).noneMatch(Finding::isError);
        Device device = analysis.devices().getLast();
        CompiledDevice compiled = CompiledDevice.of(device, folder);

        Path simulator = compiled.sources().resolve(JavaGenerator.path(JavaNames.deviceClass(device, "Simulator")));
        List<String> missing = Files.readAllLines(simulator).stream()
                .filter(line -> line.contains("There is no"))
                .toList();
        assertThat(missing)
                .zipSatisfy(
                        variant.missingSides(), (line, why) -> assertThat(line).contains(why));

        for (boolean bothSides : missing.isEmpty() ? List.of(false, true) : List.of(false)) {
            Trials trials = Trials.run(compiled, 1, bothSides, bothSides ? null : TAPE.offer(variant.title()));
            assertThat(trials.posted() == 0)
                    .isEqualTo(device.queues().workQueues().isEmpty());
            assertThat(trials.completed() == 0)
                    .isEqualTo(device.queues().completionQueues().isEmpty());
        }
    }
}
