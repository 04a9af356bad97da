package org.ringsmith.generator.java.queue;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.runtime.RingArena;

/** How much traffic a device's generated queues have carried, all of it as the model says. */
record Trials(int posted, int completed) {
    private static final int CREATIONS = 4;
    private static final int BATCHES = 30;

    private interface Creation {
        LiveQueue of(Queue queue, @Nullable LiveQueue ender) throws Exception;
    }

    /** With {@code bothSides}, the generated readers and writers play the device wherever they exist. */
    static Trials run(CompiledDevice compiled, long seed, boolean bothSides) throws Exception {
        return run(compiled, seed, bothSides, null);
    }

    /** The same, with the traffic of the checked form recorded for C. */
    static Trials run(CompiledDevice compiled, long seed, boolean bothSides, @Nullable CTape tape) throws Exception {
        Samples samples = new Samples(new Random(seed));
        Trials sum = new Trials(0, 0);
        for (int i = 0; i < CREATIONS; i++) {
            // The checked and the direct form take turns.
            try (Arena arena = i % 2 == 0 ? Arena.ofConfined() : RingArena.open()) {
                CTape recording = i % 2 == 0 ? tape : null;
                if (recording != null) {
                    recording.closeQueues();
                }
                Trials one = run(
                        compiled,
                        samples,
                        (queue, ender) ->
                                new LiveQueue(compiled, queue, samples, arena, ender).recordedOn(recording, ender),
                        bothSides);
                sum = new Trials(sum.posted + one.posted, sum.completed + one.completed);
            }
        }
        return sum;
    }

    private static Trials run(CompiledDevice compiled, Samples samples, Creation creation, boolean bothSides)
            throws Exception {
        Queues queues = compiled.device().queues();
        List<PollingTrial> pollers = new ArrayList<>();
        for (CompletionQueue queue : queues.completionQueues()) {
            pollers.add(new PollingTrial(queue, creation.of(queue, null), bothSides, samples));
        }
        List<PostingTrial> posters = new ArrayList<>();
        for (WorkQueue queue : queues.workQueues()) {
            posters.add(poster(compiled, queue, pollers, bothSides, samples, creation));
        }
        for (int batch = 0; batch < BATCHES; batch++) {
            for (PostingTrial poster : posters) {
                poster.postBatch();
                if (pollers.stream().noneMatch(poller -> poller.served.contains(poster))
                        && (bothSides || samples.oneIn(2))) {
                    poster.letDeviceTake();
                }
                pollers.stream()
                        .filter(poller -> poller.served.contains(poster))
                        .forEach(PollingTrial::complete);
            }
            pollers.forEach(PollingTrial::complete);
        }
        pollers.forEach(PollingTrial::removeOne);
        return new Trials(
                posters.stream().mapToInt(PostingTrial::posted).sum(),
                pollers.stream().mapToInt(PollingTrial::completed).sum());
    }

    private static PostingTrial poster(
            CompiledDevice compiled,
            WorkQueue queue,
            List<PollingTrial> pollers,
            boolean bothSides,
            Samples samples,
            Creation creation)
            throws Exception {
        List<CompletionQueue> all = compiled.device().queues().completionQueues();
        for (int i = 0; i < all.size(); i++) {
            for (Stmt stmt : ExprTree.statements(all.get(i).body()).toList()) {
                if (stmt instanceof CompletionStmt.Ends ends && ends.queue().equals(queue.name())) {
                    LiveQueue live = creation.of(queue, pollers.get(i).live);
                    PostingTrial poster = new PostingTrial(queue, live, ends.mode(), bothSides, samples);
                    pollers.get(i).serve(poster);
                    if (queue.serves() != null) {
                        PollingTrial second =
                                new PollingTrial(all.get(i), creation.of(all.get(i), null), bothSides, samples);
                        second.serve(poster);
                        pollers.add(second);
                    }
                    return poster;
                }
            }
        }
        return new PostingTrial(queue, creation.of(queue, null), CompletionStmt.Ends.Mode.OLDEST, bothSides, samples);
    }
}
