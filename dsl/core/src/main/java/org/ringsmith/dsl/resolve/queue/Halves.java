package org.ringsmith.dsl.resolve.queue;

import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Resolves {@code alternate}, which divides a register into halves that {@code publish} takes in turn. */
final class Halves {
    private static final Range SIZES = Range.of(0, 1 << 20);

    private Halves() {}

    /** A half holds whole slots, so the queue's rings must be resolved. */
    static void resolve(QueueParts queue, Reporter reporter) {
        queue.regionDeclarations.forEach((name, declaration) -> {
            Region region = queue.regions.get(name);
            if (region != null && declaration.getHalf() != null) {
                BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, queue, null);
                resolve(region, declaration.getHalf(), queue, Env.start(body));
                Paths.finish(body, declaration);
            }
        });
    }

    private static void resolve(Region region, Expression node, QueueParts queue, Env env) {
        Expr half = Expressions.number(node, Expected.NOTHING, env);
        boolean isRegister = region.kind() == Region.Kind.REGISTER || region.kind() == Region.Kind.COMBINING_REGISTER;
        if (queue.requests == null || !isRegister) {
            env.fail(CoreCode.MISPLACED, node, "only a work queue's register can 'alternate'");
            return;
        }
        // A faulty size still stands for halves, so that the copy to them raises no alarm.
        queue.regions.put(
                region.name(),
                new Region(
                        region.name(),
                        region.kind(),
                        region.layout(),
                        null,
                        half == null ? Exprs.literal(0) : half,
                        region.origin()));
        if (half == null) {
            return;
        }
        if (!SIZES.contains(env.body().facts.of(half))) {
            env.fail(CoreCode.OUT_OF_RANGE, node, "the bytes in a half must be within " + SIZES);
            return;
        }
        Expr slotSize = queue.ring().slotSize();
        Expr zero = Exprs.literal(0);
        Expr wholeSlots = Exprs.binary(Operator.EQUAL, Exprs.binary(Operator.REMAINDER, half, slotSize), zero);
        Expr layoutSize = Exprs.literal(region.layout().byteSize());
        Expr holdsLayout = env.body().facts.isTrue(Exprs.binary(Operator.GREATER_EQUAL, slotSize, layoutSize))
                ? Expr.TRUE
                : Exprs.or(
                        Exprs.binary(Operator.EQUAL, half, zero),
                        Exprs.binary(Operator.GREATER_EQUAL, half, layoutSize));
        Expr rule = Exprs.and(wholeSlots, holdsLayout);
        if (env.body().facts.isFalse(rule)) {
            env.fail(
                    CoreCode.OUT_OF_RANGE,
                    node,
                    "a half must be whole slots of '%s', and hold '%s'"
                            .formatted(queue.ring().name(), region.layout().name()));
        } else if (!Exprs.is(rule, 1)) {
            queue.context.addRule(rule, ExprText.of(rule));
        }
    }
}
