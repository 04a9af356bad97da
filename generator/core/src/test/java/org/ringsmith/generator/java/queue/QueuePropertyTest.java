package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.generator.CompiledDevice;

/** Whatever the checks accept compiles and follows its description. {@code -Dqueue.seeds=N} tries more. */
class QueuePropertyTest {
    private static final int SEEDS = Integer.getInteger("queue.seeds", 15);

    private static final CTape TAPE = new CTape(3);

    @TempDir
    Path folder;

    @AfterAll
    static void theCDoesTheSame(@TempDir Path sources) throws Exception {
        TAPE.play(sources);
    }

    @Test
    void randomLayoutsAndExpressions() {
        long busy = LongStream.rangeClosed(1, SEEDS)
                .filter(seed -> carriesTraffic(RandomQueues.text(seed, seed % 2 == 0), seed, false))
                .count();
        assertThat(busy).isGreaterThan(SEEDS * 3L / 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"card", "virtq", "uring"})
    void namesThatJavaAndTheGeneratedCodeUse(String device) {
        HostileNames names = new HostileNames(Variant.resource(device + ".wqe"));
        assertThat(LongStream.rangeClosed(1, SEEDS / 5).boxed().toList()).allSatisfy(seed -> {
            String text = names.renamed(seed);
            CompiledDevice.resolve(text);
            assertThat(carriesTraffic(text, seed, true)).as(text).isTrue();
        });
    }

    private boolean carriesTraffic(String text, long seed, boolean bothSides) {
        Analysis analysis = Descriptions.ofText(text);
        if (analysis.hasErrors()) {
            return false;
        }
        try {
            CompiledDevice compiled = CompiledDevice.of(analysis.devices().getFirst(), folder.resolve("seed" + seed));
            if (!bothSides) {
                // The device's side may be missing, or find no entry, but what there is of it must not fail.
                Trials.run(compiled, seed, true);
            }
            return Trials.run(compiled, seed, bothSides, TAPE.offer(text)).completed() > 0;
        } catch (Exception | AssertionError e) {
            throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
        }
    }
}
