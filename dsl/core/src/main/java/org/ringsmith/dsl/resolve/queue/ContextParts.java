package org.ringsmith.dsl.resolve.queue;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.SinceMarks;
import org.ringsmith.dsl.resolve.queue.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** A context with its amendments. Queues add rules to it while they are lowered. */
final class ContextParts {
    final String name;
    final Map<String, LetStmt> lets = new LinkedHashMap<>();
    private final Reporter reporter;
    private final List<ContextDecl> declarations;
    private final Map<String, ParameterDecl> declared = new LinkedHashMap<>();

    /** Grows in order, so that a default finds only the values before its own. */
    private final Map<String, Context.Value> values = new LinkedHashMap<>();

    private final Set<String> faulty = new HashSet<>();
    private final Map<Expr, Context.Rule> rules = new LinkedHashMap<>();
    private final String key;
    private Facts required = Facts.of(List.of());

    ContextParts(List<ContextDecl> declarations, Reporter reporter) {
        this.name = declarations.getFirst().getName();
        this.reporter = reporter;
        this.declarations = declarations;
        declarations.forEach(this::collect);
        declared.values().forEach(this::resolve);
        this.key = key();
        Body body = new Body(reporter, Place.CONTEXT, this);
        declarations.forEach(
                declaration -> declaration.getRequires().forEach(require -> addRule(require, body.start())));
        body.finish(declarations.getFirst());
    }

    /** The same expression over a context, for the queue itself or for a completion that ends it. */
    static Expr seenAs(Source source, Expr expr) {
        return ExprTree.rewrite(expr, part -> part instanceof Expr.Input input ? input.from(source) : part);
    }

    private void collect(ContextDecl declaration) {
        Declared names = new Declared(reporter);
        for (EObject member : declaration.eContents()) {
            if (member instanceof ParameterDecl value && names.add(value.getName(), value)) {
                reporter.replaces(value, declared.put(value.getName(), value));
            } else if (member instanceof LetStmt let && names.add(let.getName(), let)) {
                reporter.replaces(let, lets.put(let.getName(), let));
            }
        }
    }

    private void resolve(ParameterDecl value) {
        ValueType type = Declared.scalarType(value.getType(), "a context value", reporter);
        if (type == null) {
            faulty.add(value.getName());
            return;
        }
        Origin origin = Syntax.origin(value);
        int since = SinceMarks.of(reporter.scope(), value, type);
        Expr fallback = since > Versioned.FIRST ? Exprs.literal(0) : null;
        if (value.getDefaultValue() != null) {
            fallback = fallback(value.getDefaultValue(), Target.of(value.getName(), type, origin));
        }
        values.put(value.getName(), new Context.Value(value.getName(), type, fallback, since, origin));
    }

    /** A default is checked at creation like a value that is given, so it only has to be able to fit. */
    private @Nullable Expr fallback(Expression node, Target target) {
        Body body = new Body(reporter, Place.CONTEXT, this);
        Env env = body.start();
        Scalar value = Expressions.scalar(node, Expected.of(target.type()), env);
        if (value != null
                && target.accepts(value, node, env)
                && body.facts.of(value.expr()).intersection(target.range()).isEmpty()) {
            env.fail(
                    QueueCode.BAD_CONTEXT,
                    node,
                    "the default of '%s' is never within %s".formatted(target.name(), target.range()));
        }
        body.finish(node);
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
                    origin().name(),
                    "'" + name + "' has no key",
                    "name the value that identifies the queue: context " + name + " key NAME { ... }");
            return "";
        }
        String keyName = keyed.getKey();
        declarations.stream()
                .filter(each -> each.getKey() != null && has(each.getKey()))
                .forEach(each -> reporter.use(
                        reporter.span(each, "key"),
                        Syntax.origin(Objects.requireNonNull(declared.get(each.getKey())))));
        Context.Value value = values.get(keyName);
        if (!has(keyName)) {
            reporter.unresolved(keyName, reporter.span(keyed, "key"), "value of '" + name + "'", declared.keySet());
        } else if (value != null
                && !(value.type() instanceof ValueType.Int
                        && Range.U32.contains(value.type().range()))) {
            reporter.report(
                    QueueCode.BAD_CONTEXT,
                    value.origin().name(),
                    "the key '" + keyName + "' must be an unsigned number of at most 32 bits");
        }
        return keyName;
    }

    void addRule(RequireStmt require, Env env) {
        if (rules.size() >= Budget.MAX_RULES) {
            throw reporter.budget().exceeded(require, "a context has at most " + Budget.MAX_RULES + " requires");
        }
        Expr condition = Expressions.condition(require.getCondition(), env);
        if (condition == null) {
            return;
        }
        if (required.isFalse(condition)) {
            env.fail(QueueCode.BAD_CONTEXT, require.getCondition(), "no '" + name + "' can meet this");
        } else if (!Exprs.is(condition, 1)) {
            required = required.assuming(condition);
            env.require(condition, require);
            String reason = require.getMessage() == null ? "" : " (" + require.getMessage() + ")";
            addRule(condition, Syntax.text(require.getCondition()) + reason);
        }
    }

    void addRule(Expr condition, String text) {
        rules.putIfAbsent(condition, new Context.Rule(condition, text));
    }

    List<Expr> conditions() {
        return List.copyOf(rules.keySet());
    }

    /** Adds the rules, twice over, since an early one may say more in the light of a later one. */
    Facts assumed(Facts known) {
        Facts facts = known;
        for (int pass = 0; pass < 2; pass++) {
            for (Expr condition : rules.keySet()) {
                facts = facts.assuming(condition);
            }
        }
        return facts;
    }

    boolean has(String valueName) {
        return declared.containsKey(valueName);
    }

    Set<String> names() {
        Set<String> names = new TreeSet<>(declared.keySet());
        names.addAll(lets.keySet());
        return names;
    }

    Value read(String valueName, Source source, EObject node, Span span, Env env) {
        reporter.use(span, Syntax.origin(Objects.requireNonNull(declared.get(valueName))));
        Context.Value value = values.get(valueName);
        if (value != null) {
            return new Scalar(new Expr.Named(source, valueName, value.type().range()), Type.of(value.type()));
        }
        return faulty.contains(valueName)
                ? new Value.Broken()
                : env.fail(
                        QueueCode.BAD_CONTEXT,
                        node,
                        "a default can read only the values above it, and '" + valueName + "' is not");
    }

    void visitUnusedLets() {
        lets.values().forEach(let -> Names.visitIfUnused(let, new Body(reporter, Place.CONTEXT, this).start()));
    }

    Origin origin() {
        return Syntax.origin(declarations.getFirst());
    }

    Context toModel() {
        return new Context(name, key, List.copyOf(values.values()), List.copyOf(rules.values()), origin());
    }
}
