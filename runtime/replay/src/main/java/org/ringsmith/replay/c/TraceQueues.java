package org.ringsmith.replay.c;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.replay.Manifest;
import org.ringsmith.replay.Memory;
import org.ringsmith.replay.Node;

/** The queues that a trace declares, and the commands that create them. */
final class TraceQueues {
    private static final int REFUSED = 1;
    private static final int REGION_TOO_SMALL = 2;

    /** A QP on a shared queue, or of a device that receives nothing, has no queue for receives. Likewise for sends. */
    record Pair(@Nullable TraceQueue send, @Nullable TraceQueue receive) {}

    private final Manifest manifest;
    private final Memory memory;
    private final List<String> regions;
    private final List<Exchange> creations = new ArrayList<>();
    private final Map<String, TraceQueue> cqs = new HashMap<>();
    private final Map<String, TraceQueue> srqs = new HashMap<>();
    private final Map<String, Pair> qps = new HashMap<>();

    TraceQueues(Node header, Manifest manifest, Memory memory, List<String> regions) {
        this.manifest = manifest;
        this.memory = memory;
        this.regions = regions;
        if (Stream.of("cqs", "srqs", "qps").map(header::members).allMatch(Map::isEmpty)) {
            return;
        }
        Node types = manifest.facts().get("queues");
        if (types.members().isEmpty()) {
            throw manifest.lacksQueues();
        }
        Set<String> recvCqs = types.find("recv_cq") == null ? Set.of() : Manifest.recvCqs(header);
        header.members("cqs")
                .forEach((name, cq) ->
                        cqs.put(name, create(types.get(recvCqs.contains(name) ? "recv_cq" : "cq"), name, cq, null)));
        header.members("srqs").forEach((name, srq) -> {
            if (types.find("srq") == null) {
                throw manifest.lacksSharedQueue(srq);
            }
            srqs.put(name, create(types.get("srq"), name, srq, null));
        });
        header.members("qps").forEach((name, qp) -> qps.put(name, createPair(types, name, qp)));
    }

    List<Exchange> creations() {
        return creations;
    }

    TraceQueue cq(Node step) {
        return step.get("cq").among(cqs);
    }

    TraceQueue srq(Node step) {
        return step.get("srq").among(srqs);
    }

    Pair qp(Node step) {
        return step.get("qp").among(qps);
    }

    private Pair createPair(Node types, String name, Node qp) {
        TraceQueue sendCq = Manifest.sendCq(qp).among(cqs);
        TraceQueue send = types.find("send") == null ? null : create(types.get("send"), name, qp, sendCq);
        TraceQueue recvCq = qp.get("recv_cq").among(cqs);
        Node srq = qp.find("srq");
        if (srq != null) {
            serve(srq.among(srqs), recvCq, Objects.requireNonNull(send));
            return new Pair(send, null);
        }
        return new Pair(send, types.find("recv") == null ? null : create(types.get("recv"), name, qp, recvCq));
    }

    private void serve(TraceQueue srq, TraceQueue cq, TraceQueue send) {
        Wire.Out command = srq.start(Command.SERVE)
                .number(cq.number())
                .number(send.number())
                .truth(srq.has("serve"));
        if (srq.has("serve")) {
            command.number(srq.numberOf("serve"));
        }
        creations.add(new Exchange(command, _ -> new JsonObject()));
    }

    private TraceQueue create(Node type, String name, Node queue, @Nullable TraceQueue cq) {
        Map<String, Long> given =
                manifest.settings(queue, manifest.facts().get("datagrams").bool());
        List<Node> needs = type.items("regions");
        Wire.Out command = Command.CREATE
                .start()
                .number(type.get("number").count())
                .number(cq == null ? 0 : cq.number())
                .list(type.items("settings").stream()
                        .map(Node::text)
                        .map(key -> new Wire.Out().truth(given.containsKey(key)).number(given.getOrDefault(key, 0L)))
                        .toList())
                .list(needs.stream()
                        .map(need -> new Wire.Out()
                                .number(regions.indexOf(regionName(name, need)) + 1L)
                                .truth(!need.get("callback").bool()))
                        .toList());
        creations.add(new Exchange(command, reply -> switch (reply.count()) {
            case REFUSED -> throw queue.error("cannot be created: " + reply.text());
            case REGION_TOO_SMALL -> throw memory.tooSmall(regionName(name, needs.get(reply.count())), reply.number());
            default -> new JsonObject();
        }));
        return new TraceQueue(creations.size(), type);
    }

    private static String regionName(String queue, Node need) {
        return queue + "." + need.get("name").text();
    }
}
