package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** A context as it is when only the values without a default are given. */
final class Defaults {
    private final Context context;
    private final Probes.Probe values;

    Defaults(Context context) {
        this.context = context;
        Probes.Probe known = Probes.Probe.NONE;
        for (Context.Value value : context.values()) {
            if (value.fallback() != null && known.fold(value.fallback()) instanceof Literal literal) {
                known = known.with(input(value), literal.value());
            }
        }
        this.values = known;
    }

    private static Expr input(Context.Value value) {
        return new Expr.Named(Expr.Source.CONTEXT, value.name(), value.type().range());
    }

    Expr fold(Expr expr) {
        return values.fold(expr);
    }

    private List<Context.Value> readBy(Expr expr) {
        return context.values().stream()
                .filter(value -> ExprTree.contains(expr, input(value)::equals))
                .toList();
    }

    /** Whether the expression reads one value, whose default is a constant. */
    boolean isStatedOutright(Expr expr) {
        List<Context.Value> read = readBy(expr);
        return read.size() == 1 && read.getFirst().fallback() instanceof Literal;
    }

    /** The last of the values that the expression reads. */
    Span span(Expr expr) {
        List<Context.Value> read = readBy(expr);
        return (read.isEmpty() ? context.origin() : read.getLast().origin()).name();
    }

    /** Reports the defaults that creation would refuse. */
    void check(Reporter reporter) {
        for (Context.Value value : context.values()) {
            if (!(value.fallback() instanceof Literal)
                    && fold(input(value)) instanceof Literal literal
                    && !value.type().range().contains(literal.value())) {
                reporter.report(
                        QueueCode.UNUSABLE_DEFAULT,
                        value.origin().name(),
                        "by default '%s' is %s, which is not within %s"
                                .formatted(
                                        value.name(),
                                        literal.value(),
                                        value.type().range()));
            }
        }
        for (Context.Rule rule : context.rules()) {
            if (Exprs.is(fold(rule.condition()), 0)) {
                reporter.report(
                        QueueCode.UNUSABLE_DEFAULT,
                        span(rule.condition()),
                        "the defaults of '%s' break its rule %s".formatted(context.name(), rule.text()));
            }
        }
    }
}
