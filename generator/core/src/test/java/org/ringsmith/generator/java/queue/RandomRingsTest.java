package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.generator.CompiledDevice;

/** Rings that mix their features follow the model, and their readers read all of it. {@code -Drings.seeds=N} tries more. */
class RandomRingsTest {
    private static final CTape TAPE = new CTape(1);

    @AfterAll
    static void theCDoesTheSame(@TempDir Path sources) throws Exception {
        TAPE.play(sources);
    }

    static LongStream seeds() {
        return LongStream.range(Long.getLong("rings.first", 0), Long.getLong("rings.seeds", 14));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void followsItsDescription(long seed, @TempDir Path folder) {
        String text = RandomRings.text(seed);
        try {
            CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(text), folder);
            assertThat(Files.readString(
                            folder.resolve(compiled.sources()).resolve("org/example/rings/RingsSimulator.java")))
                    .contains("class JobsReader");
            assertThat(Trials.run(compiled, seed, false, TAPE.offer(text)).posted())
                    .isPositive();
            assertThat(Trials.run(compiled, seed, true).posted()).isPositive();
        } catch (Exception | AssertionError e) {
            throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
        }
    }
}
