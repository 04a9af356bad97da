package org.ringsmith.replay;

import com.google.gson.JsonObject;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One run of a trace on a device's generated classes. Every method throws {@link TraceException} for a bad trace. */
public final class Replayer implements Subject {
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

    private final JsonObject creation;

    private Replayer(Trace trace, DeviceClasses classes, Form form, Arena arena) {
        this.classes = classes;
        memory = new Memory(trace.header(), arena);
        queues = new Queues(trace.header(), classes, memory);
        poster = new Poster(form, new Requests(trace.header(), classes));
        poller = new Poller(form, classes.manifest().addedMembers());
        creation = withMemory(new JsonObject());
    }

    /** Runs a trace, and gives the result of every step as one line of JSON. */
    public static String replay(Trace trace, DeviceClasses classes, Form form) {
        try (Arena arena = Arena.ofConfined()) {
            return replay(trace, new Replayer(trace, classes, form, arena));
        }
    }

    /** The same, on any generated code. */
    public static String replay(Trace trace, Subject subject) {
        StringJoiner line = new StringJoiner(",", "{\"steps\":[", "]}");
        trace.forEachStep(step -> {
            line.add(subject.run(step).toString());
            return true;
        });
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
        return check(trace, new Replayer(trace, classes, form, arena));
    }

    /** The same, on any generated code. */
    public static Verdict check(Trace trace, Subject subject) {
        Comparison comparison = new Comparison(trace.header());
        comparison.created(subject.creation());
        comparison.leaveOut(subject.untold());
        List<String> faults = new ArrayList<>();
        trace.forEachStep(step -> !faults.addAll(comparison.faults(step, subject.run(step))));
        return new Verdict(comparison.steps(), comparison.expectations(), List.copyOf(faults));
    }

    @Override
    public JsonObject creation() {
        return creation;
    }

    @Override
    public JsonObject run(Node step) {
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
                queues.qp(step).noteError();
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
