package org.ringsmith.replay.c;

import com.google.gson.JsonObject;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Memory;
import org.ringsmith.replay.Node;
import org.ringsmith.replay.Poster;
import org.ringsmith.replay.Trace;
import org.ringsmith.replay.Verb;
import org.ringsmith.runtime.Post;

/** Turns one trace into commands. It is made twice: to write the script, and to read the replies. */
final class Steps {
    private final Node header;
    private final Memory memory;
    private final List<String> regions;
    private final TraceQueues queues;
    private final Posts posts;
    private final Completions completions;
    private final Layouts layouts;

    Steps(Trace trace, Manifest manifest, CForm form, Arena arena) {
        header = trace.header();
        memory = new Memory(header, arena);
        regions = List.copyOf(Memory.sizes(header).keySet());
        queues = new TraceQueues(header, manifest, memory, regions);
        posts = new Posts(header, manifest, form);
        completions = new Completions(manifest, form);
        layouts = new Layouts(manifest);
    }

    /** What comes before the commands. */
    Wire.Out opening(int device) {
        Wire.Out out =
                new Wire.Out().number(device).number(queues.creations().size()).number(regions.size());
        Map<String, Node> buffers = header.members("buffers");
        Memory.sizes(header).forEach((name, size) -> {
            Node buffer = buffers.get(name);
            out.number(size)
                    .truth(buffer != null)
                    .number(buffer == null ? 0 : buffer.unsigned("lkey", Integer.SIZE))
                    .number(buffer == null ? 0 : buffer.unsigned("addr", Long.SIZE));
        });
        return out;
    }

    List<Exchange> creations() {
        return queues.creations().stream().map(this::withMemory).toList();
    }

    Set<String> untold() {
        return completions.untold();
    }

    Exchange of(Node step) {
        return switch (Verb.of(step)) {
            case POST_SEND -> withMemory(post(queues.qp(step).send(), posts::send, step));
            case POST_RECV -> withMemory(post(queues.qp(step).receive(), posts::receive, step));
            case POST_SRQ_RECV ->
                withMemory(posts.receive(queues.srq(step), step.get("wrs").items()));
            case POLL_CQ ->
                withMemory(completions.poll(queues.cq(step), step.get("max").count()));
            case ARM_CQ -> withMemory(arm(step));
            case DEVICE_WRITE -> write(step);
            case QP_ERROR -> enterError(queues.qp(step));
            case ENCODE -> layouts.encode(step);
            case DECODE -> layouts.decode(step);
        };
    }

    /** A side that the QP lacks refuses every request. */
    private static Exchange post(
            @Nullable TraceQueue queue, BiFunction<TraceQueue, List<Node>, Exchange> posting, Node step) {
        List<Node> wrs = step.get("wrs").items();
        return queue != null
                ? posting.apply(queue, wrs)
                : new Exchange(calls(List.of()), _ -> Poster.result(0, wrs.isEmpty() ? Post.OK : Post.UNSUPPORTED));
    }

    private Exchange arm(Node step) {
        TraceQueue cq = queues.cq(step);
        Wire.Out solicited = Wire.number(step.get("solicited").bool() ? 1 : 0);
        if (!cq.has("action arm")) {
            throw step.error("arms a completion queue whose description has no action 'arm'");
        }
        return new Exchange(calls(List.of(on(cq, cq.call("action arm", solicited)))), _ -> new JsonObject());
    }

    /** Receives are flushed before sends, as they are in Java. */
    private Exchange enterError(TraceQueues.Pair qp) {
        List<Wire.Out> calls = Stream.of(qp.receive(), qp.send())
                .filter(queue -> queue != null && queue.has("enter_error"))
                .map(queue -> on(queue, queue.call("enter_error")))
                .toList();
        return new Exchange(calls(calls), reply -> {
            takeChanges(reply);
            return new JsonObject();
        });
    }

    private static Wire.Out on(TraceQueue queue, Wire.Out call) {
        return new Wire.Out().number(queue.number()).add(call);
    }

    private static Wire.Out calls(List<Wire.Out> calls) {
        return Command.CALL.start().list(calls);
    }

    private Exchange write(Node step) {
        memory.write(step);
        Wire.Out command = Command.WRITE
                .start()
                .number(regions.indexOf(step.get("region").text()))
                .number(step.get("offset").count())
                .bytes(step.get("hex").bytes());
        return new Exchange(command, _ -> new JsonObject());
    }

    private Exchange withMemory(Exchange plain) {
        return new Exchange(plain.command(), reply -> {
            JsonObject result = plain.result().apply(reply);
            takeChanges(reply);
            result.add("memory", memory.takeChanges());
            return result;
        });
    }

    private void takeChanges(Wire.In reply) {
        while (reply.hasMore()) {
            memory.store(regions.get(reply.count()), reply.number(), reply.bytes());
        }
    }
}
