package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;

/** Where a completion's body stops early: at a {@code skip}, and at an {@code ends} that finds no request to run for. */
final class Stops {
    /** It counts as something of the ended request, so that what it guards is tested only once that is found. */
    private static final Expr NONE_ENDED = new Expr.Named(Expr.Source.ENDED_OPERAND, "#none", Range.BIT);

    private Stops() {}

    /** The same statements, with all that follows a possible stop under the condition that it did not stop. */
    static List<CompletionStmt> guarded(List<CompletionStmt> body) {
        List<CompletionStmt> result = new ArrayList<>();
        for (int i = 0; i < body.size(); i++) {
            CompletionStmt stmt = body.get(i);
            if (stmt instanceof CompletionStmt.If branch) {
                result.add(
                        new CompletionStmt.If(branch.condition(), guarded(branch.then()), guarded(branch.otherwise())));
            } else if (!(stmt instanceof CompletionStmt.Skip)) {
                result.add(stmt);
            }
            Expr stops = stops(stmt);
            if (!Exprs.is(stops, 0)) {
                result.add(
                        new CompletionStmt.If(Exprs.not(stops), guarded(body.subList(i + 1, body.size())), List.of()));
                break;
            }
        }
        return result;
    }

    /** When a run of the body gives no result. */
    static Expr skips(List<CompletionStmt> body) {
        return inRun(stops(body));
    }

    /** What an expression of the guarded statements is while they run for a request. */
    static Expr inRun(Expr expr) {
        return ExprTree.contains(expr, NONE_ENDED::equals)
                ? ExprTree.rewrite(expr, Rewrites.replacing(NONE_ENDED, Expr.FALSE))
                : expr;
    }

    private static Expr stops(List<CompletionStmt> body) {
        return body.stream().map(Stops::stops).reduce(Expr.FALSE, Exprs::or);
    }

    private static Expr stops(CompletionStmt stmt) {
        if (stmt instanceof CompletionStmt.If branch) {
            Expr then = stops(branch.then());
            Expr otherwise = stops(branch.otherwise());
            return then.equals(otherwise) ? then : Simplifier.chooseTruth(branch.condition(), then, otherwise);
        }
        return stmt instanceof CompletionStmt.Ends ends && CompletionPlan.mayFindNone(ends)
                ? NONE_ENDED
                : Exprs.bool(stmt instanceof CompletionStmt.Skip);
    }
}
