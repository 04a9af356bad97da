package org.ringsmith.dsl.run;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Ring;

/**
 * Something that a context must meet before a queue can be created from it.
 *
 * @param failure says what is wrong if it is not met
 */
public record CreationRule(Expr condition, String failure, Span source) {
    private static final Expr LARGEST_RING = Exprs.literal(1L << 32);

    /** The context's own rules, and then those of the rings of all queues that are made from it. */
    public static List<CreationRule> of(Queues queues, Queue queue) {
        return of(queues.all(), queue);
    }

    /** The context's own rules alone. */
    public static List<CreationRule> of(Context context) {
        List<CreationRule> rules = new ArrayList<>();
        for (Context.Rule rule : context.rules()) {
            String text = rule.text().replaceAll("\\s+", " ");
            rules.add(new CreationRule(
                    rule.condition(), "it requires " + text, rule.origin().name()));
        }
        return rules;
    }

    /** With the rings of these queues alone. */
    public static List<CreationRule> of(List<Queue> queues, Queue queue) {
        List<CreationRule> rules = new ArrayList<>(of(queue.context()));
        for (Queue each : queues) {
            if (each.context().name().equals(queue.context().name())) {
                each.rings().forEach(ring -> addSizes(each, ring, rules));
            }
        }
        for (Ring ring : queue.rings()) {
            Expr fits = Exprs.binary(
                    Operator.LESS_EQUAL,
                    Exprs.multiply(ring.count(), Exprs.multiply(ring.depth(), ring.slotSize())),
                    LARGEST_RING);
            rules.add(new CreationRule(
                    fits,
                    ring.name() + " would be larger than 4 GiB",
                    ring.origin().name()));
        }
        return rules;
    }

    private static void addSizes(Queue queue, Ring ring, List<CreationRule> rules) {
        Span source = ring.origin().name();
        String failure = "the %s of " + ring.name() + " (%s) must be a power of two";
        if (!ring.anyDepth()) {
            rules.add(new CreationRule(
                    // A side ring may go unused.
                    ring.equals(queue.ring()) ? isPowerOfTwo(ring.depth()) : hasAtMostOneBit(ring.depth()),
                    failure.formatted("depth", ExprText.of(ring.depth())),
                    source));
        }
        if (!ring.hasOddSlots()) {
            rules.add(new CreationRule(
                    isPowerOfTwo(ring.slotSize()),
                    failure.formatted("slot size", ExprText.of(ring.slotSize())),
                    source));
        }
        if (queue instanceof CompletionQueue completions) {
            rules.add(new CreationRule(
                    Exprs.binary(
                            Operator.GREATER_EQUAL,
                            ring.slotSize(),
                            Exprs.literal(completions.entry().byteSize())),
                    "a slot of " + queue.name() + " cannot hold its entry",
                    source));
        }
    }

    private static Expr isPowerOfTwo(Expr number) {
        return Exprs.and(Exprs.binary(Operator.GREATER, number, Exprs.literal(0)), hasAtMostOneBit(number));
    }

    private static Expr hasAtMostOneBit(Expr number) {
        Expr below = Exprs.binary(Operator.SUBTRACT, number, Exprs.literal(1));
        return Exprs.binary(Operator.EQUAL, Exprs.binary(Operator.BIT_AND, number, below), Exprs.literal(0));
    }
}
