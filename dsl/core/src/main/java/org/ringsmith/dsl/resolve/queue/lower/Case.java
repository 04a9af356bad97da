package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.IfStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;

/**
 * One way through an {@code if} or a {@code match}. The first case whose condition holds is taken; the last one's is
 * true.
 *
 * @param condition false if this kind never takes it; null if it is faulty
 * @param statements null where the entry holds a code that no arm names, which refuses
 */
record Case(@Nullable Expr condition, @Nullable List<? extends EObject> statements, EObject node) {
    static List<Case> of(IfStmt node, Env env) {
        Expr condition = Expressions.condition(node.getCondition(), env);
        List<? extends EObject> otherwise = List.of();
        EObject otherwiseNode = node;
        if (node.getElseIf() != null) {
            otherwise = List.of(node.getElseIf());
            otherwiseNode = node.getElseIf();
        } else if (node.getElseBlock() != null) {
            otherwise = node.getElseBlock().getStatements();
            otherwiseNode = node.getElseBlock();
        }
        return List.of(
                new Case(condition, node.getThenBlock().getStatements(), node.getCondition()),
                new Case(Expr.TRUE, otherwise, otherwiseNode));
    }

    /** The cases that can be taken, with a true condition on the last; none if a condition is faulty. */
    static List<Case> reachable(List<Case> cases, Env env) {
        List<Case> result = new ArrayList<>();
        if (cases.stream().anyMatch(each -> each.condition == null)) {
            env.markGap();
            env.body().lacksFacts |= env.live();
            return result;
        }
        for (Case each : cases) {
            if (!Exprs.is(each.test(), 0)) {
                result.add(each);
            }
            if (Exprs.is(each.test(), 1)) {
                break;
            }
        }
        return result;
    }

    /** The condition of a reachable case. */
    Expr test() {
        return Objects.requireNonNull(condition);
    }
}
