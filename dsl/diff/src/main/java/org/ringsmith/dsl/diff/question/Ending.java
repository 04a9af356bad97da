package org.ringsmith.dsl.diff.question;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;

/** What an {@code ends} means beyond its text. The ended queue's own changes are left to it, so this is its old version. */
public record Ending(CompletionStmt.Ends ends, QueueMatch queue) {
    /** An expression over a work queue's context, as a completion that ends it would spell it. */
    public static Expr seenFromCompletion(Expr expr) {
        return ExprTree.rewrite(
                expr,
                part -> part instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT
                        ? input.from(Expr.Source.ENDED_CONTEXT)
                        : part);
    }

    /** Stands for the queue and the mode, and reads as them. */
    public Expr how(boolean isNew) {
        String mode = " " + ends.mode().name().toLowerCase(Locale.ROOT);
        mode = (ends.each() ? " each" : "") + mode;
        String by = ends.counter().isEmpty() ? "" : " by " + ends.counter();
        String oldBy = ends.counter().isEmpty()
                ? ""
                : " by " + (isNew ? queue.counters.oldName(ends.counter()) : ends.counter());
        return new Expr.Literal(
                new BigInteger(1, (queue.before.name() + mode + oldBy).getBytes(StandardCharsets.UTF_8)),
                ends.queue() + mode + by);
    }

    /** Whether the position is a slot, which generated code takes modulo the {@link #depth}. */
    public boolean namesSlot() {
        return switch (ends.mode()) {
            case THROUGH, AT -> ends.counter().isEmpty();
            case OLDEST, TAGGED -> false;
        };
    }

    /** In the old version's words. */
    public Expr depth() {
        return seenFromCompletion(queue.before.ring().depth());
    }

    /** What holds of the queue that is found, in one version's words. */
    public List<Expr> premises(boolean isNew) {
        Queue ended = queue.side(isNew);
        return CreationRule.of(List.of(ended), ended).stream()
                .map(rule -> seenFromCompletion(rule.condition()))
                .toList();
    }

    /** The context value that equals the key, in the old version's words; null for a shared queue, which has many keys. */
    public @Nullable Expr key() {
        if (queue.before instanceof WorkQueue work && work.serves() != null) {
            return null;
        }
        Context context = queue.before.context();
        return context.values().stream()
                .filter(value -> value.name().equals(context.key()))
                .findFirst()
                .map(value -> new Expr.Named(
                        Expr.Source.ENDED_CONTEXT, value.name(), value.type().range()))
                .orElse(null);
    }
}
