package org.ringsmith.generator.plan.queue;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.Unit;

/**
 * What a work queue keeps between appending a request and publishing it.
 *
 * @param held the word that waits for {@code publish}
 * @param heldVaries whether that word differs when its entry is published alone
 * @param notesLast whether the last entry's index is wanted, and cannot be told from {@code next}
 */
public record Batching(
        Optional<Unit> held, boolean heldVaries, boolean usesAlone, boolean notesLast, boolean notesLastSize) {
    public static Batching of(WorkQueue queue) {
        List<EntryStmt> entries =
                queue.entries().stream().flatMap(entry -> entry.body().stream()).toList();
        List<PublishStmt> after = Stream.concat(
                        queue.publish().stream(), queue.actions().stream().flatMap(action -> action.body().stream()))
                .toList();
        Optional<Unit> held = StepPlanner.heldWord(queue);
        boolean heldVaries = ExprTree.parts(entries).anyMatch(Expr.Alone.class::isInstance);
        boolean usesAlone = heldVaries || ExprTree.parts(after).anyMatch(Expr.Alone.class::isInstance);
        boolean readsLast = ExprTree.statements(after)
                        .anyMatch(
                                stmt -> stmt instanceof PublishStmt.CopyFirst || stmt instanceof PublishStmt.CopyEntry)
                || ExprTree.parts(after)
                        .anyMatch(expr -> expr instanceof Expr.Phase
                                || (expr instanceof Expr.RingValue value && value.property() != Expr.Property.NEXT));
        return new Batching(
                held,
                heldVaries,
                usesAlone,
                queue.ring().maxSpan() > 1 && (usesAlone || held.isPresent() || readsLast),
                ExprTree.parts(after).anyMatch(Geometry.value(queue.ring(), Expr.Property.SIZE)::equals));
    }

    /** The kinds of request that an entry asks whether it follows. */
    public static List<String> followed(WorkQueue queue) {
        Set<Expr> read = queue.entries().stream()
                .flatMap(entry -> ExprTree.parts(entry.body()))
                .filter(Expr.Follows.class::isInstance)
                .collect(Collectors.toSet());
        return queue.requests().kinds().stream()
                .map(Requests.Kind::name)
                .filter(name -> read.contains(new Expr.Follows(name)))
                .toList();
    }
}
