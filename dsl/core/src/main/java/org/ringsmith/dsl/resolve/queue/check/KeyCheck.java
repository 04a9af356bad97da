package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Checks that completions can name every key that a work queue can have, and every slot. */
public final class KeyCheck {
    private KeyCheck() {}

    /** A key that no completion can name is refused at creation, so this may add a rule to the context. */
    public static void check(QueueParts queue, Reporter reporter) {
        Range named = queue.keys.values().stream().reduce(Range::union).orElse(null);
        if (named == null) {
            return;
        }
        ContextParts keyed = Objects.requireNonNullElse(queue.serves, queue.context);
        Context context = keyed.toModel();
        Context.Value value = context.values().stream()
                .filter(each -> each.name().equals(context.key()))
                .findFirst()
                .orElseThrow();
        Expr key =
                new Expr.Named(Expr.Source.CONTEXT, value.name(), value.type().range());
        Range possible = keyed.assumed(Facts.of(List.of())).of(key);
        boolean capped = !named.contains(possible);
        boolean never = named.intersection(possible).isEmpty();
        String outcome = never
                ? "no queue would be found"
                : capped ? "creating a queue with another will fail" : "another queue's completions will go astray";
        queue.keys.forEach((node, range) -> {
            // Several 'ends' may share the keys out among themselves, by constants or by adding one.
            boolean narrow = range.min().signum() == 0 && !range.isSingle() && !range.contains(possible);
            if (capped || narrow) {
                reporter.report(Finding.of(
                                never ? QueueCode.BAD_ENDS : QueueCode.KEY_TOO_NARROW,
                                reporter.span(node),
                                "this names the keys %s, but '%s' may be %s; %s"
                                        .formatted(range, value.name(), possible, outcome))
                        .withHelp("widen the field, or state the real limit in the type of the key")
                        .withRelated(value.origin().name(), "the key"));
            }
        });
        if (capped) {
            keyed.addRule(
                    Exprs.within(key, named),
                    "%s is within %s, or no completion can name the queue".formatted(value.name(), named));
        }
    }

    /** A device that names a request by its slot most often gives back the index that the entry holds. */
    static void checkIndex(QueueParts queue, WorkQueue model, Reporter reporter) {
        QueueParts.Ending ending = queue.ending;
        if (ending == null
                || ending.node().getCounter() != null
                || (ending.mode() != CompletionStmt.Ends.Mode.THROUGH
                        && ending.mode() != CompletionStmt.Ends.Mode.AT)) {
            return;
        }
        model.entries().stream()
                .map(entry -> ExprTree.statements(entry.body())
                        .flatMap(stmt ->
                                stmt instanceof EntryStmt.Write write ? write.assignments().stream() : Stream.empty()))
                .flatMap(assignments -> Positions.in(queue, assignments).clash().stream())
                .filter(clash -> clash.distance() > 1)
                .findFirst()
                .ifPresent(clash -> reporter.report(Finding.of(
                                QueueCode.KEY_TOO_NARROW,
                                reporter.keyword(Objects.requireNonNull(queue.entry)),
                                "an entry holds the same index at %s".formatted(clash))
                        .withHelp("write the counter whole, or a completion can end the wrong request")
                        .withRelated(reporter.span(ending.node()), "requests are ended by their slots")));
    }
}
