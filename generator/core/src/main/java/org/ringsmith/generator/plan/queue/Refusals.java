package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Stmt;

/** Gathers the conditions under which statements do not refuse, so that all can be tested before the first store. */
public final class Refusals {
    private Refusals() {}

    /** Each of these must hold, and may be evaluated only if those before it do. The bodies of loops are left out. */
    public static List<Expr> of(List<? extends Stmt> body) {
        List<Expr> conditions = new ArrayList<>();
        for (Stmt stmt : body) {
            switch (stmt) {
                case Stmt.If<?> branch -> {
                    conditions.add(of(branch.condition()));
                    conditions.addAll(either(branch.condition(), of(branch.then()), of(branch.otherwise())));
                }
                case Stmt.Require require -> {
                    conditions.add(of(require.condition()));
                    conditions.add(require.condition());
                }
                case EntryStmt.Write write ->
                    write.assignments()
                            .forEach(assignment -> conditions.add(
                                    of(Exprs.conditional(assignment.guard(), assignment.value(), Expr.FALSE))));
                case EntryStmt.Into into -> conditions.addAll(of(into.body()));
                case EntryStmt.For loop -> conditions.addAll(ofOwn(stmt));
                case EntryStmt.Copy copy -> conditions.addAll(ofOwn(stmt));
                case EntryStmt.Align align -> conditions.addAll(ofOwn(stmt));
                case EntryStmt.Advance advance -> conditions.addAll(ofOwn(stmt));
                case EntryStmt.LeaveRest leave -> conditions.addAll(ofOwn(stmt));
                case PublishStmt.Store store -> conditions.addAll(ofOwn(stmt));
                case PublishStmt.CopyFirst copy -> conditions.addAll(ofOwn(stmt));
                case PublishStmt.Read read -> conditions.addAll(ofOwn(stmt));
                case PublishStmt.CopyEntry copy -> conditions.addAll(ofOwn(stmt));
                case CompletionStmt.Deliver deliver -> conditions.addAll(ofOwn(stmt));
                case CompletionStmt.Ends ends -> conditions.addAll(ofOwn(stmt));
                case CompletionStmt.Skip skip -> conditions.addAll(ofOwn(stmt));
                case CompletionStmt.SetTail tail -> conditions.addAll(ofOwn(stmt));
                case CompletionStmt.SetResult result -> conditions.addAll(ofOwn(stmt));
            }
        }
        return conditions.stream().flatMap(Refusals::conjuncts).distinct().toList();
    }

    private static List<Expr> ofOwn(Stmt stmt) {
        return ExprTree.expressions(stmt).stream().map(Refusals::of).toList();
    }

    /** What depends on an entry's size, or on the request that a completion ends, is known later, and so kept apart. */
    private static List<Expr> either(Expr condition, List<Expr> then, List<Expr> otherwise) {
        return Stream.of(false, true)
                .map(late -> Simplifier.chooseTruth(condition, all(then, late), all(otherwise, late)))
                .toList();
    }

    private static Expr all(List<Expr> conditions, boolean late) {
        return conditions.stream().filter(c -> isLate(c) == late).reduce(Expr.TRUE, Exprs::and);
    }

    public static boolean isLate(Expr condition) {
        return ExprTree.contains(condition, part -> switch (part) {
            case Expr.RingValue value ->
                value.property() == Expr.Property.SIZE
                        || value.property() == Expr.Property.SPAN
                        || value.property() == Expr.Property.NEXT;
            case Expr.Input input ->
                input.source() == Expr.Source.ENDED_OPERAND || input.source() == Expr.Source.ENDED_CONTEXT;
            case Expr.FirstEnded first -> true;
            default -> false;
        });
    }

    public static Stream<Expr> conjuncts(Expr condition) {
        if (condition instanceof Expr.Binary(Operator operator, Expr left, Expr right) && operator == Operator.AND) {
            return Stream.concat(conjuncts(left), conjuncts(right));
        }
        return Exprs.is(condition, 1) ? Stream.empty() : Stream.of(condition);
    }

    /** The condition under which evaluating the expression does not refuse. */
    public static Expr of(Expr expr) {
        if (!Exprs.canRefuse(expr)) {
            return Expr.TRUE;
        }
        return switch (expr) {
            case Expr.Conditional choice ->
                Exprs.and(
                        of(choice.condition()),
                        Simplifier.chooseTruth(choice.condition(), of(choice.then()), of(choice.otherwise())));
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND || operator == Operator.OR ->
                Exprs.and(of(left), Exprs.or(operator == Operator.AND ? Exprs.not(left) : left, of(right)));
            case Expr.Checked checked ->
                Exprs.and(of(checked.operand()), Exprs.within(checked.operand(), checked.range()));
            case Expr.Element element ->
                Exprs.binary(Operator.GREATER, new Expr.Count(element.items()), Exprs.literal(element.index()));
            case Expr.Lookup lookup -> Exprs.and(ofChildren(expr), Tables.hasValue(lookup));
            default -> ofChildren(expr);
        };
    }

    private static Expr ofChildren(Expr expr) {
        return ExprTree.children(expr).stream().map(Refusals::of).reduce(Expr.TRUE, Exprs::and);
    }
}
