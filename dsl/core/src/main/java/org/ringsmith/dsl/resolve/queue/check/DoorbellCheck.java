package org.ringsmith.dsl.resolve.queue.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Checks what a queue tells its device: that each region is written, and that a position names one slot. */
final class DoorbellCheck {
    private final QueueParts queue;
    private final Reporter reporter;

    /** Where each region is first named as a target, be it in a branch that this generation never takes. */
    private final Map<String, Path> targets = new LinkedHashMap<>();

    private DoorbellCheck(QueueParts queue, Reporter reporter) {
        this.queue = queue;
        this.reporter = reporter;
        Stream.<EObject>concat(Stream.ofNullable(queue.publish), queue.actions.values().stream())
                .flatMap(block -> EcoreUtil2.eAllOfType(block, Path.class).stream())
                .filter(path -> path.eContainer() instanceof WriteStmt || path.eContainer() instanceof CopyStmt)
                .forEach(path -> targets.putIfAbsent(path.getSegments().getFirst(), path));
    }

    static void check(QueueParts queue, Queue model, Reporter reporter) {
        DoorbellCheck check = new DoorbellCheck(queue, reporter);
        model.regions().forEach(check::checkWritten);
        check.checkPositions(model.publish());
        model.actions().forEach(action -> check.checkPositions(action.body()));
    }

    private void checkWritten(Region region) {
        Ring.Index index = queue.ring().deviceIndex();
        boolean isRead = index != null && index.region().name().equals(region.name());
        if (!isRead && !targets.containsKey(region.name())) {
            reporter.report(
                    QueueCode.UNWRITTEN_REGION,
                    region.origin().name(),
                    "nothing writes '" + region.name() + "'",
                    "write it in 'publish' or in an action, or remove it");
        }
    }

    private void checkPositions(List<PublishStmt> block) {
        Map<String, List<Expr>> byRegion = new LinkedHashMap<>();
        ExprTree.statements(block).forEach(stmt -> {
            if (stmt instanceof PublishStmt.Store store) {
                store.assignments().stream()
                        .map(Stmt.Assignment::value)
                        .filter(value -> ExprTree.contains(value, Positions::isPosition))
                        .forEach(
                                value -> byRegion.computeIfAbsent(store.region().name(), name -> new ArrayList<>())
                                        .add(value));
            }
        });
        if (byRegion.isEmpty()) {
            return;
        }
        Map<String, Positions.Clash> narrow = new LinkedHashMap<>();
        byRegion.forEach(
                (region, values) -> new Positions(queue, values).clash().ifPresent(clash -> narrow.put(region, clash)));
        if (narrow.isEmpty()) {
            checkFull(byRegion);
        } else if (together(byRegion, narrow.keySet()).clash().isPresent()) {
            // Beside a region with the whole position, one with only its upper bits tells the lap.
            boolean oneIsWhole = narrow.size() < byRegion.size();
            narrow.forEach((region, clash) -> {
                if (!oneIsWhole || clash.distance() > 1) {
                    reporter.report(
                            QueueCode.DOORBELL_TOO_NARROW,
                            span(region),
                            "'%s' gets the same value at %s".formatted(region, clash),
                            "assign the counter whole, or take it modulo this ring's own depth");
                }
            });
        }
    }

    /** A position may be spread over several regions. */
    private Positions together(Map<String, List<Expr>> byRegion, Set<String> regions) {
        return new Positions(
                queue,
                regions.stream()
                        .flatMap(region -> byRegion.getOrDefault(region, List.of()).stream())
                        .toList());
    }

    private void checkFull(Map<String, List<Expr>> byRegion) {
        Ring ring = queue.ring();
        Expr most = ring.maxEntries();
        // A queue that only its tail frees keeps a slot spare, and a device that follows a phase needs no position.
        if (queue.ending != null
                && !queue.writesPhase
                && together(byRegion, byRegion.keySet()).repeatEachLap()
                && (most == null || RingCheck.mayFill(queue, Exprs.multiply(most, Exprs.literal(ring.maxSpan()))))) {
            String region = byRegion.keySet().iterator().next();
            reporter.report(
                    QueueCode.FULL_LOOKS_EMPTY,
                    span(region),
                    "requests can fill '%s', and '%s' then gets the same value as for an empty ring"
                            .formatted(ring.name(), region),
                    "keep a slot free with 'max_entries', or tell the device more bits of the counter");
        }
    }

    private Span span(String region) {
        return reporter.span(Objects.requireNonNull(targets.get(region)));
    }
}
