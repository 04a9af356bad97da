package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** Checks an entry, and chooses the way in which it ends requests. */
final class Retiring {
    private static final int LONGEST_RULE = 80;

    private final QueueState state;
    private final CompletionPlan plan;
    private final Joining joining;
    private final Flushing flushing;
    private final Delivering delivering;
    private final Walk walk;

    Retiring(
            QueueState state,
            CompletionPlan plan,
            Joining joining,
            Flushing flushing,
            Delivering delivering,
            Walk walk) {
        this.state = state;
        this.plan = plan;
        this.joining = joining;
        this.flushing = flushing;
        this.delivering = delivering;
        this.walk = walk;
        state.learn((expr, values) -> expr instanceof Expr.FirstEnded ? firstEnded() : null);
    }

    Val firstEnded() {
        return state.variable(
                "first_ended", BOOL, Field.Writer.POLLER, "Whether the request is the first that its entry ends.");
    }

    Val unfinished() {
        return state.variable(
                "unfinished", BOOL, Field.Writer.POLLER, "Whether the current entry ends further requests.");
    }

    /** The field in which something of the ended request is left for the accessors. */
    @Nullable
    Val shown(Expr expr, Values values) {
        return CompletionPlan.isOfEnded(expr) ? field((Expr.Input) expr) : null;
    }

    Val field(Expr.Input input) {
        String name = (input.source() == Expr.Source.ENDED_OPERAND ? "request_" : "queue_") + input.name();
        return state.field("ended " + name, () -> new Field(name, I64, Field.Writer.POLLER, null, ""));
    }

    private boolean mayPass() {
        return flushing.isNeeded() || plan.maySkip();
    }

    /** It gives false for an entry that polling passes over, if there can be one. */
    Routine addAccept() {
        EntryWords current = walk.current();
        Routine accept = state.add(new Routine("accept", Routine.Role.HELPER, mayPass() ? BOOL : VOID))
                .described("Checks the current entry, and only then frees the requests that it ends.");
        CompletionPlan.Ending ending = plan.ending();
        Stream<Expr> read =
                Stream.concat(plan.checks().stream(), Stream.ofNullable(ending).flatMap(Retiring::conditions));
        Values values = current.values(read, accept.body(), Values.Leaves.NONE);
        check(plan.checks(), values, accept.body());
        if (ending != null) {
            choose(ending, current, values, accept.body());
        }
        return accept;
    }

    private static Stream<Expr> conditions(CompletionPlan.Ending ending) {
        return ending instanceof CompletionPlan.Choice choice
                ? Stream.concat(
                        Stream.of(choice.condition()),
                        Stream.of(choice.then(), choice.otherwise()).flatMap(Retiring::conditions))
                : Stream.empty();
    }

    static String broken(Expr check) {
        String rule = ExprText.of(check);
        if (rule.length() <= LONGEST_RULE) {
            return "it breaks the rule " + rule;
        }
        return ExprTree.parts(check)
                .filter(part -> part instanceof Expr.Read || part instanceof Expr.Input)
                .map(ExprText::of)
                .distinct()
                .collect(Collectors.joining(", ", "it breaks a rule about ", ""));
    }

    private void check(List<Expr> checks, Values values, Block body) {
        checks.forEach(check -> body.when(values.bool(Exprs.not(check)), walk.malformed(broken(check))));
    }

    /** Each ending is a routine of its own, which keeps all small enough to be inlined. */
    private void choose(CompletionPlan.Ending ending, EntryWords current, Values values, Block body) {
        switch (ending) {
            case CompletionPlan.Choice(Expr condition, CompletionPlan.Ending then, CompletionPlan.Ending otherwise) ->
                body.when(
                        values.bool(condition),
                        first -> choose(then, current, values.assuming(condition), first),
                        second -> choose(otherwise, current, values.assuming(Exprs.not(condition)), second));
            case CompletionPlan.Unended(List<Expr> checks, boolean skips) -> {
                check(checks, values, body);
                body.add(mayPass() ? new Op.Return(skips ? FALSE : TRUE) : new Op.Note("It ends no request."));
            }
            case CompletionPlan.Retire retire -> {
                Routine routine = new Routine(
                        "retire_from_" + retire.ends().queue(), Routine.Role.HELPER, mayPass() ? BOOL : VOID);
                new Retirement(this, retire, routine.body(), walk::malformed)
                        .lowerWithData(current, values.ranges(), mayPass());
                Val call = state.add(routine).call();
                body.add(mayPass() ? new Op.Return(call) : new Op.Do(call));
            }
        }
    }

    /** Adds the routine that ends the oldest request, for a completion in place that does not say which it is for. */
    Routine addEndOldest() {
        Routine routine = state.add(new Routine("end_oldest", Routine.Role.HELPER, VOID));
        new Retirement(this, plan.retires().getFirst(), routine.body(), cause -> Op.Jump.RETURN).freeOldest();
        return routine;
    }

    Joining joining() {
        return joining;
    }

    Flushing flushing() {
        return flushing;
    }

    Delivering delivering() {
        return delivering;
    }

    CompletionPlan plan() {
        return plan;
    }

    WorkState ended(CompletionPlan.Retire retire) {
        return joining.named(retire.ends().queue());
    }

    /** The statements that end the current entry's requests, or else leave with none of them freed. */
    Block retireOr(Op leave, CompletionPlan.Retire retire, EntryWords current, Ranges ranges) {
        Block body = new Block();
        Retirement retirement = new Retirement(this, retire, body, cause -> leave);
        // A field in a local would be decoded before the first test, whether or not it is needed.
        retirement.lowerWithoutData(
                current.values(Stream.empty(), body, retirement::ofRequest).knowing(ranges), leave);
        return body;
    }

    /** Adds the routine that frees the slot of a dropped entry, if that can be a shared queue's, which lives on. */
    Optional<Routine> addReclaim(Function<Routine, EntryWords> entryOf) {
        CompletionPlan.Ending ending = plan.ending();
        if (ending == null || !isShared(ending)) {
            return Optional.empty();
        }
        Routine routine = state.add(new Routine("reclaim", Routine.Role.HELPER, VOID))
                .described("Gives a shared queue back the slot of an entry that is dropped.");
        Block body = routine.body();
        EntryWords entry = entryOf.apply(routine);
        Values values =
                entry.values(Stream.concat(plan.checks().stream(), conditions(ending)), body, Values.Leaves.NONE);
        plan.checks().forEach(check -> body.when(values.bool(Exprs.not(check)), Op.Jump.RETURN));
        reclaim(ending, entry, values, body);
        return Optional.of(routine);
    }

    private boolean isShared(CompletionPlan.Ending ending) {
        return switch (ending) {
            case CompletionPlan.Choice choice -> isShared(choice.then()) || isShared(choice.otherwise());
            case CompletionPlan.Retire retire -> !ended(retire).ledger().isJoined();
            case CompletionPlan.Unended unended -> false;
        };
    }

    private void reclaim(CompletionPlan.Ending ending, EntryWords entry, Values values, Block body) {
        switch (ending) {
            case CompletionPlan.Choice(Expr condition, CompletionPlan.Ending then, CompletionPlan.Ending otherwise) -> {
                if (isShared(then)) {
                    body.when(values.bool(condition), first -> {
                        reclaim(then, entry, values, first);
                        first.add(Op.Jump.RETURN);
                    });
                } else {
                    body.when(values.bool(condition), Op.Jump.RETURN);
                }
                if (isShared(otherwise)) {
                    reclaim(otherwise, entry, values, body);
                }
            }
            case CompletionPlan.Unended unended -> {}
            case CompletionPlan.Retire retire -> {
                Retirement retirement = new Retirement(this, retire, body, cause -> Op.Jump.RETURN);
                retirement
                        .findRequest(entry.values(Stream.empty(), body, retirement::ofRequest), Op.Jump.RETURN)
                        .run();
            }
        }
    }
}
