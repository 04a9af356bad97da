package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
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
import org.ringsmith.generator.ManualPage;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;

/** Completion queues that mix their features follow the model, and so do their writers. {@code -Dcompletions.seeds=N} tries more. */
class RandomCompletionsTest {
    private static final CTape TAPE = new CTape(1);

    @AfterAll
    static void theCDoesTheSame(@TempDir Path sources) throws Exception {
        TAPE.play(sources);
    }

    static LongStream seeds() {
        return LongStream.range(Long.getLong("completions.first", 0), Long.getLong("completions.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void followsItsDescription(long seed, @TempDir Path folder) {
        check(RandomCompletions.text(seed), seed, folder);
    }

    static Stream<String> patterns() throws IOException {
        return Pattern.compile("(?s)```wqe\n(.*?)```")
                .matcher(ManualPage.named("patterns.md").text())
                .results()
                .map(block -> block.group(1));
    }

    @ParameterizedTest(name = "pattern {index}")
    @MethodSource("patterns")
    void soDoesEachPatternOfTheManual(String text, @TempDir Path folder) {
        check(text, 1, folder);
        assertThat(JavaGenerator.generate(CompiledDevice.resolve(text)))
                .allSatisfy(file -> assertThat(file.notes()).isEmpty());
    }

    private static void check(String text, long seed, Path folder) {
        try {
            Analysis analysis = Descriptions.ofText(text);
            assertThat(analysis.findings().stream().filter(Finding::isError)).isEmpty();
            Device device = analysis.devices().getLast();
            CompiledDevice compiled = CompiledDevice.of(device, folder);
            assertThat(compiled.sources().resolve(JavaGenerator.path(JavaNames.deviceClass(device, "Simulator"))))
                    .content()
                    .doesNotContainPattern("There is no \\w+Writer");
            assertThat(Trials.run(compiled, seed, false, TAPE.offer(text)).completed())
                    .isPositive();
            assertThat(Trials.run(compiled, seed, true).posted()).isPositive();
        } catch (Exception | AssertionError e) {
            throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
        }
    }
}
