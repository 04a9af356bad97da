package org.ringsmith.replay.c;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.lang.foreign.Arena;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Node;
import org.ringsmith.replay.Subject;
import org.ringsmith.replay.Trace;
import org.ringsmith.replay.TraceException;

/** Runs many traces with one build and, unless the C crashes, in one run of it. */
public final class CReplay {
    /** A trace, and its device's manifest and place in the program. */
    public record Job(Trace trace, Manifest manifest, int device) {}

    /**
     * What the program answered to one trace.
     *
     * @param crash what it printed, if it stopped before the trace's end
     */
    private record Replies(List<byte[]> each, @Nullable String crash) {}

    private final CForm form;
    private final IdentityHashMap<Job, Replies> replies = new IdentityHashMap<>();

    public CReplay(CProgram program, CForm form, List<Job> jobs) throws CProgram.Failure {
        this.form = form;
        List<byte[]> scripts = jobs.stream().map(this::script).toList();
        while (replies.size() < jobs.size()) {
            Wire.Out script = new Wire.Out();
            scripts.subList(replies.size(), jobs.size()).forEach(script::bytes);
            take(program.run(script.toBytes()), jobs);
        }
    }

    /** Hands over a job's run, step by step. What is wrong with its trace is thrown only now, at its own step. */
    public <T> T read(Job job, Function<Subject, T> reader) {
        Replies answered = Objects.requireNonNull(replies.get(job));
        try (Arena arena = Arena.ofConfined()) {
            return reader.apply(new Recording(new Steps(job.trace(), job.manifest(), form, arena), answered));
        }
    }

    private byte[] script(Job job) {
        Wire.Out script = new Wire.Out();
        try (Arena arena = Arena.ofConfined()) {
            Steps steps = new Steps(job.trace(), job.manifest(), form, arena);
            script.add(steps.opening(job.device()));
            steps.creations().forEach(creation -> script.add(creation.command()));
            job.trace().forEachStep(step -> {
                script.add(steps.of(step).command());
                return true;
            });
        } catch (TraceException _) {
            // The script ends here, and reading meets the same fault.
        }
        return script.toBytes();
    }

    private void take(CProgram.Run run, List<Job> jobs) throws CProgram.Failure {
        Wire.In results = new Wire.In(run.results());
        List<byte[]> each = new ArrayList<>();
        try {
            while (replies.size() < jobs.size()) {
                byte[] reply = results.bytes();
                if (reply.length > 0) {
                    each.add(reply);
                } else {
                    replies.put(jobs.get(replies.size()), new Replies(List.copyOf(each), null));
                    each.clear();
                }
            }
        } catch (BufferUnderflowException _) {
            replies.put(jobs.get(replies.size()), new Replies(each, run.report()));
            return;
        }
        if (run.status() != 0) {
            throw new CProgram.Failure("the C failed after its last trace, " + run.report());
        }
    }

    /** The generated C has crashed, or a sanitizer has stopped it. */
    public static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Crash(String message) {
            super(message);
        }
    }

    private static final class Recording implements Subject {
        private final Steps steps;
        private final Replies replies;
        private final int creations;
        private final JsonArray created = new JsonArray();
        private int next;

        Recording(Steps steps, Replies replies) {
            this.steps = steps;
            this.replies = replies;
            creations = steps.creations().size();
            steps.creations()
                    .forEach(creation -> created.addAll(result(creation).getAsJsonArray("memory")));
        }

        @Override
        public JsonObject creation() {
            JsonObject result = new JsonObject();
            result.add("memory", created);
            return result;
        }

        @Override
        public JsonObject run(Node step) {
            return result(steps.of(step));
        }

        @Override
        public Set<String> untold() {
            return steps.untold();
        }

        private JsonObject result(Exchange exchange) {
            if (next == replies.each().size()) {
                String place = next < creations ? "creating the queues" : "steps[" + (next - creations) + "]";
                throw new Crash(place + ": the C stopped, " + replies.crash());
            }
            Wire.In reply = new Wire.In(replies.each().get(next++));
            var _ = reply.truth();
            return exchange.result().apply(reply);
        }
    }
}
