package org.ringsmith.dsl.resolve.queue;

import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.lower.Target;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.resolve.scope.SinceMarks;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves a context and its amendments: the values, their defaults, the key and the rules. */
final class ContextResolver {
    private final List<ContextDecl> declarations;
    private final Reporter reporter;
    private final ContextParts context;

    private ContextResolver(List<ContextDecl> declarations, Reporter reporter) {
        this.declarations = declarations;
        this.reporter = reporter;
        this.context = new ContextParts(declarations.getFirst());
    }

    static ContextParts resolve(List<ContextDecl> declarations, Reporter reporter) {
        return new ContextResolver(declarations, reporter).run();
    }

    private ContextParts run() {
        declarations.forEach(this::collect);
        context.declared.values().forEach(this::resolve);
        context.key = key();
        BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, context);
        declarations.forEach(declaration ->
                declaration.getRequires().forEach(require -> addRule(context, require, Env.start(body))));
        Paths.finish(body, declarations.getFirst());
        return context;
    }

    private void collect(ContextDecl declaration) {
        Declared names = new Declared(reporter);
        for (EObject member : declaration.eContents()) {
            if (member instanceof ParameterDecl value && names.add(value.getName(), value)) {
                reporter.replaces(value, context.declared.put(value.getName(), value));
            } else if (member instanceof LetStmt let && names.add(let.getName(), let)) {
                reporter.replaces(let, context.lets.put(let.getName(), let));
            }
        }
    }

    private void resolve(ParameterDecl value) {
        ValueType type = Declared.scalarType(value.getType(), "a context value", reporter);
        if (type == null) {
            context.faulty.add(value.getName());
            return;
        }
        Origin origin = Syntax.origin(value);
        int since = SinceMarks.of(reporter.scope(), value, type);
        Expr fallback = since > Versioned.FIRST ? Exprs.literal(0) : null;
        if (value.getDefaultValue() != null) {
            fallback = fallback(value.getDefaultValue(), Target.of(value.getName(), type, origin));
        }
        context.values.put(value.getName(), new Context.Value(value.getName(), type, fallback, since, origin));
    }

    /** A default is checked at creation like a value that is given, so it only has to be able to fit. */
    private @Nullable Expr fallback(Expression node, Target target) {
        BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, context);
        Env env = Env.start(body);
        Scalar value = Expressions.scalar(node, Expected.of(target.type()), env);
        if (value != null
                && target.accepts(value, node, env)
                && body.facts.of(value.expr()).intersection(target.range()).isEmpty()) {
            env.fail(
                    QueueCode.BAD_CONTEXT,
                    node,
                    "the default of '%s' is never within %s".formatted(target.name(), target.range()));
        }
        Paths.finish(body, node);
        return value == null ? null : value.expr();
    }

    private String key() {
        ContextDecl keyed = declarations.reversed().stream()
                .filter(each -> each.getKey() != null)
                .findFirst()
                .orElse(null);
        if (keyed == null) {
            reporter.report(
                    QueueCode.BAD_CONTEXT,
                    context.origin().name(),
                    "'" + context.name + "' has no key",
                    "name the value that identifies the queue: context " + context.name + " key NAME { ... }");
            return "";
        }
        String keyName = keyed.getKey();
        declarations.stream()
                .filter(each -> each.getKey() != null && context.has(each.getKey()))
                .forEach(each -> reporter.use(
                        reporter.span(each, "key"),
                        Syntax.origin(Objects.requireNonNull(context.declared.get(each.getKey())))));
        Context.Value value = context.values.get(keyName);
        if (!context.has(keyName)) {
            reporter.unresolved(
                    keyName,
                    reporter.span(keyed, "key"),
                    "value of '" + context.name + "'",
                    Candidate.declared(context.declared));
        } else if (value != null
                && !(value.type() instanceof ValueType.Int
                        && Range.U64.contains(value.type().range()))) {
            reporter.report(
                    QueueCode.BAD_CONTEXT,
                    value.origin().name(),
                    "the key '" + keyName + "' must be an unsigned number of at most 64 bits");
        }
        return keyName;
    }

    static void addRule(ContextParts context, RequireStmt require, Env env) {
        if (context.conditions().size() >= Budget.MAX_RULES) {
            throw env.reporter().budget().exceeded(require, "a context has at most " + Budget.MAX_RULES + " requires");
        }
        Expr condition = Expressions.condition(require.getCondition(), env);
        if (condition == null) {
            return;
        }
        if (context.required.isFalse(condition)) {
            env.fail(QueueCode.BAD_CONTEXT, require.getCondition(), "no '" + context.name + "' can meet this");
        } else if (!Exprs.is(condition, 1)) {
            context.required = context.required.assuming(condition);
            env.require(condition, require);
            String reason = require.getMessage() == null ? "" : " (" + require.getMessage() + ")";
            Span span = Syntax.span(require);
            context.addRule(condition, Syntax.text(require.getCondition()) + reason, new Origin(span, span, ""));
        }
    }
}
