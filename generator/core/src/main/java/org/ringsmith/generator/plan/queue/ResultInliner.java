package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.model.queue.Stmt;

/** Replaces each read of a result by its value, and requires a result that is an enum to be one of its members. */
final class ResultInliner {
    private final Result result;
    private final UnaryOperator<Expr> change;
    private Map<String, Expr> values = new HashMap<>();

    /** {@code change} is applied to all other parts. */
    ResultInliner(Result result, UnaryOperator<Expr> change) {
        this.change = change;
        this.result = result;
    }

    List<CompletionStmt> inline(List<CompletionStmt> body) {
        List<CompletionStmt> inlined = new ArrayList<>();
        for (CompletionStmt stmt : body) {
            switch (stmt) {
                case CompletionStmt.If branch -> inlined.add(inline(branch));
                case Stmt.Require require -> inlined.add(new Stmt.Require(inline(require.condition())));
                case CompletionStmt.Ends ends -> inlined.add(CompletionPlan.map(ends, this::inline));
                case CompletionStmt.Skip skip -> inlined.add(skip);
                case CompletionStmt.SetTail tail -> inlined.add(new CompletionStmt.SetTail(inline(tail.slot())));
                case CompletionStmt.Deliver deliver ->
                    inlined.add(new CompletionStmt.Deliver(deliver.from(), deliver.offset(), inline(deliver.length())));
                case CompletionStmt.SetResult set -> {
                    Expr value = inline(set.value());
                    values.put(set.member(), value);
                    inlined.add(new CompletionStmt.SetResult(set.member(), value));
                    inlined.add(new Stmt.Require(isMember(set.member(), value)));
                }
            }
        }
        return inlined;
    }

    private CompletionStmt inline(CompletionStmt.If branch) {
        Expr condition = inline(branch.condition());
        Map<String, Expr> before = new HashMap<>(values);
        List<CompletionStmt> then = inline(branch.then());
        Map<String, Expr> afterThen = values;
        values = before;
        CompletionStmt.If inlined = new CompletionStmt.If(condition, then, inline(branch.otherwise()));
        for (Variable member : result.members()) {
            String name = member.name();
            values.put(
                    name,
                    CompletionPlan.merge(
                            inlined, afterThen.getOrDefault(name, Expr.FALSE), values.getOrDefault(name, Expr.FALSE)));
        }
        return inlined;
    }

    private Expr inline(Expr expr) {
        return ExprTree.rewrite(expr, this::resolve);
    }

    private Expr resolve(Expr expr) {
        return expr instanceof Expr.Input input && input.source() == Expr.Source.RESULT
                ? values.getOrDefault(input.name(), Expr.FALSE)
                : change.apply(expr);
    }

    private Expr isMember(String name, Expr value) {
        for (Variable member : result.members()) {
            if (member.name().equals(name)
                    && member.type() instanceof ValueType.Named(Enumeration type)
                    && type.style() != Enumeration.Style.FLAGS
                    && !(value instanceof Expr.Lookup)) {
                return Exprs.oneOf(
                        value,
                        type.members().stream()
                                .map(code -> Exprs.literal(Range.unsignedValue(code.value())))
                                .toList());
            }
        }
        return Expr.TRUE;
    }
}
