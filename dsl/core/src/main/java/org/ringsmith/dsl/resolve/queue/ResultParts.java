package org.ringsmith.dsl.resolve.queue;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.grammar.wqe.ResultFields;
import org.ringsmith.dsl.grammar.wqe.ResultIf;
import org.ringsmith.dsl.grammar.wqe.ResultMember;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.resolve.queue.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** A result with its amendments. */
final class ResultParts {
    /**
     * A member.
     *
     * @param needed when a completion has to assign it, in terms of other members
     */
    record Slot(Variable variable, Expr needed) {}

    private final Reporter reporter;
    private final ResultDecl first;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Set<String> faulty = new HashSet<>();

    ResultParts(List<ResultDecl> declarations, Reporter reporter) {
        this.reporter = reporter;
        this.first = declarations.getFirst();
        for (ResultDecl declaration : declarations) {
            if (isBuiltIn() && !declaration.equals(first)) {
                reporter.report(
                        QueueCode.UNSUPPORTED,
                        reporter.span(declaration, "name"),
                        "the verbs result cannot be amended",
                        "declare a result of your own");
                continue;
            }
            Body body = new Body(reporter, Place.RESULT, null);
            collect(declaration.getMembers(), Expr.TRUE, new Declared(reporter), body);
            body.finish(declaration);
        }
    }

    private void collect(List<ResultMember> members, Expr condition, Declared names, Body body) {
        for (ResultMember member : members) {
            if (member instanceof ResultFields fields) {
                declare(fields, fields.isOptional() ? Expr.FALSE : condition, names);
            } else if (member instanceof ResultIf branch) {
                reporter.budget().enter(branch);
                reporter.budget().spend(slots.size(), branch);
                Expr test = Expressions.condition(
                        branch.getCondition(), body.start().withLocals(bindings()));
                collect(branch.getThenMembers(), test == null ? Expr.FALSE : Exprs.and(condition, test), names, body);
                collect(
                        branch.getElseMembers(),
                        test == null ? Expr.FALSE : Exprs.and(condition, Exprs.not(test)),
                        names,
                        body);
                reporter.budget().leave();
            }
        }
    }

    private Map<String, Env.Binding> bindings() {
        Map<String, Env.Binding> bindings = new HashMap<>();
        faulty.forEach(name -> bindings.put(name, new Env.Bound(new Value.Broken(), Origin.NONE)));
        slots.forEach((name, slot) -> bindings.put(
                name, new Env.Bound(value(slot.variable()), slot.variable().origin())));
        return bindings;
    }

    private void declare(ResultFields fields, Expr needed, Declared names) {
        ValueType type = Declared.scalarType(fields.getType(), "a member of a result", reporter);
        Origin whole = Syntax.origin(fields);
        for (int i = 0; i < fields.getNames().size(); i++) {
            String name = fields.getNames().get(i);
            Span span = reporter.span(fields, "names", i);
            if (type == null) {
                faulty.add(name);
            } else if (names.add(name, span)) {
                slots.put(
                        name, new Slot(new Variable(name, type, new Origin(span, whole.whole(), whole.doc())), needed));
            }
        }
    }

    private static Scalar value(Variable member) {
        return new Scalar(
                new Expr.Named(Source.RESULT, member.name(), member.type().range()), Type.of(member.type()));
    }

    boolean has(String name) {
        return slots.containsKey(name) || faulty.contains(name);
    }

    Collection<Slot> slots() {
        return slots.values();
    }

    Set<String> names() {
        return slots.keySet();
    }

    Variable variable(String name) {
        return Objects.requireNonNull(slots.get(name)).variable();
    }

    Value read(String name, Span span, Env env) {
        Variable member = member(name, span, env);
        return member == null ? new Value.Broken() : value(member);
    }

    /** Records the use; null once the fault is reported. */
    @Nullable
    Variable member(String name, Span span, Env env) {
        Slot slot = slots.get(name);
        if (slot != null) {
            reporter.use(span, slot.variable().origin());
            return slot.variable();
        }
        if (!faulty.contains(name)) {
            reporter.unresolved(name, span, "member of '" + first.getName() + "'", slots.keySet());
        }
        env.markGap();
        return null;
    }

    boolean isBuiltIn() {
        return reporter.scope().isBuiltIn(origin().name());
    }

    Origin origin() {
        return Syntax.origin(first);
    }

    Result toModel() {
        return new Result(
                first.getName(), slots.values().stream().map(Slot::variable).toList(), isBuiltIn(), origin());
    }
}
