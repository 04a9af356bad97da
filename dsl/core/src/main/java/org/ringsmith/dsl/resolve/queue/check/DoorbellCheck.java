package org.ringsmith.dsl.resolve.queue.check;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.finding.Finding;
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
import org.ringsmith.dsl.syntax.Syntax;

/** Checks what a queue tells its device: that each region is written, but not the device's field, and that a position names one slot. */
final class DoorbellCheck {
    private final QueueParts queue;
    private final Reporter reporter;

    /** Where a region is named as a target, be it in a branch that this generation never takes. */
    private final List<Path> targets;

    private DoorbellCheck(QueueParts queue, Reporter reporter) {
        this.queue = queue;
        this.reporter = reporter;
        targets = Stream.<EObject>concat(Stream.ofNullable(queue.publish), queue.actions.values().stream())
                .flatMap(block -> EcoreUtil2.eAllOfType(block, Path.class).stream())
                .filter(path -> path.eContainer() instanceof WriteStmt || path.eContainer() instanceof CopyStmt)
                .toList();
    }

    static void check(QueueParts queue, Queue model, Reporter reporter) {
        DoorbellCheck check = new DoorbellCheck(queue, reporter);
        model.regions().forEach(check::checkWritten);
        List<PublishStmt> stores = Stream.concat(
                        model.publish().stream(), model.actions().stream().flatMap(action -> action.body().stream()))
                .toList();
        queue.siblings.values().stream()
                .filter(check::sharesRecords)
                .forEach(owner -> check.checkIndexIsKept(owner.ring(), stores));
        check.checkPositions(model.publish());
        check.checkParts(model.publish());
        model.actions().forEach(action -> check.checkPositions(action.body()));
    }

    private void checkWritten(Region region) {
        Ring.Index index = queue.ring().deviceIndex();
        boolean isRead = queue.readRegions.contains(region.name())
                || (index != null && index.region().name().equals(region.name()));
        if (!isRead && targetsIn(region.name()).findAny().isEmpty()) {
            reporter.report(
                    QueueCode.UNWRITTEN_REGION,
                    region.origin().name(),
                    "nothing writes '" + region.name() + "'",
                    "write it in 'publish' or in an action, or remove it");
        }
    }

    /** The two work queues of a QP get their memory by name, from one set. */
    private boolean sharesRecords(QueueParts other) {
        return other == queue
                || (other.context == queue.context
                        && queue.requests != null
                        && queue.requests.builtIn()
                        && other.requests != null
                        && other.requests.builtIn()
                        && !other.requests.name().equals(queue.requests.name()));
    }

    private void checkIndexIsKept(Ring ring, List<PublishStmt> stores) {
        Ring.Index index = ring.deviceIndex();
        if (index == null || ExprTree.statements(stores).noneMatch(stmt -> covers(stmt, index))) {
            return;
        }
        String region = index.region().name();
        Span span = targetsIn(region)
                .filter(path -> (region + "." + index.field().path() + ".").startsWith(Syntax.dotted(path) + "."))
                .findFirst()
                .map(reporter::span)
                .orElseGet(() -> span(region));
        reporter.report(Finding.of(
                        QueueCode.OVERWRITTEN_INDEX,
                        span,
                        "this stores over '%s.%s', in which the device keeps its place in '%s'"
                                .formatted(region, index.field().path(), ring.name()))
                .withHelp("store only your own word, as in 'write %s.WORD', or give it a record of its own"
                        .formatted(region))
                .withRelated(ring.origin().name(), "the ring"));
    }

    private static boolean covers(Stmt stmt, Ring.Index index) {
        int start = index.field().wordOffset();
        return switch (stmt) {
            case PublishStmt.Store store ->
                store.region().name().equals(index.region().name())
                        && store.byteOffset() < start + index.field().wordSize()
                        && start < store.byteOffset() + store.byteSize();
            case PublishStmt.CopyFirst copy ->
                copy.region().name().equals(index.region().name()) && start < copy.byteSize();
            default -> false;
        };
    }

    /** Of a part of a batch, nothing is kept but where it ends. */
    private void checkParts(List<PublishStmt> publish) {
        Ring ring = queue.ring();
        Predicate<Expr> isKnown = leaf -> leaf instanceof Expr.Literal
                || leaf instanceof Expr.Load
                || leaf instanceof Expr.Calls
                || Probes.isOfContext(leaf)
                || leaf.equals(new Expr.RingValue(ring.name(), Expr.Property.NEXT));
        if (ring.maxBatch() != null
                && (ExprTree.parts(publish)
                                .anyMatch(part -> ExprTree.children(part).isEmpty() && !isKnown.test(part))
                        || ExprTree.statements(publish)
                                .anyMatch(stmt -> stmt instanceof PublishStmt.CopyFirst
                                        || stmt instanceof PublishStmt.CopyEntry))) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    reporter.keyword(Objects.requireNonNull(queue.publish)),
                    "with 'max_batch', 'publish' knows nothing of the batch but '" + ring.name() + ".next'");
        }
    }

    private void checkPositions(List<PublishStmt> block) {
        List<PublishStmt.Store> stores = ExprTree.statements(block)
                .flatMap(stmt -> stmt instanceof PublishStmt.Store store ? Stream.of(store) : Stream.empty())
                .filter(store -> !positions(List.of(store)).isEmpty())
                .toList();
        Map<PublishStmt.Store, Positions.Clash> narrow = new LinkedHashMap<>();
        stores.forEach(store -> positions(List.of(store)).clash().ifPresent(clash -> narrow.put(store, clash)));
        if (narrow.isEmpty()) {
            checkFull(stores);
        } else if (positions(narrow.keySet()).clash().isPresent()) {
            // Beside a store of the whole position, one with only its upper bits tells the lap.
            boolean oneIsWhole = !narrow.keySet().containsAll(stores);
            narrow.forEach((store, clash) -> {
                if (!oneIsWhole || clash.distance() > 1) {
                    reporter.report(
                            QueueCode.DOORBELL_TOO_NARROW,
                            span(store.region().name()),
                            "'%s' gets the same value at %s"
                                    .formatted(store.region().name(), clash),
                            "assign the counter whole, or take it modulo this ring's own depth");
                }
            });
        }
    }

    /** A position may be spread over several stores. */
    private Positions positions(Collection<PublishStmt.Store> stores) {
        return Positions.in(queue, stores.stream().flatMap(store -> store.assignments().stream()));
    }

    private void checkFull(List<PublishStmt.Store> stores) {
        Ring ring = queue.ring();
        Expr most = ring.maxEntries();
        // A queue that only its tail frees keeps a slot spare, and a device that follows a phase needs no position.
        if (!stores.isEmpty()
                && queue.ending != null
                && !queue.writesPhase
                && (ring.maxSlots() == null || RingCheck.mayFill(queue, ring.maxSlots()))
                && positions(stores).repeatAfterALap()
                && (most == null || RingCheck.mayFill(queue, Exprs.multiply(most, Exprs.literal(ring.maxSpan()))))) {
            String region = stores.getFirst().region().name();
            reporter.report(
                    QueueCode.FULL_LOOKS_EMPTY,
                    span(region),
                    "requests can fill '%s', and '%s' then gets the same value as for an empty ring"
                            .formatted(ring.name(), region),
                    "keep a slot free with 'max_entries', or tell the device more bits of the counter");
        }
    }

    private Span span(String region) {
        return reporter.span(targetsIn(region).findFirst().orElseThrow());
    }

    private Stream<Path> targetsIn(String region) {
        return targets.stream().filter(path -> path.getSegments().getFirst().equals(region));
    }
}
