package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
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
import org.ringsmith.generator.lower.state.ReturnedSlots;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Ledger;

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

    private Val field(Expr.Input input) {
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

    private Val find(WorkState work, Val key) {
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

    private static String broken(Expr check) {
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
                Retirement retirement = new Retirement(retire, routine.body(), Retiring::malformed);
                Values known = current.values(retire.finding(), routine.body(), retirement::ofRequest)
                        .knowing(values.ranges());
                retirement.lower(
                        known,
                        new Op.Return(FALSE),
                        delivery -> delivering.copy(
                                delivery, retirement.request(), current.index(), known, routine.body()));
                if (flushing.isNeeded()) {
                    routine.body().give(TRUE);
                }
                Val call = state.add(routine).call();
                body.add(flushing.isNeeded() ? new Op.Return(call) : new Op.Do(call));
            }
        }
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
        Retirement retirement = new Retirement(retire, body, cause -> leave);
        // A field in a local would be decoded before the first test, whether or not it is needed.
        Values values =
                current.values(Stream.empty(), body, retirement::ofRequest).knowing(ranges);
        retirement.lower(values, leave, delivery -> {
            Expr when = values.simplify(delivery.when());
            if (!Exprs.is(when, 0)) {
                body.when(values.bool(when), leave);
            }
        });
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
                Retirement retirement = new Retirement(retire, body, cause -> Op.Jump.RETURN);
                retirement
                        .findRequest(entry.values(Stream.empty(), body, retirement::ofRequest), Op.Jump.RETURN)
                        .run();
            }
        }
    }

    /** One way to end requests. */
    private final class Retirement {
        private final CompletionPlan.Retire retire;
        private final Val.Var queue;
        private final WorkState work;
        private final Ledger ledger;
        private final Function<String, Op> refusal;
        private final Block body;
        private final Val.Var row = new Val.Var("row", I32);
        private Delivering.@Nullable Request found;

        Retirement(CompletionPlan.Retire retire, Block body, Function<String, Op> refusal) {
            WorkState own = ended(retire);
            this.retire = retire;
            this.queue = new Val.Var("queue", own.type());
            this.work = own.through(queue);
            this.ledger = own.ledger();
            this.body = body;
            this.refusal = refusal;
        }

        /** Finds the queue and the request, and returns what frees that. */
        Runnable findRequest(Values values, Op whenLate) {
            body.add(new Op.Let(
                    queue, find(work, values.number(retire.ends().key()).asInt())));
            body.when(
                    Service.IS_NONE.give(BOOL, queue),
                    refusal.apply("no " + work.queue().name() + " here has its number"));
            flushing.leaveIfLate(work, whenLate, body);
            Val position = values.number(retire.ends().position());
            if (ledger.returnsSlots()) {
                return findBySlot(position);
            }
            return switch (retire.ends().mode()) {
                case OLDEST -> findAt(work.tail());
                case THROUGH, AT -> findAt(work.ring().reach(work.tail(), position));
                case TAGGED -> findByTag(position, values);
            };
        }

        Delivering.Request request() {
            return Objects.requireNonNull(found);
        }

        void lower(Values values, Op whenLate, Consumer<CompletionPlan.Delivery> deliver) {
            Runnable free = findRequest(values, whenLate);
            for (Expr check : retire.checks()) {
                Expr open = values.simplify(check);
                if (!Exprs.is(open, 1)) {
                    body.when(values.bool(Exprs.not(open)), refusal.apply(broken(check)));
                }
            }
            retire.deliveries().forEach(deliver);
            // Read before the row is free, and kept after the fence, from where an accessor gets them in a register.
            List<Op> keeping = plan.shown(values.ranges()).stream()
                    .<Op>map(input -> new Op.Assign(field(input), body.let(input.name(), values.number(input))))
                    .toList();
            free.run();
            body.addAll(keeping);
        }

        private @Nullable Val ofRequest(Expr expr, Values values) {
            if (!(expr instanceof Expr.Input input && CompletionPlan.isOfEnded(input))) {
                return null;
            }
            if (input.source() == Expr.Source.ENDED_OPERAND) {
                return ledger.operands().containsKey(input.name())
                        ? work.cell(row, Ledger.column(input.name()))
                        : Val.number(0);
            }
            boolean has = work.queue().context().values().stream()
                    .anyMatch(value -> value.name().equals(input.name()));
            return has ? work.reach(work.state().contextValue(input.name())) : Val.number(0);
        }

        private void notOutstanding(Val condition) {
            body.when(condition, refusal.apply("it names no outstanding request"));
        }

        /** Finds the request that starts at that index, and returns what frees it. */
        private Runnable findAt(Val start) {
            Val first = body.let("first", start);
            if (!ledger.columns().isEmpty()) {
                body.add(new Op.Let(row, work.rowOf(first)));
            }
            Val after = body.let("after", ledger.has(Ledger.AFTER) ? work.cell(row, Ledger.AFTER) : first.plus(1));
            found = new Delivering.Request(
                    work, ledger.columns().isEmpty() ? work.ring().slot(first).asInt() : row, first, after);
            Val absent = after.with(Sign.GREATER, work.published());
            if (ledger.has(Ledger.AFTER)) {
                absent = after.with(Sign.LESS_EQUAL, first).with(Sign.EITHER, absent);
            }
            boolean inAnyOrder = retire.ends().mode() == CompletionStmt.Ends.Mode.AT;
            notOutstanding(
                    inAnyOrder
                            ? absent.with(Sign.EITHER, Service.HAS_ENDED.give(BOOL, work.earlyEnds(), first))
                            : absent);
            return () -> {
                Val freed = inAnyOrder
                        ? body.let("freed", Service.END_EARLY.give(I64, work.earlyEnds(), first, after, work.tail()))
                        : after;
                body.add(Op.Fence.TO_THREAD).set(work.tail(), freed);
            };
        }

        private Runnable findBySlot(Val position) {
            Val after = findInRow(body.let(
                    "slot",
                    work.queue().ring().isPool()
                            ? position.asLong()
                            : work.ring().slot(position)));
            found = new Delivering.Request(work, row, row, after);
            return () -> new ReturnedSlots(work).giveBack(row, body);
        }

        /** Finds the request in the row with that number, and returns the index after it. */
        private Val findInRow(Val number) {
            notOutstanding(work.ring().isNoSlot(number));
            body.add(new Op.Let(row, number.asInt()));
            Val after = body.let("after", work.cell(row, Ledger.AFTER));
            notOutstanding(after.with(Sign.EQUAL, 0).with(Sign.EITHER, after.with(Sign.GREATER, work.published())));
            return after;
        }

        private Runnable findByTag(Val position, Values values) {
            Val after = findInRow(body.let("tag", position.asLong()));
            found = new Delivering.Request(
                    work, row, after.minus(ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1)), after);
            return () -> {
                Val freed = newTail(after, values);
                body.set(work.cell(row, Ledger.AFTER), Val.number(0)).set(work.freeTag(work.completed()), row);
                body.add(Op.Fence.TO_THREAD)
                        .set(work.completed(), work.completed().plus(1))
                        .set(work.tail(), freed);
            };
        }

        /** Where the device says that it has read up to, or else as many slots on as the ended request took. */
        private Val newTail(Val after, Values values) {
            Val span = ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1);
            Val oldest = work.tail().plus(span).with(Sign.MIN, work.published());
            if (retire.tail().equals(CompletionPlan.NO_TAIL)) {
                return body.let("freed", oldest);
            }
            Val slot = body.let("slot", values.number(retire.tail()).asLong());
            Val reported = work.ring().reach(work.tail(), slot);
            boolean always = values.ranges().of(retire.tail()).min().signum() >= 0;
            Val freed =
                    body.let("freed", always ? reported : new Val.Select(slot.with(Sign.LESS, 0), oldest, reported));
            if (ledger.mayFillItsRing()) {
                Val lapped = freed.plus(work.ring().lastSlot()).with(Sign.LESS, work.published());
                body.note("The device has read this request, so a full ring's tail has gone all the way round.");
                body.when(freed.with(Sign.LESS, after).with(Sign.BOTH, lapped), new Op.Assign(freed, work.published()));
            }
            body.when(freed.with(Sign.GREATER, work.published()), refusal.apply("its tail is past what was published"));
            return freed;
        }
    }
}
