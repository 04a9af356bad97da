package org.ringsmith.dsl.resolve.queue.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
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
            if (copy != null) {
                EObject node = step instanceof DraftStep.Loop loop ? loop.node() : ((DraftStep.Emit) step).node();
                body.held.add(Finding.of(
                                QueueCode.UNSUPPORTED,
                                body.reporter.keyword(node),
                                "nothing can be appended to a ring after 'copy'")
                        .withHelp("pad the bytes, as in 'copy data.bytes align 16'")
                        .withRelated(body.reporter.span(copy), "the copy"));
            } else if (step instanceof DraftStep.Emit emit
                    && emit.stmt() instanceof EntryStmt.Copy bytes
                    && bytes.align() == 1) {
                copies.put(emit.ring(), emit.node());
            }
        }
    }
}
