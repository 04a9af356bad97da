package org.ringsmith.replay;

import com.google.gson.Gson;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the generator says of a device, whatever the target: its settings, and what it adds to verbs. */
public final class Manifest {
    private static final Set<String> NOT_SETTINGS = Set.of("send_cq", "recv_cq", "srq", "params", "about");

    private final Node facts;

    public Manifest(Map<String, ?> facts) {
        this.facts = Node.root("manifest", new Gson().toJsonTree(facts));
    }

    public Node facts() {
        return facts;
    }

    /** The operands that the device adds to every send request. */
    public List<Operand> addedOperands() {
        return facts.items("added_operands").stream().map(Operand::new).toList();
    }

    /** The names of the members that the device adds to a completion. */
    public List<String> addedMembers() {
        return facts.items("added_members").stream().map(Node::text).toList();
    }

    public TraceException lacksQueues() {
        return new TraceException("the trace has queues, but the device "
                + facts.get("device").text() + " does not describe a verbs work queue and completion queue");
    }

    public TraceException lacksSharedQueue(Node srq) {
        return srq.error("cannot be created: " + facts.get("device").text() + " describes no shared receive queue");
    }

    /** The completion queues that take receives, where those are of another kind than the ones that take sends. */
    public static Set<String> recvCqs(Node header) {
        Set<String> names = new HashSet<>();
        header.members("qps").values().forEach(qp -> names.add(qp.get("recv_cq").text()));
        for (Node qp : header.members("qps").values()) {
            Node sendCq = qp.get("send_cq");
            if (names.contains(sendCq.text())) {
                throw sendCq.error(
                        "is also a recv_cq, but this device's sends and receives complete on different kinds of queue");
            }
        }
        return names;
    }

    /** A QP that never sends need not name one. */
    public static Node sendCq(Node qp) {
        return qp.get(qp.find("send_cq") == null ? "recv_cq" : "send_cq");
    }

    /** The settings that a trace gives one of its queues. */
    public Map<String, Long> settings(Node queue, boolean hasDatagrams) {
        Map<String, Long> settings = new HashMap<>();
        for (Map<String, Node> given : List.of(queue.members(), queue.members("params"))) {
            given.forEach((name, value) -> {
                Map<String, Node> choices = facts.get("settings").members(name);
                if (!choices.isEmpty() && value.isText() && Node.integerOf(value.json()) == null) {
                    settings.put(name, value.among(choices).unsigned(Long.SIZE));
                } else if (name.equals("type") && value.isText()) {
                    if (value.among(hasDatagrams ? Map.of("rc", false, "ud", true) : Map.of("rc", false))) {
                        settings.put("datagram", 1L);
                    }
                } else if (!NOT_SETTINGS.contains(name)) {
                    settings.put(name, value.fitting(Long.SIZE));
                }
            });
        }
        return settings;
    }
}
