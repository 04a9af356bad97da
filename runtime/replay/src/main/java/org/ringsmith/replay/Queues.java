package org.ringsmith.replay;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SharedRecvQueue;

/** The queues that a trace declares, created by its device's driver. */
final class Queues {
    private final DeviceClasses classes;
    private final Map<String, CompletionQueue> cqs = new HashMap<>();
    private final Map<String, SharedRecvQueue> srqs = new HashMap<>();
    private final Map<String, QueuePair> qps = new HashMap<>();

    Queues(Node header, DeviceClasses classes, Memory memory) {
        this.classes = classes;
        if (Stream.of("cqs", "srqs", "qps").map(header::members).allMatch(Map::isEmpty)) {
            return;
        }
        Driver driver = classes.driver();
        Set<String> recvCqs = driver.hasTwoKindsOfCq() ? Manifest.recvCqs(header) : Set.of();
        header.members("cqs").forEach((name, cq) -> {
            Map<String, Long> settings = settings(cq);
            Supplier<CompletionQueue> creation = recvCqs.contains(name)
                    ? () -> driver.createRecvCq(settings, memory.of(name, driver.recvCqRegions(settings)))
                    : () -> driver.createCq(settings, memory.of(name, driver.cqRegions(settings)));
            cqs.put(name, create(cq, creation));
        });
        header.members("srqs").forEach((name, srq) -> {
            if (!driver.supports(Feature.SHARED_RECEIVES)) {
                throw classes.manifest().lacksSharedQueue(srq);
            }
            Map<String, Long> settings = settings(srq);
            srqs.put(name, create(srq, () -> driver.createSrq(settings, memory.of(name, driver.srqRegions(settings)))));
        });
        header.members("qps").forEach((name, qp) -> {
            Map<String, Long> settings = settings(qp);
            CompletionQueue sendCq = Manifest.sendCq(qp).among(cqs);
            CompletionQueue recvCq = qp.get("recv_cq").among(cqs);
            Node srq = qp.find("srq");
            Supplier<QueuePair> creation = srq == null
                    ? () -> driver.createQp(settings, sendCq, recvCq, memory.of(name, driver.qpRegions(settings)))
                    : () -> driver.createQp(
                            settings,
                            sendCq,
                            recvCq,
                            srq.among(srqs),
                            memory.present(name, driver.qpRegions(settings)));
            qps.put(name, create(qp, creation));
        });
    }

    CompletionQueue cq(Node step) {
        return step.get("cq").among(cqs);
    }

    SharedRecvQueue srq(Node step) {
        return step.get("srq").among(srqs);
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
        return classes.manifest().settings(queue, classes.driver().supports(Feature.DATAGRAMS));
    }
}
