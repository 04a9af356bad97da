package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers a {@code let} where it is used, with its {@code where}. */
public final class Lets {
    /** What the integer in a {@code where} is called, and the variable of every filter in the model. */
    static final String ITEM = "item";

    private Lets() {}

    static Value use(LetStmt let, Span use, Expected expected, Env env) {
        env.reporter().use(use, Syntax.origin(let));
        env.reporter().markUsed(let);
        List<LetStmt> open = env.body().openLets;
        if (open.contains(let)) {
            env.reporter()
                    .report(Finding.of(CoreCode.CYCLE, use, "'" + let.getName() + "' is defined by itself")
                            .withRelated(Syntax.origin(let).name(), "declared here"));
            return new Value.Broken();
        }
        open.add(let);
        Value value = Expressions.lower(let.getValue(), let.getFilter() == null ? expected : Expected.NOTHING, env);
        Value result = let.getFilter() == null ? value : filter(value, let, env);
        open.removeLast();
        return result;
    }

    /** Checks the names in a let that nothing has used, and records them for editors. */
    public static void visitIfUnused(LetStmt let, Env env) {
        if (!env.reporter().isUsed(let)) {
            Expressions.lower(let.getValue(), Expected.UNKNOWN, env.dead());
            if (let.getFilter() != null) {
                filter(new Value.Broken(), let, env.dead());
            }
        }
    }

    private static Value filter(Value source, LetStmt let, Env env) {
        Value item = source instanceof Value.Listed list ? list.item(ITEM) : new Value.Broken();
        Env inner = env.bind(ITEM, new Env.Bound(item, Origin.NONE));
        if (!(item instanceof Scalar)) {
            for (String member : Value.Sge.MEMBERS) {
                Value value = item instanceof Value.Sge sge ? Members.of(sge, member) : new Value.Broken();
                inner = inner.bind(member, new Env.Bound(value, Origin.NONE));
            }
        }
        List<DraftStep> steps = new ArrayList<>();
        Expr condition = Expressions.condition(
                let.getFilter(), source instanceof Value.Listed ? inner.collectingIn(steps) : inner.dead());
        if (!(source instanceof Value.Listed list)) {
            return source instanceof Value.Absent ? source : Expressions.reject(source, "a list", let.getValue(), env);
        }
        if (list.content() == Value.Content.BYTES) {
            return env.fail(QueueCode.UNSUPPORTED, let.getValue(), "inline bytes cannot be filtered");
        }
        if (condition == null) {
            return new Value.Broken();
        }
        if (Exprs.canRefuse(condition) || steps.stream().anyMatch(DraftStep.Emit.class::isInstance)) {
            return env.fail(QueueCode.CANNOT_REFUSE, let.getFilter(), "the condition of a 'where' cannot refuse");
        }
        if (ExprTree.contains(
                condition,
                part -> part instanceof Expr.ItemIndex
                        || (part instanceof Expr.Item other && !other.variable().equals(ITEM)))) {
            return env.fail(QueueCode.UNSUPPORTED, let.getFilter(), "a 'where' cannot read the item of a loop");
        }
        steps.forEach(env::add);
        return Exprs.is(condition, 1) ? list : list.with(new Items.Where(list.items(), ITEM, condition));
    }
}
