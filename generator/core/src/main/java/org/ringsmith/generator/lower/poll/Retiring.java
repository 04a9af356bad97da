package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.TRUE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** The work queues that a completion queue serves: finding one by its key, and retiring its requests. */
final class Retiring {
    private static final int LONGEST_RULE = 80;

    private final QueueState state;
    private final CompletionPlan plan;
    private final List<WorkState> served;
    private final Flushing flushing;
    private final Serving serving;
    private final Delivering delivering;

    Retiring(
            QueueState state,
            CompletionPlan plan,
            List<WorkState> served,
            Flushing flushing,
            Serving serving,
            Delivering delivering) {
        this.state = state;
        this.plan = plan;
        this.served = served;
        this.flushing = flushing;
        this.serving = serving;
        this.delivering = delivering;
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

    private Val table(WorkState work) {
        Type type = new Type.QueueTable(work.state().struct());
        String name = work.queue().name();
        return state.field(
                "queues " + name,
                () -> new Field(name + "s", type, Field.Writer.POLLER, Service.CREATE.give(type), ""));
    }

    private Val count(WorkState work) {
        String name = work.queue().name();
        return state.field("count " + name, () -> new Field(name + "_count", I32, Field.Writer.POLLER, null, ""));
    }

    Val find(WorkState work, Val key) {
        return work.ledger().isJoined()
                ? Service.FIND.give(work.type(), sole(work), table(work), key)
                : serving.find(work, key);
    }

    private List<WorkState> joined() {
        return served.stream().filter(work -> work.ledger().isJoined()).toList();
    }

    private Val sole(WorkState work) {
        String name = work.queue().name();
        return state.variable(
                "sole_" + name, work.type(), Field.Writer.POLLER, "Spares the look-up while there is just one.");
    }

    private void recount(WorkState work, Sign change, Block body) {
        body.set(count(work), count(work).with(change, 1))
                .set(sole(work), Service.SOLE.give(work.type(), table(work), count(work)));
    }

    /** Adds, on both sides, what ties a new work queue to this queue. */
    void addJoins() {
        for (WorkState work : joined()) {
            Routine attach = state.add(new Routine("attach_" + work.queue().name(), Routine.Role.PEER, VOID))
                    .exclusive();
            Val queue = attach.addParameter("queue", work.type());
            attach.body().set(table(work), Service.ATTACH.give(table(work).type(), table(work), count(work), queue));
            recount(work, Sign.ADD, attach.body());
            Routine join = work.state().add(new Routine("join", Routine.Role.JOIN, VOID));
            Val cq = join.addParameter("cq", new Type.QueueRef(state.struct()), "where its requests complete");
            flushing.join(work, cq, join.body());
            join.body().run(new Val.Call(cq, attach, List.of(SELF)));
        }
    }

    /** Takes the queues with that key out of their tables. */
    void detach(Block body, Val key) {
        for (WorkState work : joined()) {
            Val.Var queue = new Val.Var("queue", work.type());
            body.add(new Op.IfQueue(queue, find(work, key), Block.of(found -> {
                found.set(table(work), Service.DETACH.give(table(work).type(), table(work), queue));
                recount(work, Sign.SUBTRACT, found);
                found.set(work.through(queue).removed(), TRUE);
                if (!work.ledger().isTagged()) {
                    found.set(work.through(queue).capacity(), Val.number(0));
                }
                flushing.forget(work.through(queue), found);
            })));
        }
    }

    /** It gives false for an entry that polling passes over, if there can be one. */
    Routine addAccept(EntryWords current) {
        Routine accept = state.add(new Routine("accept", Routine.Role.HELPER, flushing.isNeeded() ? BOOL : VOID))
                .described("Checks the current entry, and only then frees the requests that it ends.");
        CompletionPlan.Ending ending = plan.ending();
        Stream<Expr> read =
                Stream.concat(plan.checks().stream(), Stream.ofNullable(ending).flatMap(Retiring::conditions));
        Values values = current.values(read, accept.body(), Values.Leaves.NONE);
        plan.checks().forEach(check -> accept.body().when(values.bool(Exprs.not(check)), malformed(broken(check))));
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

    private static Op malformed(String cause) {
        return new Op.Fail(Op.Fail.Kind.MALFORMED, cause, List.of());
    }

    /** Each ending is a routine of its own, which keeps all small enough to be inlined. */
    private void choose(CompletionPlan.Ending ending, EntryWords current, Values values, Block body) {
        switch (ending) {
            case CompletionPlan.Choice(Expr condition, CompletionPlan.Ending then, CompletionPlan.Ending otherwise) ->
                body.when(
                        values.bool(condition),
                        first -> choose(then, current, values.assuming(condition), first),
                        second -> choose(otherwise, current, values.assuming(Exprs.not(condition)), second));
            case CompletionPlan.Retire retire -> {
                Routine routine = new Routine(
                        "retire_from_" + retire.ends().queue(), Routine.Role.HELPER, flushing.isNeeded() ? BOOL : VOID);
                Retirement retirement = new Retirement(this, retire, routine.body(), Retiring::malformed);
                retirement.lowerWithData(current, values.ranges());
                if (flushing.isNeeded()) {
                    routine.body().give(TRUE);
                }
                Val call = state.add(routine).call();
                body.add(flushing.isNeeded() ? new Op.Return(call) : new Op.Do(call));
            }
        }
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
        return served.stream()
                .filter(each -> each.queue().name().equals(retire.ends().queue()))
                .findFirst()
                .orElseThrow();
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
    Optional<Routine> addReclaim(BiFunction<Val, Block, EntryWords> entryAt) {
        CompletionPlan.Ending ending = plan.ending();
        if (ending == null || !isShared(ending)) {
            return Optional.empty();
        }
        Routine routine = state.add(new Routine("reclaim", Routine.Role.HELPER, VOID))
                .described("Gives a shared queue back the slot of an entry that is dropped.");
        Block body = routine.body();
        EntryWords entry = entryAt.apply(routine.addParameter("index", I64), body);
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
            case CompletionPlan.Retire retire -> {
                Retirement retirement = new Retirement(this, retire, body, cause -> Op.Jump.RETURN);
                retirement
                        .findRequest(entry.values(Stream.empty(), body, retirement::ofRequest), Op.Jump.RETURN)
                        .run();
            }
        }
    }
}
