package org.ringsmith.replay;

import com.google.gson.JsonObject;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** One run of a trace on a device's generated classes. Every method throws {@link TraceException} for a bad trace. */
public final class Replayer {
    /**
     * How a run compares with what its trace expects.
     *
     * @param steps how many were run
     * @param expectations how many of those had an {@code expect}
     * @param faults what is wrong in the first step that differs; empty if none does
     */
    public record Verdict(int steps, int expectations, List<String> faults) {}

    private final DeviceClasses classes;
    private final Memory memory;
    private final Queues queues;
    private final Poster poster;
    private final Poller poller;

    /** What creating the queues wrote, which belongs to no step. */
    private final JsonObject creation;

    private Replayer(Trace trace, DeviceClasses classes, Form form, Arena arena) {
        this.classes = classes;
        memory = new Memory(trace.header(), arena);
        queues = new Queues(trace.header(), classes, memory);
        poster = new Poster(form, new Requests(trace.header(), classes));
        poller = new Poller(form, classes.addedMembers());
        creation = withMemory(new JsonObject());
    }

    /** Runs a trace, and gives the result of every step as one line of JSON. */
    public static String replay(Trace trace, DeviceClasses classes, Form form) {
        StringJoiner line = new StringJoiner(",", "{\"steps\":[", "]}");
        try (Arena arena = Arena.ofConfined()) {
            run(trace, classes, form, arena, _ -> {}, (_, result) -> {
                line.add(result.toString());
                return true;
            });
        }
        return line.toString();
    }

    /** Runs a trace up to the first step that does not do what it expects. */
    public static Verdict check(Trace trace, DeviceClasses classes, Form form) {
        try (Arena arena = Arena.ofConfined()) {
            return check(trace, classes, form, arena);
        }
    }

    /** The same, with the regions in that arena. */
    public static Verdict check(Trace trace, DeviceClasses classes, Form form, Arena arena) {
        Comparison comparison = new Comparison(trace.header());
        List<String> faults = new ArrayList<>();
        run(
                trace,
                classes,
                form,
                arena,
                comparison::created,
                (step, result) -> !faults.addAll(comparison.faults(step, result)));
        return new Verdict(comparison.steps(), comparison.expectations(), List.copyOf(faults));
    }

    private static void run(
            Trace trace,
            DeviceClasses classes,
            Form form,
            Arena arena,
            Consumer<JsonObject> created,
            BiPredicate<Node, JsonObject> results) {
        Replayer replayer = new Replayer(trace, classes, form, arena);
        created.accept(replayer.creation);
        trace.forEachStep(step -> results.test(step, replayer.run(step)));
    }

    private JsonObject run(Node step) {
        return switch (Verb.of(step)) {
            case POST_SEND ->
                withMemory(
                        poster.send(queues.qp(step).sendQueue(), step.get("wrs").items()));
            case POST_RECV ->
                withMemory(poster.receive(
                        queues.qp(step).recvQueue(), step.get("wrs").items()));
            case POST_SRQ_RECV ->
                withMemory(poster.receive(queues.srq(step), step.get("wrs").items()));
            case POLL_CQ ->
                withMemory(poller.poll(queues.cq(step), step.get("max").count()));
            case ARM_CQ -> arm(step);
            case DEVICE_WRITE -> {
                memory.write(step);
                yield new JsonObject();
            }
            case QP_ERROR -> {
                queues.qp(step).enterError();
                yield new JsonObject();
            }
            case ENCODE -> Codecs.encode(classes.layout(step.get("layout")), step);
            case DECODE -> Codecs.decode(classes.layout(step.get("layout")), step);
        };
    }

    private JsonObject arm(Node step) {
        try {
            queues.cq(step).arm(step.get("solicited").bool());
        } catch (UnsupportedOperationException e) {
            throw step.error("arms a completion queue whose description has no action 'arm'");
        }
        return withMemory(new JsonObject());
    }

    private JsonObject withMemory(JsonObject result) {
        result.add("memory", memory.takeChanges());
        return result;
    }
}
