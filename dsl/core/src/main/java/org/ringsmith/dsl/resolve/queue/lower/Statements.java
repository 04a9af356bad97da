package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.AlignStmt;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.grammar.wqe.IfStmt;
import org.ringsmith.dsl.grammar.wqe.IgnoreStmt;
import org.ringsmith.dsl.grammar.wqe.IntoStmt;
import org.ringsmith.dsl.grammar.wqe.InvalidStmt;
import org.ringsmith.dsl.grammar.wqe.LeaveStmt;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MatchStmt;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.grammar.wqe.SkipStmt;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers the statements of an entry, of {@code publish} and of an action. */
public final class Statements {
    private Statements() {}

    /** Returns what holds after the block: whether it can be left, and which queues it may have ended. */
    public static Env block(List<? extends EObject> statements, Env outer) {
        Env env = outer;
        for (EObject statement : statements) {
            if (needsVisit(statement, env)) {
                env.reporter().budget().enter(statement);
                env = statement(statement, env);
                env.reporter().budget().leave();
            }
        }
        visitUnusedLets(statements, env);
        return env.withLocals(outer.locals());
    }

    /** What this kind does not reach is visited for its names alone, and once is enough for that. */
    static boolean needsVisit(EObject statement, Env env) {
        return env.reporter().visit(statement) || env.live() || statement instanceof LetStmt;
    }

    static Env let(LetStmt let, Env env) {
        env.reporter().budget().spend(env.locals().size() / 16, let);
        if (env.locals().get(let.getName()) instanceof Env.Let earlier) {
            env.reporter()
                    .duplicate(
                            let.getName(),
                            env.reporter().span(let, "name"),
                            env.reporter().span(earlier.declaration(), "name"));
        }
        return env.bind(let.getName(), new Env.Let(let, env.locals()));
    }

    static void visitUnusedLets(List<? extends EObject> statements, Env env) {
        for (EObject statement : statements.reversed()) {
            if (statement instanceof LetStmt let && env.locals().get(let.getName()) instanceof Env.Let bound) {
                Lets.visitIfUnused(let, env.withLocals(bound.locals()));
            }
        }
    }

    /** Lowers {@code require} and {@code invalid}, which may stand inside a write too. */
    static Env refusal(EObject statement, Env env) {
        Expr condition = statement instanceof RequireStmt require
                ? Expressions.condition(require.getCondition(), env)
                : Expr.FALSE;
        String keyword = statement instanceof RequireStmt ? "'require'" : "'invalid'";
        if (!env.mayRefuse(env.reporter().keyword(statement), keyword) || condition == null) {
            env.body().lacksFacts |= env.live();
            return env;
        }
        env.require(condition, statement);
        return Exprs.is(condition, 0) ? env.dead() : env;
    }

    private static Env statement(EObject statement, Env env) {
        return switch (statement) {
            case LetStmt let -> let(let, env);
            case RequireStmt require -> refusal(require, env);
            case InvalidStmt invalid -> refusal(invalid, env);
            case IfStmt branch -> choose(Case.of(branch, env), env);
            case MatchStmt match -> choose(Matches.cases(match, env), env);
            case EndsStmt ends when env.place() == Place.COMPLETION -> Completions.ends(ends, env);
            case SkipStmt skip
            when env.place() == Place.COMPLETION -> {
                env.emit(new CompletionStmt.Skip(), skip);
                yield env.dead();
            }
            default -> {
                if (!simple(statement, env)) {
                    misplaced(statement, env.place().toString(), env);
                }
                yield env;
            }
        };
    }

    static void misplaced(EObject statement, String where, Env env) {
        Span keyword = env.reporter().keyword(statement);
        String what = statement instanceof AssignStmt
                ? "an assignment"
                : "'" + Syntax.source(statement).text(keyword) + "'";
        String help = statement instanceof AssignStmt ? "a field is assigned inside 'write ... { }'" : "";
        env.reporter().report(CoreCode.MISPLACED, keyword, what + " cannot stand in " + where, help);
        env.markGap();
    }

    static void checkHeldMark(AssignStmt node, Env env) {
        if (node.isHeld() && env.place() != Place.ENTRY && env.place() != Place.FILLER) {
            env.reporter()
                    .report(CoreCode.MISPLACED, env.reporter().keyword(node), "only a word of a request can be 'held'");
        }
    }

    /** Says whether the statement belongs in this place. */
    private static boolean simple(EObject statement, Env env) {
        boolean entry = env.place() == Place.ENTRY;
        boolean stores = env.place().storesToRegions();
        switch (statement) {
            case WriteStmt write when entry || env.place() == Place.FILLER -> Appends.write(write, env);
            case CopyStmt copy when entry -> Appends.copy(copy, env);
            case ForStmt loop when entry -> Loops.lower(loop, env);
            case AlignStmt align when entry -> Appends.align(align, env);
            case IntoStmt into when entry -> Appends.into(into, env);
            case LeaveStmt leave when entry -> Appends.leaveRest(leave, env);
            case IgnoreStmt ignore when entry -> Appends.ignore(ignore, env);
            case WriteStmt write when stores -> Stores.write(write, env);
            case CopyStmt copy when stores -> Stores.copy(copy, env);
            case CopyStmt copy when env.place() == Place.COMPLETION -> Deliveries.copy(copy, env);
            case AssignStmt assign when env.place() == Place.COMPLETION -> Completions.assign(assign, env);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Env choose(List<Case> cases, Env env) {
        List<Case> reachable = Case.reachable(cases, env);
        IdentityHashMap<Case, List<DraftStep>> bodies = new IdentityHashMap<>();
        reachable.forEach(each -> bodies.put(each, new ArrayList<>()));
        Set<QueueParts> ended = new LinkedHashSet<>(env.ended());
        boolean goesOn = reachable.isEmpty();
        for (Case each : cases) {
            List<DraftStep> steps = bodies.get(each);
            Env inner = steps == null ? env.dead() : env.collectingIn(steps);
            if (each.statements() == null) {
                inner.require(Expr.FALSE, each.node());
                continue;
            }
            Env after = block(each.statements(), inner);
            goesOn |= after.live();
            if (after.live() || !env.live() || reachable.isEmpty()) {
                ended.addAll(after.ended());
            }
        }
        List<DraftStep> rest = List.of();
        for (int i = reachable.size() - 1; i >= 0; i--) {
            Case each = reachable.get(i);
            List<DraftStep> steps = Objects.requireNonNull(bodies.get(each));
            rest = i == reachable.size() - 1
                    ? steps
                    : List.of(new DraftStep.Branch(
                            each.test(),
                            steps,
                            rest,
                            each.node(),
                            reachable.get(i + 1).node()));
        }
        rest.forEach(env::add);
        return (goesOn ? env : env.dead()).withEnded(List.copyOf(ended));
    }
}
