package org.ringsmith.cli;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.replay.Node;

/**
 * Finds the keys of a trace's queues that were meant to set a context value, and do not. Other keys that the contexts lack are no
 * mistake: a trace may hold what only its recorder needs.
 */
final class MisspeltSettings {
    /** What a trace may say of any device's queues. */
    private static final Set<String> USUAL = Set.of("""
            about params type send_cq recv_cq srq cqn depth qpn qkey sig_all sq_depth rq_depth max_send_sge max_recv_sge
            max_inline srqn srq_depth max_srq_sge""".split("\\s"));

    private MisspeltSettings() {}

    static List<String> warnings(Node header, Device device) {
        List<String> known = device.queues().contexts().stream()
                .flatMap(context -> context.values().stream())
                .map(Context.Value::name)
                .toList();
        List<String> warnings = new ArrayList<>();
        for (String sort : List.of("cqs", "srqs", "qps")) {
            header.members(sort).forEach((name, queue) -> {
                Set<String> given = new LinkedHashSet<>(queue.members().keySet());
                given.addAll(queue.members("params").keySet());
                List<String> unset =
                        known.stream().filter(value -> !given.contains(value)).toList();
                given.stream()
                        .filter(key -> !USUAL.contains(key) && !known.contains(key))
                        .forEach(key -> Spelling.nearest(key, unset)
                                .ifPresent(meant ->
                                        warnings.add("%s.%s has the key '%s', which is ignored; did you mean '%s'?"
                                                .formatted(sort, name, key, meant))));
            });
        }
        return warnings;
    }
}
