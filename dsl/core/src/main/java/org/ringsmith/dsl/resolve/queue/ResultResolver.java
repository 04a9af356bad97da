package org.ringsmith.dsl.resolve.queue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Expressions;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves a result and its amendments: the members, and when a completion has to assign each. */
final class ResultResolver {
    private final ResultParts result;
    private final Reporter reporter;

    private ResultResolver(ResultParts result, Reporter reporter) {
        this.result = result;
        this.reporter = reporter;
    }

    static ResultParts resolve(List<ResultDecl> declarations, Reporter reporter) {
        ResultParts result = new ResultParts(declarations.getFirst(), reporter.scope());
        for (ResultDecl declaration : declarations) {
            BodyDraft body = new BodyDraft(reporter, Place.RESULT, null);
            new ResultResolver(result, reporter)
                    .collect(declaration.getMembers(), Expr.TRUE, new Declared(reporter), body);
            Paths.finish(body, declaration);
        }
        return result;
    }

    private void collect(List<ResultMember> members, Expr condition, Declared names, BodyDraft body) {
        for (ResultMember member : members) {
            if (member instanceof ResultFields fields) {
                declare(fields, fields.isOptional() ? Expr.FALSE : condition, names);
            } else if (member instanceof ResultIf branch) {
                reporter.budget().enter(branch);
                reporter.budget().spend(result.slots.size(), branch);
                Expr test = Expressions.condition(
                        branch.getCondition(), Env.start(body).withLocals(bindings()));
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
        result.faulty.forEach(name -> bindings.put(name, new Env.Bound(new Value.Broken(), Origin.NONE)));
        result.slots.forEach((name, slot) -> bindings.put(
                name,
                new Env.Bound(
                        ResultParts.value(slot.variable()), slot.variable().origin())));
        return bindings;
    }

    /** Code that knows only verbs must still get all that it expects, and needs to give nothing more. */
    private boolean mayAdd(ResultFields fields, String name, Span span) {
        ResultParts.Slot earlier = result.slots.get(name);
        if (earlier != null
                && reporter.scope().isBuiltIn(earlier.variable().origin().name())) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    span,
                    "'%s' has '%s' already, and its own members cannot change".formatted(result.name, name),
                    "choose another name, or declare a result of your own");
            return false;
        }
        if (!fields.isOptional()) {
            reporter.report(
                    QueueCode.UNSUPPORTED,
                    span,
                    "a member that is added to '" + result.name + "' must be 'optional'",
                    "write 'optional " + name + "', or declare a result of your own");
        }
        return fields.isOptional();
    }

    private void declare(ResultFields fields, Expr needed, Declared names) {
        ValueType type = Declared.scalarType(fields.getType(), "a member of a result", reporter);
        Origin whole = Syntax.origin(fields);
        for (int i = 0; i < fields.getNames().size(); i++) {
            String name = fields.getNames().get(i);
            Span span = reporter.span(fields, "names", i);
            if (result.isBuiltIn() && !reporter.scope().isBuiltIn(span) && !mayAdd(fields, name, span)) {
                result.faulty.add(name);
            } else if (type == null) {
                result.faulty.add(name);
            } else if (names.add(name, span)) {
                result.slots.put(
                        name,
                        new ResultParts.Slot(
                                new Variable(name, type, new Origin(span, whole.whole(), whole.doc())), needed));
            }
        }
    }
}
