package org.ringsmith.dsl.resolve.queue.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;

/** An entry is measured first and then written front to back. These checks keep both possible. */
public final class EntryOrder {
    private EntryOrder() {}

    /** Finds what is written, or not, by the size of what is written. */
    public static void checkSizes(BodyDraft body) {
        for (DraftStep step : DraftStep.all(body.steps)) {
            if (step instanceof DraftStep.Branch branch
                    && step.reads(EntryOrder::isMeasure)
                    && DraftStep.all(List.of(step)).stream()
                            .anyMatch(inner -> !inner.appendsTo().isEmpty())) {
                report(body, branch.thenNode());
            } else if (step instanceof DraftStep.Loop loop && step.reads(EntryOrder::isMeasure)) {
                report(body, ((ForStmt) loop.node()).getList());
            } else if (step instanceof DraftStep.Emit emit && step.reads(EntryOrder::filtersByMeasure)) {
                report(body, emit.node());
            }
        }
    }

    /** Where fillers may go first, an entry's place follows from its size, and so cannot decide anything. */
    public static void checkPlace(BodyDraft body, Ring ring) {
        Predicate<Expr> isPlace = part -> part instanceof Expr.Phase
                || (part instanceof Expr.RingValue value
                        && value.ring().equals(ring.name())
                        && Set.of(Property.INDEX, Property.SLOT, Property.NEXT).contains(value.property()));
        Predicate<Expr> filtersByPlace = part ->
                (part instanceof Expr.Count || part instanceof Expr.Element) && ExprTree.contains(part, isPlace);
        for (DraftStep step : DraftStep.all(body.steps)) {
            boolean isWrite = step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Write;
            if (ring.boundary() != null && step.reads(isWrite ? filtersByPlace : isPlace)) {
                body.held.add(Finding.of(
                                QueueCode.CIRCULAR_SIZE,
                                body.reporter.span(step.site()),
                                "this reads the entry's place, but with a 'boundary' that depends on what is written")
                        .withHelp("only the values of fields can read it"));
            }
        }
    }

    private static boolean filtersByMeasure(Expr expr) {
        return (expr instanceof Expr.Count || expr instanceof Expr.Element)
                && ExprTree.contains(expr, EntryOrder::isMeasure);
    }

    private static boolean isMeasure(Expr expr) {
        return expr instanceof Expr.RingValue value
                && (value.property() == Property.NEXT
                        || value.property() == Property.SPAN
                        || value.property() == Property.SIZE);
    }

    private static void report(BodyDraft body, EObject node) {
        body.held.add(Finding.of(
                        QueueCode.CIRCULAR_SIZE,
                        body.reporter.span(node),
                        "what is written depends on 'next', 'span' or 'size', which depend on what is written")
                .withHelp("test the operands instead; only the values of fields and 'require' can read these"));
    }

    /** After bytes of any length, no word is aligned, unless the copy sees to it. */
    public static void checkCopies(BodyDraft body, Paths.Path path) {
        Map<String, EObject> copies = new HashMap<>();
        for (DraftStep step : path.steps()) {
            EObject copy = copies.get(step.appendsTo());
            if (step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Align) {
                copies.remove(emit.ring());
            } else if (copy != null) {
                EObject node = step instanceof DraftStep.Loop loop ? loop.node() : ((DraftStep.Emit) step).node();
                body.held.add(Finding.of(
                                QueueCode.UNSUPPORTED,
                                body.reporter.keyword(node),
                                "nothing can be appended to a ring after 'copy'")
                        .withHelp("pad the bytes, as in 'copy data.bytes align 16'")
                        .withRelated(body.reporter.span(copy), "the copy"));
            } else if (step instanceof DraftStep.Emit emit
                    && emit.stmt() instanceof EntryStmt.Copy bytes
                    && bytes.align() == 1
                    && bytes.size() == 0) {
                copies.put(emit.ring(), emit.node());
            }
        }
    }
}
