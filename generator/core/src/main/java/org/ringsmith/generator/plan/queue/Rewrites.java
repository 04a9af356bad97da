package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;

/** Rewrites an entry's statements. */
public final class Rewrites {
    private Rewrites() {}

    /** Applies {@link ExprTree#rewrite} to every expression, and drops the branches that can no longer be taken. */
    public static List<EntryStmt> rewrite(List<EntryStmt> body, UnaryOperator<Expr> change) {
        return map(body, expr -> ExprTree.rewrite(expr, change));
    }

    /** Applies {@code change} to every whole expression. */
    private static List<EntryStmt> map(List<EntryStmt> body, UnaryOperator<Expr> change) {
        List<EntryStmt> result = new ArrayList<>();
        for (EntryStmt stmt : body) {
            EntryStmt changed = map(stmt, change);
            if (changed instanceof EntryStmt.If branch && branch.condition() instanceof Expr.Literal) {
                result.addAll(Exprs.is(branch.condition(), 0) ? branch.otherwise() : branch.then());
            } else {
                result.add(changed);
            }
        }
        return result;
    }

    private static EntryStmt map(EntryStmt stmt, UnaryOperator<Expr> change) {
        return switch (stmt) {
            case EntryStmt.If branch ->
                new EntryStmt.If(
                        change.apply(branch.condition()), map(branch.then(), change), map(branch.otherwise(), change));
            case Stmt.Require require -> new Stmt.Require(change.apply(require.condition()));
            case EntryStmt.Write write -> new EntryStmt.Write(write.layout(), mapAll(write.assignments(), change));
            case EntryStmt.For loop ->
                new EntryStmt.For(loop.variable(), ExprTree.mapFilters(loop.items(), change), map(loop.body(), change));
            case EntryStmt.Into into -> new EntryStmt.Into(into.ring(), map(into.body(), change));
            case EntryStmt.Copy copy -> copy;

            case EntryStmt.Align align -> align;
            case EntryStmt.Advance advance -> new EntryStmt.Advance(advance.counter(), change.apply(advance.value()));
            case EntryStmt.LeaveRest leave -> leave;
        };
    }

    private static List<Stmt.Assignment> mapAll(List<Stmt.Assignment> assignments, UnaryOperator<Expr> change) {
        return assignments.stream()
                .map(a -> new Stmt.Assignment(a.field(), change.apply(a.value()), change.apply(a.guard())))
                .toList();
    }

    /** Replaces every part that equals {@code from}. */
    public static UnaryOperator<Expr> replacing(Expr from, Expr to) {
        return expr -> expr.equals(from) ? to : expr;
    }
}
