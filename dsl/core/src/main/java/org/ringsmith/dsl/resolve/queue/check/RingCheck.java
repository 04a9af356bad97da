package org.ringsmith.dsl.resolve.queue.check;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Checks that a queue's rings can be created, as their defaults have them too, and can be filled. */
final class RingCheck {
    private final QueueParts queue;
    private final Reporter reporter;
    private final Facts facts;

    private RingCheck(QueueParts queue, Reporter reporter) {
        this.queue = queue;
        this.reporter = reporter;
        this.facts = queue.facts(null);
    }

    static void check(QueueParts queue, Defaults defaults, Reporter reporter) {
        RingCheck check = new RingCheck(queue, reporter);
        for (Ring ring : queue.rings) {
            // A second ring may be left out.
            Expr depth = ring.equals(queue.ring()) ? ring.depth() : Exprs.binary(Operator.MAX, ring.depth(), Expr.TRUE);
            if (queue.inPlace != null) {
                continue;
            }
            if (!ring.anyDepth()) {
                check.checkPowerOfTwo(ring, "depth", depth, defaults);
            }
            if (!ring.hasOddSlots()) {
                check.checkPowerOfTwo(ring, "slot_size", ring.slotSize(), defaults);
            }
        }
        Expr most = queue.ring().maxEntries();
        if (most != null
                && defaults.fold(most) instanceof Literal literal
                && literal.value().signum() <= 0) {
            reporter.report(
                    QueueCode.UNUSABLE_DEFAULT,
                    defaults.span(most),
                    "by default 'max_entries' is %s, so '%s' holds nothing"
                            .formatted(literal.value(), queue.ring().name()));
        }
        Ring.Index index = queue.ring().deviceIndex();
        if (index != null && !index.counts() && queue.ending == null) {
            check.checkSpareSlot(queue.ring());
        }
    }

    private void checkPowerOfTwo(Ring ring, String setting, Expr value, Defaults defaults) {
        boolean isDepth = setting.equals("depth");
        String anyDepth = "if the device takes such a depth, say 'any_depth = true'";
        if (!canBePowerOfTwo(value)) {
            reporter.report(
                    QueueCode.BAD_RING,
                    span(ring, setting),
                    "'%s' is never a power of two, so '%s' cannot be created".formatted(setting, ring.name()),
                    isDepth ? anyDepth : "");
        } else if (defaults.fold(value) instanceof Literal literal && !Probes.isPowerOfTwo(literal)) {
            // A default that is computed may be right once the values that it reads are given.
            reporter.report(Finding.of(
                            defaults.isStatedOutright(value) ? QueueCode.BAD_CONTEXT : QueueCode.UNUSABLE_DEFAULT,
                            defaults.span(value),
                            "by default the '%s' of '%s' is %s, which is no power of two"
                                    .formatted(setting, ring.name(), literal.value()))
                    .withHelp("change the default, or round it up with 'power_of_two(...)'"
                            + (isDepth ? "; " + anyDepth : ""))
                    .withRelated(span(ring, setting), "the setting"));
        }
    }

    private boolean canBePowerOfTwo(Expr value) {
        if (value instanceof Expr.Binary(Operator operator, Expr left, Expr right)
                && operator == Operator.MULTIPLY
                && facts.of(left).min().signum() >= 0) {
            return canBePowerOfTwo(left) && canBePowerOfTwo(right);
        }
        Range range = facts.of(value);
        if (range.max().signum() <= 0
                || !range.contains(BigInteger.ONE.shiftLeft(range.max().bitLength() - 1))) {
            return false;
        }
        Probes contexts = Probes.ofContext(queue, List.of(value));
        return !contexts.exhaustive()
                || contexts.cases().stream().map(context -> context.fold(value)).anyMatch(Probes::isPowerOfTwo);
    }

    /** A {@code head} or a {@code tail} names a slot, so only a ring with a slot to spare differs from an empty one. */
    private void checkSpareSlot(Ring ring) {
        String index = queue.requests == null ? "head" : "tail";
        Range depth = facts.of(ring.depth());
        if (depth.min().equals(BigInteger.ONE)) {
            reporter.report(
                    depth.isSingle() ? QueueCode.BAD_RING : QueueCode.FULL_LOOKS_EMPTY,
                    span(ring, "depth"),
                    "a ring with a '%s' keeps one slot free, so with a depth of 1 it holds nothing".formatted(index),
                    "let the depth start at 2");
        }
        Expr most = ring.maxEntries();
        if (queue.requests == null && (most == null || mayFill(queue, most))) {
            reporter.report(
                    QueueCode.FULL_LOOKS_EMPTY,
                    span(ring, most == null ? index : "max_entries"),
                    "'head' names a slot, so a device that fills the ring makes it look empty, and polling stalls",
                    "if the device keeps one slot free, say so with 'max_entries = %s - 1'; if the field counts freely, write 'head_count'"
                            .formatted(ExprText.of(ring.depth())));
        } else if (most != null && mayFill(queue, most)) {
            reporter.report(
                    QueueCode.FULL_LOOKS_EMPTY,
                    span(ring, "max_entries"),
                    "'tail' names a slot, so the queue keeps one slot free, and cannot hold that many entries",
                    "write 'max_entries = %s - 1', or leave it out".formatted(ExprText.of(ring.depth())));
        }
    }

    /** Whether, in some context, so many slots are the whole ring of entries. */
    static boolean mayFill(QueueParts queue, Expr slots) {
        Expr depth = queue.ring().depth();
        Expr fills = Exprs.binary(Operator.GREATER_EQUAL, slots, depth);
        return Probes.ofContext(queue, List.of(fills)).cases().stream()
                .anyMatch(context ->
                        Probes.isDepth(queue.ring(), context.fold(depth)) && Exprs.is(context.fold(fills), 1));
    }

    private Span span(Ring ring, String setting) {
        return Objects.requireNonNull(queue.ringDeclarations.get(ring.name())).getSettings().stream()
                .filter(each -> each.getName().equals(setting))
                .map(each -> reporter.span(each.getValue()))
                .findFirst()
                .orElseThrow();
    }
}
