package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;

/** Rewrites whole bodies. */
public final class Rewrites {
    private Rewrites() {}

    /** Applies {@link ExprTree#rewrite} to every expression, and drops the branches that can no longer be taken. */
    public static List<Stmt> rewrite(List<Stmt> body, UnaryOperator<Expr> change) {
        return map(body, expr -> ExprTree.rewrite(expr, change));
    }

    /** Applies {@code change} to every whole expression. */
    public static List<Stmt> map(List<Stmt> body, UnaryOperator<Expr> change) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt stmt : body) {
            Stmt changed = map(stmt, change);
            if (changed instanceof Stmt.If branch && branch.condition() instanceof Expr.Literal) {
                result.addAll(Exprs.is(branch.condition(), 0) ? branch.otherwise() : branch.then());
            } else {
                result.add(changed);
            }
        }
        return result;
    }

    private static Stmt map(Stmt stmt, UnaryOperator<Expr> change) {
        return switch (stmt) {
            case Stmt.If branch ->
                new Stmt.If(
                        change.apply(branch.condition()), map(branch.then(), change), map(branch.otherwise(), change));
            case Stmt.Require require -> new Stmt.Require(change.apply(require.condition()));
            case Stmt.Write write -> new Stmt.Write(write.layout(), mapAll(write.assignments(), change));
            case Stmt.Store store ->
                new Stmt.Store(
                        store.region(), store.byteOffset(), store.byteSize(), mapAll(store.assignments(), change));
            case Stmt.For loop ->
                new Stmt.For(loop.variable(), ExprTree.mapFilters(loop.items(), change), map(loop.body(), change));
            case Stmt.Into into -> new Stmt.Into(into.ring(), map(into.body(), change));
            case Stmt.Ends ends ->
                new Stmt.Ends(ends.queue(), change.apply(ends.key()), ends.mode(), change.apply(ends.position()));
            case Stmt.SetTail tail -> new Stmt.SetTail(change.apply(tail.slot()));
            case Stmt.SetResult result -> new Stmt.SetResult(result.member(), change.apply(result.value()));
            case Stmt.Copy copy -> copy;
            case Stmt.CopyFirst copy -> copy;
            case Stmt.LeaveRest leave -> leave;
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
