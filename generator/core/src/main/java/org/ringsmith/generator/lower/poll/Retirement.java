package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.FALSE;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.ReturnedSlots;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Ledger;
import org.ringsmith.generator.plan.queue.Simplifier;

/** One way to end requests: finding the request, checking it, copying its data, and freeing it. */
final class Retirement {
    private final Retiring owner;
    private final CompletionPlan.Retire retire;
    private final Val.Var queue;
    private final WorkState work;
    private final Ledger ledger;
    private final Function<String, Op> refusal;
    private final Block body;
    private final Val.Var row = new Val.Var("row", I32);
    private Delivering.@Nullable Request found;

    Retirement(Retiring owner, CompletionPlan.Retire retire, Block body, Function<String, Op> refusal) {
        WorkState own = owner.ended(retire);
        this.owner = owner;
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
                queue, owner.find(work, values.number(retire.ends().key()).asInt())));
        body.when(
                Service.IS_NONE.give(BOOL, queue),
                refusal.apply("no " + work.queue().name() + " here has its number"));
        owner.flushing().leaveIfLate(work, whenLate, body);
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

    void lowerWithoutData(Values values, Op leave) {
        Runnable free = findRequest(values, leave);
        check(retire.checks(), values, body);
        for (CompletionPlan.Delivery delivery : retire.deliveries()) {
            Expr when = values.simplify(delivery.when());
            if (!Exprs.is(when, 0)) {
                body.when(values.bool(when), leave);
            }
        }
        finish(values, free);
    }

    /** All that concerns data stands behind one test, so that other entries pay only that. */
    void lowerWithData(EntryWords current, Ranges ranges) {
        Expr quiet = retire.withoutData(ranges);
        Map<Boolean, List<Expr>> concernsData = retire.checks().stream()
                .collect(Collectors.partitioningBy(check -> !retire.deliveries().isEmpty()
                        && !Exprs.is(quiet, 0)
                        && Exprs.is(Simplifier.simplify(check, ranges.assuming(quiet)), 1)));
        List<Expr> always = Objects.requireNonNull(concernsData.get(false));
        Stream<Expr> read =
                Stream.concat(Stream.of(retire.ends().key(), retire.ends().position(), retire.tail()), always.stream());
        Values values = current.values(read, body, this::ofRequest).knowing(ranges);
        Runnable free = findRequest(values, new Op.Return(FALSE));
        check(always, values, body);
        if (!retire.deliveries().isEmpty()) {
            Block data = new Block();
            check(Objects.requireNonNull(concernsData.get(true)), values, data);
            retire.deliveries()
                    .forEach(delivery -> owner.delivering()
                            .copy(delivery, Objects.requireNonNull(found), current.index(), values, data));
            Op group = new Op.Group("deliver_to_" + work.queue().name(), data.ops());
            body.add(Exprs.is(quiet, 0) ? group : new Op.If(values.bool(Exprs.not(quiet)), List.of(group), List.of()));
        }
        finish(values, free);
    }

    private void check(List<Expr> checks, Values values, Block block) {
        for (Expr check : checks) {
            Expr open = values.simplify(check);
            if (!Exprs.is(open, 1)) {
                block.when(values.bool(Exprs.not(open)), refusal.apply(Retiring.broken(check)));
            }
        }
    }

    private void finish(Values values, Runnable free) {
        // Read before the row is free, and kept after the fence, from where an accessor gets them in a register.
        List<Op> keeping = owner.plan().shown(values.ranges()).stream()
                .<Op>map(input -> new Op.Assign(owner.field(input), body.let(input.name(), values.number(input))))
                .toList();
        free.run();
        body.addAll(keeping);
    }

    @Nullable
    Val ofRequest(Expr expr, Values values) {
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
                inAnyOrder ? absent.with(Sign.EITHER, Service.HAS_ENDED.give(BOOL, work.earlyEnds(), first)) : absent);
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
                work.queue().ring().isPool() ? position.asLong() : work.ring().slot(position)));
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
        Val freed = body.let("freed", always ? reported : new Val.Select(slot.with(Sign.LESS, 0), oldest, reported));
        if (ledger.mayFillItsRing()) {
            Val lapped = freed.plus(work.ring().lastSlot()).with(Sign.LESS, work.published());
            body.note("The device has read this request, so a full ring's tail has gone all the way round.");
            body.when(freed.with(Sign.LESS, after).with(Sign.BOTH, lapped), new Op.Assign(freed, work.published()));
        }
        body.when(freed.with(Sign.GREATER, work.published()), refusal.apply("its tail is past what was published"));
        return freed;
    }
}
