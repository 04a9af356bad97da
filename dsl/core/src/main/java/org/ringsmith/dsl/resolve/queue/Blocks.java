package org.ringsmith.dsl.resolve.queue;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Statements;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers {@code publish} and the actions, which both kinds of queue have. */
final class Blocks {
    private Blocks() {}

    static List<PublishStmt> publish(QueueParts queue, Reporter reporter) {
        return queue.publish == null
                ? List.of()
                : lower(queue.publish.getBody(), Env.start(new BodyDraft(reporter, Place.PUBLISH, queue, null)));
    }

    static List<Action> actions(QueueParts queue, Reporter reporter) {
        return queue.actions.values().stream()
                .map(action -> action(action, queue, reporter))
                .toList();
    }

    private static Action action(ActionDecl action, QueueParts queue, Reporter reporter) {
        Env env = Env.start(new BodyDraft(reporter, Place.ACTION, queue, null));
        Declared names = new Declared(reporter);
        List<Variable> parameters = new ArrayList<>();
        for (ParameterDecl parameter : action.getParameters()) {
            reporter.budget().spend(parameters.size(), action);
            ValueType type = Declared.scalarType(parameter.getType(), "a parameter", reporter);
            Origin origin = Syntax.origin(parameter);
            if (parameter.getDefaultValue() != null) {
                reporter.report(
                        CoreCode.MISPLACED,
                        reporter.span(parameter.getDefaultValue()),
                        "only a context value can have a default");
            }
            Value value = new Value.Broken();
            if (names.add(parameter.getName(), parameter) && type != null) {
                parameters.add(new Variable(parameter.getName(), type, origin));
                value = Value.of(parameter.getName(), type, type.range(), Source.PARAMETER);
            }
            env = env.bind(parameter.getName(), new Env.Bound(value, origin));
        }
        return new Action(
                action.getName(), List.copyOf(parameters), lower(action.getBody(), env), Syntax.origin(action));
    }

    private static List<PublishStmt> lower(BlockStmt block, Env env) {
        Statements.block(block.getStatements(), env);
        Paths.finish(env.body(), block.eContainer());
        return DraftStep.ofPublish(env.body().steps);
    }
}
