package org.ringsmith.dsl.resolve.queue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.symbol.Candidate;

/** Which settings each sort of ring takes, and which of them exclude each other. */
final class RingSettings {
    private static final List<String> SHAPE = List.of("depth", "slot_size", "any_depth");
    private static final List<String> OF_WORK = List.of(
            "max_span", "max_entries", "max_slots", "max_batch", "boundary", "tail", "tail_count", "busy", "kept_sges");
    private static final List<String> OF_COMPLETIONS =
            List.of("max_entries", "head", "head_count", "entry_offset", "rings", "slots_of", "last_slots_of");
    private static final List<String> IN_PLACE = List.of("slots_of", "last_slots_of");

    /** A ring has at most one of each of these. */
    private static final List<Set<String>> EXCLUSIVE = List.of(
            Set.of("tail", "tail_count", "busy"),
            Set.of("head", "head_count", "rings"),
            Set.of("busy", "max_span"),
            Set.of("busy", "boundary"),
            Set.of("busy", "max_batch"),
            Set.of("max_batch", "max_span"));

    private RingSettings() {}

    /** By name, without those that are reported. */
    static Map<String, RingSetting> collect(QueueParts queue, RingDecl ring, Reporter reporter) {
        List<String> allowed = allowed(queue, ring);
        Map<String, RingSetting> settings = new LinkedHashMap<>();
        Declared names = new Declared(reporter);
        for (RingSetting setting : ring.getSettings()) {
            String name = setting.getName();
            Span span = reporter.span(setting, "name");
            Optional<String> rival = settings.keySet().stream()
                    .filter(other -> exclude(name, other))
                    .findFirst();
            if (Stream.of(SHAPE, OF_WORK, OF_COMPLETIONS).noneMatch(known -> known.contains(name))) {
                reporter.unresolved(
                        name,
                        span,
                        "setting of a ring",
                        Candidate.builtIn(allowed)
                                .filter(each -> ring.getSettings().stream()
                                        .noneMatch(other -> other.getName().equals(each.name())
                                                || (!other.equals(setting) && exclude(other.getName(), each.name())))));
            } else if (!allowed.contains(name)) {
                reporter.report(
                        QueueCode.BAD_RING,
                        span,
                        "this ring cannot have '%s'; it takes %s".formatted(name, Reporter.names(allowed)),
                        otherEnd(name, allowed));
            } else if (rival.isPresent()) {
                reporter.report(
                        QueueCode.BAD_RING, span, "a ring cannot have both '%s' and '%s'".formatted(rival.get(), name));
            } else if (names.add(name, span)) {
                settings.put(name, setting);
            }
        }
        return settings;
    }

    /** Datasheets disagree on which end of a ring is its head. */
    private static String otherEnd(String name, List<String> allowed) {
        String other = name.startsWith("head") ? name.replace("head", "tail") : name.replace("tail", "head");
        return allowed.contains(other) ? "the device's own position in this ring is called '" + other + "'" : "";
    }

    private static boolean exclude(String one, String other) {
        return !one.equals(other)
                && (IN_PLACE.contains(one)
                        || IN_PLACE.contains(other)
                        || EXCLUSIVE.stream().anyMatch(set -> set.contains(one) && set.contains(other)));
    }

    private static List<String> allowed(QueueParts queue, RingDecl ring) {
        RingDecl first = queue.ringDeclarations.values().iterator().next();
        List<String> more;
        if (queue.requests == null) {
            more = OF_COMPLETIONS;
        } else if (first.isPool()) {
            more = ring.equals(first) ? List.of("max_entries", "kept_sges") : List.of();
        } else {
            more = ring.equals(first) ? OF_WORK : List.of("max_span");
        }
        return Stream.concat(SHAPE.stream(), more.stream())
                .filter(name -> !(ring.isCombining() && name.equals("busy")))
                .toList();
    }
}
