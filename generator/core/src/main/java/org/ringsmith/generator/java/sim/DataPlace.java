package org.ringsmith.generator.java.sim;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Simplifier;

/**
 * A place where a completion may bring its request's data.
 *
 * @param inRequest whether it is in the request's slot, and not the completion's
 * @param when what must hold for the host to copy from there
 */
record DataPlace(boolean inRequest, Expr offset, Expr length, Expr when) {
    /** One for each {@code copy}, in terms of the entry's fields and the contexts. */
    static List<DataPlace> of(CompletionQueue queue, CompletionPlan plan) {
        UnaryOperator<Expr> inlined = expr -> Simplifier.simplify(
                ExprTree.rewrite(
                        expr,
                        part -> part instanceof Expr.Input input && input.source() == Expr.Source.RESULT
                                ? plan.results().getOrDefault(input.name(), part)
                                : part),
                plan.ranges());
        return in(queue.body(), Expr.TRUE).map(place -> place.map(inlined)).toList();
    }

    private static Stream<DataPlace> in(List<CompletionStmt> body, Expr path) {
        return body.stream().flatMap(stmt -> {
            if (stmt instanceof CompletionStmt.If branch) {
                return Stream.concat(
                        in(branch.then(), Exprs.and(path, branch.condition())),
                        in(branch.otherwise(), Exprs.and(path, Exprs.not(branch.condition()))));
            }
            return stmt instanceof CompletionStmt.Deliver copy
                    ? Stream.of(new DataPlace(
                            copy.from() == CompletionStmt.Deliver.From.REQUEST_SLOT,
                            copy.offset(),
                            copy.length(),
                            path))
                    : Stream.empty();
        });
    }

    private DataPlace map(UnaryOperator<Expr> change) {
        return new DataPlace(inRequest, change.apply(offset), change.apply(length), change.apply(when));
    }

    /** The fields that the length is counted in. However narrow, they are no codes. */
    Stream<Expr> counts() {
        return counts(length);
    }

    private static Stream<Expr> counts(Expr expr) {
        return switch (expr) {
            case Expr.Read read -> Stream.of(read);
            case Expr.Conditional choice -> Stream.concat(counts(choice.then()), counts(choice.otherwise()));
            case Expr.Lookup lookup -> Stream.empty();
            default -> ExprTree.children(expr).stream().flatMap(DataPlace::counts);
        };
    }
}
