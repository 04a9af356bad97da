package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.CompiledDevice;

/** Of queues that are written carelessly, those that the checks accept are right. {@code -Dqueue.seeds=N} tries more. */
class SoundnessPropertyTest {
    private static final int SEEDS = 100 * Integer.getInteger("queue.seeds", 15);
    private static final int RUNS = 100;
    private static final int QUEUES_IN_A_DEVICE = 50;

    private static final Map<String, Queue> ACCEPTED = new LinkedHashMap<>();

    @BeforeAll
    static void checkThem() {
        for (long seed = 0; seed < SEEDS; seed++) {
            String text = CarelessQueue.text(seed);
            Analysis analysis = Descriptions.ofText(CarelessQueue.device(List.of(text)));
            if (!analysis.hasErrors()) {
                Queues queues = analysis.devices().getFirst().queues();
                ACCEPTED.put(
                        text,
                        seed % 2 == 0
                                ? queues.workQueues().getFirst()
                                : queues.completionQueues().getFirst());
            }
        }
    }

    @Test
    void enoughOfEachSortAreAcceptedAndEnoughRefused() {
        for (Class<?> sort : List.of(WorkQueue.class, CompletionQueue.class)) {
            assertThat(ACCEPTED.values().stream().filter(sort::isInstance).count())
                    .isBetween(SEEDS / 12L, SEEDS * 5L / 12);
        }
    }

    @Test
    void everyValueLiesInItsClaimedRangeAndNoImpossiblePathIsTaken() {
        Samples samples = new Samples(new Random(1));
        int judged = 0;
        for (Map.Entry<String, Queue> each : ACCEPTED.entrySet()) {
            try {
                for (int run = 0; run < RUNS; run++) {
                    judged += Audit.run(each.getValue(), samples) ? 1 : 0;
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(e.getMessage() + "\n" + each.getKey(), e);
            }
        }
        assertThat(judged).isGreaterThan(ACCEPTED.size() * RUNS / 5);
    }

    @Test
    void allCompileAndDoWhatTheySay(@TempDir Path folder) throws Exception {
        // Compiling a queue takes far longer than checking it.
        List<String> texts = ACCEPTED.keySet().stream().limit(SEEDS / 10).toList();
        int carried = 0;
        for (int first = 0; first < texts.size(); first += QUEUES_IN_A_DEVICE) {
            List<String> some = texts.subList(first, Math.min(first + QUEUES_IN_A_DEVICE, texts.size()));
            Device device = CompiledDevice.resolve(CarelessQueue.device(some));
            Trials trials = Trials.run(CompiledDevice.of(device, folder.resolve("from" + first)), first, false);
            carried += trials.posted() + trials.completed();
        }
        assertThat(carried).isGreaterThan(texts.size() * RUNS / 2);
    }
}
