package org.ringsmith.dsl.resolve.queue.lower;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.ConditionalExpr;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.ParenExpr;
import org.ringsmith.dsl.grammar.wqe.UnaryExpr;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Multiples;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * What takes a value: a field, a member of the result, a map's key or a context value.
 *
 * @param keepsLowBits whether it can take a counter
 */
public record Target(
        String name, ScalarType type, Range range, Field.Encoding encoding, boolean keepsLowBits, Origin origin) {
    public static Target of(String name, ValueType type, Origin origin) {
        return new Target(name, ScalarType.of(type), type.range(), Field.Encoding.PLAIN, false, origin);
    }

    static Target of(Variable variable) {
        return of(variable.name(), variable.type(), variable.origin());
    }

    public static Target of(FoundField found) {
        if (found.isSplit()) {
            int bits = found.parts().stream().mapToInt(Field::bits).sum();
            String name = found.path().substring(found.path().lastIndexOf('.') + 1);
            return new Target(
                    name, new ScalarType.Int(), Range.unsigned(bits), Field.Encoding.PLAIN, true, found.origin());
        }
        Field field = found.parts().getFirst();
        boolean plain = field.type() == null && field.encoding().equals(Field.Encoding.PLAIN);
        ScalarType type = field.type() == null ? new ScalarType.Int() : new ScalarType.Named(field.type());
        return new Target(field.name(), type, field.range(), field.encoding(), plain, field.origin());
    }

    /** Lowers a value for this target; null once the fault is reported. */
    @Nullable
    Expr take(Expression node, Env env) {
        if (node instanceof ParenExpr paren) {
            return take(paren.getInner(), env);
        }
        if (node instanceof ConditionalExpr choice) {
            return takeEither(choice, env);
        }
        Scalar value = Expressions.scalar(node, new Expected(type, range, false, false), env);
        if (value == null) {
            return null;
        }
        if (value.type() instanceof ScalarType.Counter counter) {
            if (keepsLowBits) {
                return Counters.cut(value.expr(), counter, this, node, env);
            }
            Counters.misuse(node, env);
            return null;
        }
        if (!accepts(value, node, env)) {
            return null;
        }
        // A field may hold a code that its enum does not name; whoever takes the enum deals with that.
        if (!(type instanceof ScalarType.Named named
                        && value.type() instanceof ScalarType.Named
                        && !(value.expr() instanceof Literal))
                || encoding.scale() != 1
                || !range.contains(named.enumeration().range())) {
            demandFit(value.expr(), node, env);
        }
        return value.expr();
    }

    private @Nullable Expr takeEither(ConditionalExpr choice, Env env) {
        env.reporter().budget().enter(choice);
        Expr condition = Expressions.condition(choice.getCondition(), env);
        Expr then = take(choice.getWhenTrue(), condition == null ? env.dead() : env.when(condition));
        Expr otherwise = take(choice.getWhenFalse(), condition == null ? env.dead() : env.when(Exprs.not(condition)));
        env.reporter().budget().leave();
        if (condition instanceof Literal) {
            return Exprs.is(condition, 0) ? otherwise : then;
        }
        if (condition == null || then == null || otherwise == null) {
            return null;
        }
        Expr result = Exprs.conditional(condition, then, otherwise);
        env.reporter().budget().measure(result, choice);
        return result;
    }

    /** Checks the value's type, and reports it if it is wrong. */
    public boolean accepts(Scalar value, EObject node, Env env) {
        boolean fits = switch (type) {
            case ScalarType.Named wanted ->
                value.type() instanceof ScalarType.Named given
                        ? wanted.isSame(given)
                        : wanted.isFlags() && Exprs.is(value.expr(), 0) && value.type() instanceof ScalarType.Int;
            case ScalarType.Kind wanted ->
                value.type() instanceof ScalarType.Kind given
                        && given.requests().name().equals(wanted.requests().name());
            case ScalarType.Bool bool ->
                value.type() instanceof ScalarType.Bool || value.type() instanceof ScalarType.Int;
            default ->
                value.type() instanceof ScalarType.Bool
                        ? range.equals(Range.BIT)
                        : !(value.type() instanceof ScalarType.Kind);
        };
        if (fits) {
            return true;
        }
        boolean mixed = type instanceof ScalarType.Named && value.type() instanceof ScalarType.Named;
        String text = env.reporter().text(node);
        Finding finding = Finding.of(
                mixed ? QueueCode.MIXED_ENUMS : CoreCode.TYPE_MISMATCH,
                env.span(node),
                "'%s' is %s, but '%s' takes %s".formatted(text, value.describe(), name, type.describe()));
        if (value.type() instanceof ScalarType.Bool && type instanceof ScalarType.Int) {
            finding = finding.withHelp("only a field of one bit takes a bool; write '" + text + " ? 1 : 0'");
        } else if (type instanceof ScalarType.Named) {
            finding = finding.withHelp("name one of its members, or translate the value with a map");
        }
        env.reporter().report(withDeclaration(finding, env));
        env.markGap();
        return false;
    }

    private void demandFit(Expr value, EObject node, Env env) {
        env.demand(facts -> {
            Range actual = facts.of(value);
            return range.contains(actual) ? Optional.empty() : Optional.of(truncation(value, actual, node, env));
        });
        if (encoding.scale() == 1) {
            return;
        }
        if (value instanceof Expr.Checked) {
            Expr offset = Exprs.binary(Operator.SUBTRACT, value, Exprs.literal(range.min()));
            env.require(Multiples.test(offset, encoding.scale()), node);
            return;
        }
        env.demand(facts -> Multiples.leaves(value, encoding.scale(), encoding.bias(), facts)
                ? Optional.empty()
                : Optional.of(withDeclaration(
                        Finding.of(
                                        QueueCode.TRUNCATION,
                                        env.span(node),
                                        "'%s' counts in steps of %s, and '%s' may lie between two"
                                                .formatted(name, encoding.scale(), Syntax.text(node)))
                                .withHelp("round it, or refuse what does not fit with 'checked(...)'"),
                        env)));
    }

    private Finding truncation(Expr value, Range actual, EObject node, Env env) {
        String text = env.reporter().text(node);
        Span span = env.span(node);
        boolean whole = range.equals(Range.unsigned(range.bits()));
        String message = whole && actual.min().signum() >= 0
                ? "'%s' %s %s bits, but '%s' has %s"
                        .formatted(text, actual.isSingle() ? "takes" : "can take", actual.bits(), name, range.bits())
                : "'%s' can be %s, but '%s' holds %s"
                        .formatted(text, actual.isSingle() ? actual.min() : actual, name, range);
        Finding finding = withDeclaration(Finding.of(QueueCode.TRUNCATION, span, message), env);
        if (value instanceof Expr.RingValue place
                && (place.property() == Expr.Property.LINK || place.property() == Expr.Property.SLOT)) {
            return finding.withHelp(
                    "widen '%s', or lower the greatest depth of '%s'; a part of the number would name the wrong slot"
                            .formatted(name, place.ring()));
        }
        if (actual.intersection(range).isEmpty()) {
            return finding;
        }
        if (env.place().canRefuse()) {
            finding = finding.withFix(Fix.replace("Refuse what does not fit", span, "checked(" + text + ")"));
        }
        if (whole) {
            String operand = node instanceof BinaryExpr || node instanceof UnaryExpr ? "(" + text + ")" : text;
            finding =
                    finding.withFix(Fix.replace("Keep the low bits", span, operand + "[" + (range.bits() - 1) + ":0]"));
        }
        return finding.withHelp("bound it with 'require', clamp it with 'min', slice it"
                + (env.place().canRefuse() ? ", or refuse what does not fit with 'checked(...)'" : ""));
    }

    private Finding withDeclaration(Finding finding, Env env) {
        return origin.name().equals(Span.NONE) || env.scope().isBuiltIn(origin.name())
                ? finding
                : finding.withRelated(origin.name(), "'" + name + "' is declared here");
    }
}
