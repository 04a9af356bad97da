package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.CounterDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.NameTable;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** The rules for a ring's counters and a queue's own, and for fields that must tell a ring's slots apart. */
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

    /** The lap that a ring's counter is in. */
    static Value lap(Expr counter, Ring ring) {
        return new Scalar(Laps.of(counter, ring), new ScalarType.Counter(null, Exprs.literal(1)));
    }

    /** A counter that the queue declares; null once the fault is reported. */
    public static WorkQueue.@Nullable Counter declare(CounterDecl node, Env env) {
        ValueType type = Declared.scalarType(node.getType(), "a counter", env.reporter());
        if (type == null) {
            return null;
        }
        int bits = type.range().bits();
        if (!(type instanceof ValueType.Int) || bits == 0 || !type.range().equals(Range.unsigned(bits))) {
            env.fail(
                    CoreCode.TYPE_MISMATCH,
                    node.getType(),
                    "a counter wraps at its width, so its type is one such as 'u24'");
            return null;
        }
        Origin origin = Syntax.origin(node);
        Expr start = node.getStart() == null
                ? null
                : Target.of(node.getName(), type, origin).take(node.getStart(), env);
        return new WorkQueue.Counter(node.getName(), bits, start == null ? Exprs.literal(0) : start, origin);
    }

    /** Ends an entry by moving each of the queue's counters. */
    public static void advance(Env env) {
        for (WorkQueue.Counter counter :
                Objects.requireNonNull(env.queue()).counters.values()) {
            Expr next = next(counter, env);
            if (!next.equals(counter.value(false))) {
                env.emit(new EntryStmt.Advance(counter.name(), next), declaration(counter, env));
            }
        }
    }

    static List<NameTable> members(WorkQueue.Counter counter, EObject node, Env env) {
        Place place = env.place();
        boolean inEntry = place == Place.ENTRY && EcoreUtil2.getContainerOfType(node, CounterDecl.class) == null;
        Expr batch = Exprs.binary(Operator.SUBTRACT, counter.value(false), counter.value(true));
        return List.of(
                member("index", inEntry, () -> counter.value(false), node, env),
                member(
                        "next",
                        inEntry || place.storesToRegions(),
                        () -> inEntry ? next(counter, env) : counter.value(place == Place.ACTION),
                        node,
                        env),
                member("batch", place == Place.PUBLISH, () -> Exprs.slice(batch, counter.bits() - 1, 0), node, env));
    }

    private static NameTable member(String name, boolean available, Supplier<Expr> value, EObject node, Env env) {
        return NameTable.builtIn(
                        name,
                        () -> available
                                ? new Scalar(value.get(), new ScalarType.Int())
                                : EcoreUtil2.getContainerOfType(node, CounterDecl.class) != null
                                        ? badStep(node, env)
                                        : env.misplaced(node, "a counter's '" + name + "'"))
                .usableIf(available);
    }

    private static CounterDecl declaration(WorkQueue.Counter counter, Env env) {
        return Objects.requireNonNull(
                Objects.requireNonNull(env.queue()).counterDeclarations.get(counter.name()));
    }

    /** The counter after this request. */
    private static Expr next(WorkQueue.Counter counter, Env env) {
        Expression node = declaration(counter, env).getStep();
        List<DraftStep> steps = new ArrayList<>();
        Expr step = Expressions.number(
                node, Expected.NOTHING, env.withLocals(Map.of()).collectingIn(steps));
        if (step == null || Exprs.is(step, 0)) {
            return counter.value(false);
        }
        if (Exprs.canRefuse(step) || steps.stream().anyMatch(DraftStep.Emit.class::isInstance)) {
            env.fail(QueueCode.CANNOT_REFUSE, node, "the step of a counter cannot refuse");
        } else if (ExprTree.contains(step, part -> ExprTree.children(part).isEmpty() && !isOfRequest(part))) {
            badStep(node, env);
        } else {
            steps.forEach(env::add);
            env.demand(facts -> facts.of(step).min().signum() >= 0
                    ? Optional.empty()
                    : Optional.of(Finding.of(QueueCode.COUNTER_MISUSE, env.span(node), "this step can be negative")));
        }
        return Exprs.slice(Exprs.add(counter.value(false), step), counter.bits() - 1, 0);
    }

    private static boolean isOfRequest(Expr leaf) {
        return leaf instanceof Literal
                || leaf instanceof Expr.Input
                || leaf instanceof Expr.Count
                || leaf instanceof Expr.Item;
    }

    private static Value badStep(EObject node, Env env) {
        return env.fail(QueueCode.COUNTER_MISUSE, node, "a step can read only the request's operands and the context");
    }

    /** The low bits of a counter, for a field. */
    static Expr cut(Expr counter, ScalarType.Counter type, Target target, EObject node, Env env) {
        int bits = target.range().bits();
        Expr low = Exprs.slice(counter, bits - 1, 0);
        QueueParts queue = env.body().queue;
        if (type.ring() != null
                && queue != null
                && type.ring().anyDepth()
                && !queue.hasSetting("head_count", "tail_count")) {
            env.fail(
                    QueueCode.COUNTER_MISUSE,
                    node,
                    "the low bits of '%s' name no slot, since '%s' may have any depth"
                            .formatted(Syntax.text(node), type.ring().name()),
                    "take it modulo the depth; if the device does count freely, slice it");
        } else if (type.ring() != null && queue != null && env.live()) {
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
