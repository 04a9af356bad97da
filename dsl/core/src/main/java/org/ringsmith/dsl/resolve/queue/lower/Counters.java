package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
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
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** The rules for {@code index}, {@code next} and {@code calls}, and for fields that must tell a ring's slots apart. */
public final class Counters {
    private Counters() {}

    static Value misuse(EObject node, Env env) {
        return env.fail(
                QueueCode.COUNTER_MISUSE,
                node,
                "'" + Syntax.text(node) + "' uses a counter as an ordinary number",
                "a counter runs freely: it allows only '+', '*' and '%' by a constant or a context value, and a slice");
    }

    static Value arithmetic(Operator operator, Scalar left, Scalar right, BinaryExpr node, Env env) {
        boolean counterFirst = left.type() instanceof ScalarType.Counter;
        Scalar counter = counterFirst ? left : right;
        Scalar other = counterFirst ? right : left;
        boolean allowed = operator == Operator.ADD
                || operator == Operator.MULTIPLY
                || (operator == Operator.REMAINDER && counterFirst);
        if (!allowed
                || !Expressions.isFixedAtCreation(other.expr())
                || env.body().facts.of(other.expr()).min().signum() < 0) {
            return misuse(node, env);
        }
        Expr result = Exprs.binary(operator, counter.expr(), other.expr());
        if (operator == Operator.REMAINDER) {
            Operators.withinWord(counter, node.getLeft(), Expected.NOTHING, env);
            Operators.demandDivision(counter.expr(), other.expr(), node.getLeft(), node.getRight(), env);
            return new Scalar(result, new ScalarType.Int());
        }
        ScalarType.Counter type = (ScalarType.Counter) counter.type();
        Expr stride = operator == Operator.ADD ? type.stride() : Exprs.multiply(type.stride(), other.expr());
        return new Scalar(result, new ScalarType.Counter(type.ring(), stride));
    }

    /** The low bits of a counter, for a field. */
    static Expr cut(Expr counter, ScalarType.Counter type, Target target, EObject node, Env env) {
        int bits = target.range().bits();
        Expr low = Exprs.slice(counter, bits - 1, 0);
        QueueParts queue = env.body().queue;
        if (type.ring() != null && queue != null && env.live()) {
            queue.wholeCounters.add(low);
            Expr values = Exprs.literal(BigInteger.ONE.shiftLeft(bits));
            String holder = "'%s', with %s bits,".formatted(target.name(), bits);
            tellApart(queue, type.ring(), type.stride(), values, holder, env.span(node))
                    .ifPresent(env::hold);
        }
        return low;
    }

    /**
     * Makes sure that so many values tell the ring's slots apart: by the declared depths, or else by a rule at creation.
     *
     * @param values reads only the queue's context
     */
    public static Optional<Finding> tellApart(
            QueueParts queue, Ring ring, Expr stride, Expr values, String holder, Span span) {
        Facts facts = queue.facts(null);
        Expr needed = Exprs.multiply(ring.depth(), stride);
        Expr enough = Exprs.binary(Operator.LESS_EQUAL, needed, values);
        if (facts.isTrue(enough)) {
            return Optional.empty();
        }
        Range depth = facts.of(ring.depth());
        BigInteger slots = facts.of(values).max().divide(facts.of(stride).min().max(BigInteger.ONE));
        if (facts.isFalse(enough)) {
            return Optional.of(Finding.of(
                            QueueCode.INDEX_TOO_NARROW,
                            span,
                            "%s tells %s slots apart, but '%s' has at least %s"
                                    .formatted(holder, slots, ring.name(), depth.min()))
                    .withRelated(ring.origin().name(), "the ring"));
        }
        queue.context.addRule(
                enough, ExprText.of(enough) + ", or an index cannot tell the slots of " + ring.name() + " apart");
        if (!(stride instanceof Literal && values instanceof Literal)) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(
                        QueueCode.DEPTH_CAPPED,
                        span,
                        "%s tells %s slots apart, but '%s' may have %s; creating a deeper one will fail"
                                .formatted(holder, slots, ring.name(), depth.max()))
                .withHelp("widen the field, or state the real limit in the type of the depth")
                .withRelated(ring.origin().name(), "the ring"));
    }
}
