package org.ringsmith.dsl.resolve.queue.check;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Checks where a completion says that its data lies. The data may share bytes with fields that do not find the request. */
final class DataPlace {
    private DataPlace() {}

    /** {@code when} says that the entry is new. */
    static Optional<Finding> fault(
            QueueParts queue,
            Expr when,
            CompletionStmt.Ends ends,
            CompletionStmt.Deliver data,
            Paths.Path path,
            Span copy) {
        Facts facts = path.facts();
        boolean inCompletion = data.from() == CompletionStmt.Deliver.From.COMPLETION_SLOT;
        QueueParts owner = inCompletion ? queue : queue.sibling(ends.queue());
        BigInteger slotSize = owner.facts(null).of(owner.ring().slotSize()).max();
        if (facts.of(data.offset()).min().compareTo(slotSize) >= 0 && !isOptional(path)) {
            return Optional.of(Finding.of(
                            QueueCode.BAD_RING,
                            copy,
                            "'skip' leaves no room for data in a slot of " + slotSize + " bytes")
                    .withHelp("skip less, or raise 'slot_size'"));
        }
        if (!inCompletion) {
            return Optional.empty();
        }
        Expr start =
                Exprs.binary(Expr.Operator.SUBTRACT, data.offset(), queue.ring().entryOffset());
        List<Range> starts = Probes.ofContext(queue, List.of(start)).cases().stream()
                .map(context -> facts.of(context.fold(start)))
                .toList();
        BigInteger least = facts.of(data.length()).min().max(BigInteger.ONE);
        return Stream.of(when, ends.key(), ends.position(), data.length())
                .flatMap(ExprTree::parts)
                .flatMap(part -> part instanceof Expr.Read(Field field) ? Stream.of(field) : Stream.empty())
                .filter(field -> !starts.isEmpty() && starts.stream().allMatch(each -> covers(each, least, field)))
                .findFirst()
                .map(field -> Finding.of(
                                QueueCode.BAD_RING,
                                copy,
                                "the data lies over '" + field.name() + "', which is needed to deliver it")
                        .withHelp(
                                "pass the layout with '.skip(BYTES)' before '.take', or move it with 'entry_offset'"));
    }

    /** A copy that a setting turns on may be meant for a later generation, whose slots are larger. */
    private static boolean isOptional(Paths.Path path) {
        return path.steps().stream()
                .anyMatch(step -> step instanceof DraftStep.Taken taken
                        && ExprTree.contains(
                                taken.condition(),
                                part -> part instanceof Expr.Input input
                                        && (input.source() == Expr.Source.CONTEXT
                                                || input.source() == Expr.Source.ENDED_CONTEXT)));
    }

    private static boolean covers(Range start, BigInteger length, Field field) {
        return start.max().compareTo(BigInteger.valueOf((long) field.wordOffset() + field.wordSize())) < 0
                && start.min().add(length).compareTo(BigInteger.valueOf(field.wordOffset())) > 0;
    }
}
