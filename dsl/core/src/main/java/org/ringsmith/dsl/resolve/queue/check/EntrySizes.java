package org.ringsmith.dsl.resolve.queue.check;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** How many bytes an entry takes on one path. */
public final class EntrySizes {
    private EntrySizes() {}

    /** The least and the most that the steps append to the ring. */
    static Range of(List<DraftStep> steps, String ring, Facts facts) {
        Range total = Range.of(0, 0);
        for (DraftStep step : steps) {
            if (step.appendsTo().equals(ring)) {
                Range size = of(step, facts);
                total = new Range(
                        aligned(total.min().add(size.min()), step),
                        aligned(total.max().add(size.max()), step));
            }
        }
        return total;
    }

    private static BigInteger aligned(BigInteger size, DraftStep step) {
        BigInteger align = BigInteger.valueOf(step.alignment());
        return Eval.apply(Operator.UNITS, size, align).multiply(align);
    }

    private static Range of(DraftStep step, Facts facts) {
        return switch (step) {
            case DraftStep.Loop loop -> {
                BigInteger each = of(loop.body(), loop.ring(), facts).max();
                yield facts.of(Exprs.multiply(new Expr.Count(loop.items()), Exprs.literal(each)));
            }
            case DraftStep.Emit emit ->
                facts.of(DraftStep.appendedBytes(emit.stmt()).orElse(Expr.FALSE));
            default -> Range.of(0, 0);
        };
    }

    /** Adds what the path says of each ring's {@code size} and {@code span}. */
    static Facts bound(QueueParts queue, List<DraftStep> steps, Facts known) {
        Facts facts = known;
        for (Ring ring : queue.rings) {
            Expr size = new Expr.RingValue(ring.name(), Property.SIZE);
            facts = facts.with(size, of(steps, ring.name(), facts));
            Range slots = facts.of(Exprs.binary(Operator.UNITS, size, ring.slotSize()));
            Range span = new Range(slots.min(), slots.max().max(BigInteger.ONE));
            facts = facts.with(new Expr.RingValue(ring.name(), Property.SPAN), span);
        }
        return facts;
    }

    /** Finds a path whose smallest entry takes more slots than an entry may. */
    public static void check(BodyDraft body, QueueParts queue, Paths.Path path) {
        for (Ring ring : queue.rings) {
            overflow(body, ring, BigInteger.valueOf(ring.maxSpan()), path)
                    .ifPresent(finding -> body.held.add(finding.withHelp("raise 'slot_size' or 'max_span'")));
        }
    }

    /** The finding for a path whose smallest entry may take so many slots, but no ring of entries has them. */
    public static Optional<Finding> checkDepth(BodyDraft body, Ring ring, Paths.Path path) {
        BigInteger depth = path.facts().of(ring.depth()).max();
        BigInteger span = BigInteger.valueOf(ring.maxSpan());
        return depth.compareTo(span) >= 0 || overflow(body, ring, span, path).isPresent()
                ? Optional.empty()
                : overflow(body, ring, depth, path).map(finding -> finding.withHelp("raise 'slot_size' or 'depth'"));
    }

    private static Optional<Finding> overflow(BodyDraft body, Ring ring, BigInteger slots, Paths.Path path) {
        BigInteger room = path.facts().of(ring.slotSize()).max().multiply(slots);
        BigInteger least = BigInteger.ZERO;
        for (DraftStep step : path.steps()) {
            if (!step.appendsTo().equals(ring.name())) {
                continue;
            }
            least = aligned(least.add(of(step, path.facts()).min()), step);
            if (least.compareTo(room) > 0) {
                EObject node = step instanceof DraftStep.Loop loop ? loop.node() : ((DraftStep.Emit) step).node();
                return Optional.of(Finding.of(
                                QueueCode.ENTRY_TOO_LARGE,
                                body.reporter.keyword(node),
                                "this takes the entry to %s bytes, but '%s' has room for %s"
                                        .formatted(least, ring.name(), room))
                        .withRelated(ring.origin().name(), "the ring"));
            }
        }
        return Optional.empty();
    }
}
