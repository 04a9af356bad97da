package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.java.queue.CarelessQueue.Sort;

/** Of queues that are written carelessly, those that the checks accept are right. {@code -Dqueue.seeds=N} tries more. */
class SoundnessPropertyTest {
    private static final int SEEDS = 100 * Integer.getInteger("queue.seeds", 12);
    private static final int RUNS = 100;
    private static final int QUEUES_IN_A_DEVICE = 50;

    private static final List<Accepted> ACCEPTED = new ArrayList<>();

    private record Accepted(Sort sort, String text, List<Queue> queues) {}

    @BeforeAll
    static void checkThem() {
        for (long seed = 0; seed < SEEDS; seed++) {
            String text = CarelessQueue.text(seed);
            Analysis analysis = Descriptions.ofText(CarelessQueue.device(List.of(text)));
            if (!analysis.hasErrors()) {
                Queues queues = analysis.devices().getFirst().queues();
                List<Queue> all = new ArrayList<>(queues.workQueues());
                all.addAll(queues.completionQueues());
                ACCEPTED.add(new Accepted(Sort.of(seed), text, all));
            }
        }
    }

    private static List<Accepted> accepted(Sort sort) {
        return ACCEPTED.stream().filter(each -> each.sort() == sort).toList();
    }

    @ParameterizedTest
    @EnumSource
    void enoughAreAcceptedAndEnoughRefused(Sort sort) {
        int tried = SEEDS / Sort.values().length;
        assertThat(accepted(sort).size()).isBetween(tried / 6, tried * 5 / 6);
    }

    @ParameterizedTest
    @EnumSource
    void everyValueLiesInItsClaimedRangeAndNoImpossiblePathIsTaken(Sort sort) {
        Samples samples = new Samples(new Random(1));
        int judged = 0;
        for (Accepted each : accepted(sort)) {
            try {
                for (int run = 0; run < RUNS; run++) {
                    judged += Audit.run(each.queues(), samples) ? 1 : 0;
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(e.getMessage() + "\n" + each.text(), e);
            }
        }
        assertThat(judged).isGreaterThan(accepted(sort).size() * RUNS / 5);
    }

    @Test
    void allCompileAndDoWhatTheySay(@TempDir Path folder) throws Exception {
        // Compiling a queue takes far longer than checking it.
        List<String> texts =
                ACCEPTED.stream().map(Accepted::text).limit(SEEDS / 10).toList();
        int carried = 0;
        CTape tape = new CTape(1);
        for (int first = 0; first < texts.size(); first += QUEUES_IN_A_DEVICE) {
            List<String> some = texts.subList(first, Math.min(first + QUEUES_IN_A_DEVICE, texts.size()));
            Device device = CompiledDevice.resolve(CarelessQueue.device(some));
            Trials trials = Trials.run(
                    CompiledDevice.of(device, folder.resolve("from" + first)),
                    first,
                    false,
                    CTape.TAKES_ALL ? tape.offer(CarelessQueue.device(some)) : null);
            carried += trials.posted() + trials.completed();
        }
        assertThat(carried).isGreaterThan(texts.size() * RUNS / 2);
        if (CTape.TAKES_ALL) {
            tape.play(folder);
        }
    }
}
