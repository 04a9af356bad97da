package org.ringsmith.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QueuePair;

/** The queues that a trace declares, created by its device's driver. */
final class Queues {
    private static final Set<String> NOT_SETTINGS = Set.of("send_cq", "recv_cq", "params", "about");

    private final DeviceClasses classes;
    private final Map<String, CompletionQueue> cqs = new HashMap<>();
    private final Map<String, QueuePair> qps = new HashMap<>();

    Queues(Node header, DeviceClasses classes, Memory memory) {
        this.classes = classes;
        if (header.members("cqs").isEmpty() && header.members("qps").isEmpty()) {
            return;
        }
        Driver driver = classes.driver();
        header.members("cqs").forEach((name, cq) -> {
            Map<String, Long> settings = settings(cq);
            cqs.put(name, create(cq, () -> driver.createCq(settings, memory.of(name, driver.cqRegions(settings)))));
        });
        header.members("qps").forEach((name, qp) -> {
            Map<String, Long> settings = settings(qp);
            CompletionQueue sendCq = qp.get("send_cq").among(cqs);
            CompletionQueue recvCq = qp.get("recv_cq").among(cqs);
            Supplier<QueuePair> creation =
                    () -> driver.createQp(settings, sendCq, recvCq, memory.of(name, driver.qpRegions(settings)));
            qps.put(name, create(qp, creation));
        });
    }

    CompletionQueue cq(Node step) {
        return step.get("cq").among(cqs);
    }

    QueuePair qp(Node step) {
        return step.get("qp").among(qps);
    }

    private static <T> T create(Node queue, Supplier<T> creation) {
        try {
            return creation.get();
        } catch (IllegalArgumentException e) {
            throw queue.error("cannot be created: " + e.getMessage());
        }
    }

    private Map<String, Long> settings(Node queue) {
        Map<String, Long> settings = new HashMap<>();
        for (Map<String, Node> given : List.of(queue.members(), queue.members("params"))) {
            given.forEach((name, value) -> {
                Map<String, Node> choices = classes.choices(name);
                if (!choices.isEmpty() && value.isText() && Node.integerOf(value.json()) == null) {
                    settings.put(name, value.among(choices).unsigned(Long.SIZE));
                } else if (name.equals("type") && value.isText()) {
                    value.among(Map.of("rc", true));
                } else if (!NOT_SETTINGS.contains(name)) {
                    settings.put(name, value.fitting(Long.SIZE));
                }
            });
        }
        return settings;
    }
}
