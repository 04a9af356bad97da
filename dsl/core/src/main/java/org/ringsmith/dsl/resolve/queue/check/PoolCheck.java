package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Checks pools, whose slots are taken in any order, and queues that serve many contexts. */
public final class PoolCheck {
    private PoolCheck() {}

    /** A ring beside a pool moves in step with it. That is what keeps it from filling, so nothing has to free it. */
    public static void checkRings(QueueParts queue, Reporter reporter) {
        Ring pool = queue.ring();
        for (Ring ring : queue.rings) {
            if (pool.isPool() && !ring.depth().equals(pool.depth())) {
                reporter.report(
                        QueueCode.BAD_POOL,
                        ring.origin().name(),
                        "'%s' has a slot for each request in '%s', so they need the same depth"
                                .formatted(ring.name(), pool.name()));
            }
        }
    }

    /** The device must learn from each request which slot to read, and no ring may fall behind. */
    public static void check(BodyDraft body, QueueParts queue, Paths.Path path) {
        Ring pool = queue.ring();
        if (!pool.isPool() || body.hasGaps) {
            return;
        }
        Span entry = body.reporter.keyword(Objects.requireNonNull(queue.entry));
        for (Ring ring : queue.rings.subList(1, queue.rings.size())) {
            if (EntrySizes.of(path.steps(), ring.name(), path.facts()).min().signum() == 0) {
                body.held.add(Finding.of(
                        QueueCode.BAD_POOL, entry, "each request must write one slot of '" + ring.name() + "'"));
            }
        }
        boolean linked = pool.order() == Ring.Order.LONGEST_FREE;
        Expr told = new Expr.RingValue(pool.name(), linked ? Property.LINK : Property.SLOT);
        if (!writes(path.steps(), told, ring -> linked == ring.equals(pool.name()))) {
            body.held.add(Finding.of(QueueCode.BAD_POOL, entry, "the device cannot tell which slot comes next")
                    .withHelp(
                            linked
                                    ? "write '%s.link' in each entry".formatted(pool.name())
                                    : "write '%s.slot' into a second ring, or make it a 'linked pool'"
                                            .formatted(pool.name())));
        }
    }

    private static boolean writes(List<DraftStep> steps, Expr value, Predicate<String> ring) {
        return steps.stream()
                .anyMatch(step -> step instanceof DraftStep.Emit emit
                        && emit.stmt() instanceof EntryStmt.Write write
                        && ring.test(emit.ring())
                        && write.assignments().stream()
                                .anyMatch(each -> ExprTree.contains(each.value(), value::equals)));
    }

    /** Neither a pool nor a queue that several completion queues end has an oldest request to go by. */
    public static void checkEnding(QueueParts queue, Reporter reporter) {
        QueueParts.Ending ending = queue.ending;
        if (ending != null
                && ending.mode() != CompletionStmt.Ends.Mode.AT
                && (queue.ring().isPool() || queue.serves != null)) {
            reporter.report(
                    QueueCode.BAD_ENDS,
                    reporter.span(ending.node()),
                    "the requests of '%s' complete in any order, since it %s"
                            .formatted(queue.name, queue.ring().isPool() ? "has a pool" : "is shared"),
                    "end each one by its slot, with 'at'");
        }
    }
}
