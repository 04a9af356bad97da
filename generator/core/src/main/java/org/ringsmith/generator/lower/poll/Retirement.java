package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.WorkQueue;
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
    private final Val queue;
    private final WorkState work;
    private final Ledger ledger;
    private final Function<String, Op> refusal;
    private final Block body;
    private final Val.Var row;
    private Delivering.@Nullable Request found;

    Retirement(Retiring owner, CompletionPlan.Retire retire, Block body, Function<String, Op> refusal) {
        WorkState own = owner.ended(retire);
        this.owner = owner;
        this.retire = retire;
        WorkState lender = owner.joining().lender();
        this.queue = lender == null ? new Val.Var("queue", own.type()) : lender.via();
        this.work = own.through(queue);
        this.ledger = own.ledger();
        this.body = body;
        this.refusal = refusal;
        this.row = new Val.Var("row", I32);
    }

    /** Goes on in a nested block. */
    private Retirement(Retirement outer, Block body) {
        this.owner = outer.owner;
        this.retire = outer.retire;
        this.queue = outer.queue;
        this.work = outer.work;
        this.ledger = outer.ledger;
        this.body = body;
        this.refusal = outer.refusal;
        this.row = outer.row;
    }

    /** In 32 bits, unless it needs more or the queue's keys have more. */
    static Val key(WorkState work, Expr key, Values values) {
        return Range.U32.contains(values.ranges().of(key))
                ? work.asKey(values.number(key))
                : values.number(key).asLong();
    }

    /** A completion in place has its queue at hand. */
    private void findQueue(Values values, Op whenLate) {
        if (queue instanceof Val.Var variable) {
            Val key = key(work, retire.ends().key(), values);
            body.add(new Op.Let(variable, owner.joining().find(work, key)));
            Val none = Service.IS_NONE.give(BOOL, queue);
            body.when(
                    work.isNoKey(key).map(wide -> none.with(Sign.EITHER, wide)).orElse(none),
                    refusal.apply("no " + work.queue().name() + " here has its number"));
            owner.flushing().leaveIfLate(work, whenLate, body);
        }
    }

    /** Finds the queue and the request, and returns what frees that. */
    Runnable findRequest(Values values, Op whenLate) {
        findQueue(values, whenLate);
        Val position = values.number(retire.ends().position());
        if (ledger.returnsSlots()) {
            return findBySlot(position);
        }
        return switch (retire.ends().mode()) {
            case OLDEST -> findAt(work.tail());
            case THROUGH, AT -> findAt(work.ring().reach(work.tail(), position));
            case TAGGED -> findByTag(position, after -> newTail(after, values));
        };
    }

    void lowerWithoutData(Values values, Op leave) {
        Runnable free = findRequest(values, leave);
        check(retire.checks(), values, body);
        for (Expr unusual : Stream.concat(
                        retire.deliveries().stream().map(CompletionPlan.Delivery::when), Stream.of(retire.skips()))
                .toList()) {
            Expr when = values.simplify(unusual);
            if (!Exprs.is(when, 0)) {
                body.when(values.bool(when), leave);
            }
        }
        finish(values, free);
    }

    /** The whole of a routine, which gives whether there is a result if it {@code mayPass}. */
    void lowerWithData(EntryWords current, Ranges ranges, boolean mayPass) {
        Expr quiet = retire.withoutData(ranges);
        Map<Boolean, List<Expr>> concernsData = retire.checks().stream()
                .collect(Collectors.partitioningBy(check -> !retire.deliveries().isEmpty()
                        && !Exprs.is(quiet, 0)
                        && Exprs.is(Simplifier.simplify(check, ranges.assuming(quiet)), 1)));
        List<Expr> always = Objects.requireNonNull(concernsData.get(false));
        Stream<Expr> read =
                Stream.concat(Stream.of(retire.ends().key(), retire.ends().position(), retire.tail()), always.stream());
        Values values = current.values(read, body, this::ofRequest).knowing(ranges);
        Run run = new Run(current.place(), values, always, quiet, Objects.requireNonNull(concernsData.get(true)));
        if (retire.ends().each()) {
            lowerEach(run);
            return;
        }
        Val given = run(run, findRequest(values, new Op.Return(FALSE)));
        if (mayPass) {
            body.give(given);
        }
    }

    /**
     * What is done for each request.
     *
     * @param quiet shows that an entry brings no data, so that it pays for no more than this test
     */
    private record Run(Slots.Place place, Values values, List<Expr> checks, Expr quiet, List<Expr> dataChecks) {}

    /** Checks the request that was found, copies its data and frees it. Gives whether there is a result. */
    private Val run(Run run, Runnable free) {
        Values values = run.values();
        check(run.checks(), values, body);
        if (!retire.deliveries().isEmpty()) {
            Block data = new Block();
            check(run.dataChecks(), values, data);
            retire.deliveries()
                    .forEach(delivery -> owner.delivering()
                            .copy(delivery, Objects.requireNonNull(found), run.place(), values, data));
            Op group = new Op.Group("deliver_to_" + work.queue().name(), data.ops());
            body.add(
                    Exprs.is(run.quiet(), 0)
                            ? group
                            : new Op.If(values.bool(Exprs.not(run.quiet())), List.of(group), List.of()));
        }
        Val given = Exprs.is(retire.skips(), 0) ? TRUE : body.let("given", values.bool(Exprs.not(retire.skips())));
        finish(values, free);
        return given;
    }

    /** Ends the oldest of the entry's requests, and those after it for as long as they give no result. */
    private void lowerEach(Run run) {
        findQueue(run.values(), new Op.Return(FALSE));
        UnaryOperator<Val> isEnded = endedRequests(run.values());
        if (CompletionPlan.mayFindNone(retire.ends())) {
            body.when(new Val.Not(isEnded.apply(work.tail())), new Op.Return(FALSE));
        }
        if (Exprs.is(retire.skips(), 0)) {
            endNext(run, isEnded);
        } else {
            body.repeatWhile(TRUE, each -> new Retirement(this, each).endNext(run, isEnded));
        }
    }

    /** Returns the test of whether the entry ends the request that starts at an index, given that it ends all before it. */
    private UnaryOperator<Val> endedRequests(Values values) {
        Val position = values.number(retire.ends().position());
        if (!CompletionPlan.mayFindNone(retire.ends())) {
            Val last = body.let("last", work.ring().reach(work.tail(), position));
            Val end = body.let("end", after(last, () -> work.rowOf(last)));
            notOutstanding(isAbsent(last, end));
            return index -> index.with(Sign.LESS, end);
        }
        Val end = body.let("end", work.published());
        body.add(Op.Fence.FROM_THREAD);
        if (retire.ends().counter().isEmpty()) {
            return index -> index.with(Sign.LESS, end);
        }
        WorkQueue.Counter counter = work.queue().counter(retire.ends().counter());
        Val reached = body.let("reached", position.asLong().plus(1));
        return index -> {
            Val ahead = reached.minus(work.cell(
                    work.rowOf(index), Ledger.column(Ledger.kept(counter).name())));
            return index.with(Sign.LESS, end)
                    .with(
                            Sign.BOTH,
                            ahead.and(Val.bits(1L << (counter.bits() - 1), I64)).with(Sign.EQUAL, 0));
        };
    }

    private void endNext(Run run, UnaryOperator<Val> isEnded) {
        Val after = take(body.let("first", work.tail()));
        Val more = body.let("more", isEnded.apply(after));
        Val given = run(run, () -> freeUpTo(after));
        if (given.equals(TRUE)) {
            body.set(owner.unfinished(), more).give(TRUE);
            return;
        }
        body.when(
                        given.with(Sign.EITHER, new Val.Not(more)),
                        then -> then.set(owner.unfinished(), more).give(given))
                .set(owner.firstEnded(), FALSE);
    }

    /** Some request must be outstanding. */
    void freeOldest() {
        if (!ledger.isTagged()) {
            freeUpTo(after(work.tail(), () -> work.rowOf(work.tail())));
            return;
        }
        Val oldest = body.let("oldest", Val.number(0));
        Val least = body.let("least", work.published());
        body.countTo(work.ring().lastSlot().asInt().plus(1), (tag, each) -> {
            Val after = each.let("after", work.cell(tag, Ledger.AFTER));
            each.when(
                    after.with(Sign.NOT_EQUAL, 0).with(Sign.BOTH, after.with(Sign.LESS_EQUAL, least)),
                    then -> then.set(oldest, tag).set(least, after));
        });
        findByTag(oldest, after -> body.let("freed", pastOldest())).run();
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

    private Val after(Val first, Supplier<Val> itsRow) {
        return ledger.has(Ledger.AFTER) ? work.cell(itsRow.get(), Ledger.AFTER) : first.plus(1);
    }

    /** Takes the request that starts at that index as the one that was found, and gives the index after it. */
    private Val take(Val first) {
        if (!ledger.columns().isEmpty()) {
            body.add(new Op.Let(row, work.rowOf(first)));
        }
        Val after = body.let("after", after(first, () -> row));
        if (ledger.has(Ledger.FILLERS)) {
            Val own = work.ownStart(row, after);
            found = new Delivering.Request(work, work.rowOf(own), own, after);
        } else {
            found = new Delivering.Request(
                    work, ledger.columns().isEmpty() ? work.ring().slot(first).asInt() : row, first, after);
        }
        return after;
    }

    private Val isAbsent(Val first, Val after) {
        Val unpublished = after.with(Sign.GREATER, work.published());
        if (ledger.hasFillers() && retire.ends().mode() == CompletionStmt.Ends.Mode.THROUGH) {
            // A request's first filler has a copy of its row.
            unpublished =
                    unpublished.with(Sign.EITHER, first.with(Sign.NOT_EQUAL, work.ownStart(work.rowOf(first), after)));
        }
        return ledger.has(Ledger.AFTER)
                ? after.with(Sign.LESS_EQUAL, first).with(Sign.EITHER, unpublished)
                : unpublished;
    }

    private void freeUpTo(Val index) {
        body.add(Op.Fence.TO_THREAD).set(work.tail(), index);
    }

    /** Finds the request that starts at that index, and returns what frees it. */
    private Runnable findAt(Val start) {
        Val first = body.let("first", start);
        Val after = take(first);
        if (retire.ends().mode() != CompletionStmt.Ends.Mode.AT) {
            notOutstanding(isAbsent(first, after));
            return () -> freeUpTo(after);
        }
        Val from = ledger.hasFillers() ? after.minus(work.cell(row, Ledger.SPAN)) : first;
        notOutstanding(isAbsent(first, after).with(Sign.EITHER, Service.HAS_ENDED.give(BOOL, work.earlyEnds(), from)));
        return () ->
                freeUpTo(body.let("freed", Service.END_EARLY.give(I64, work.earlyEnds(), from, after, work.tail())));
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

    private Runnable findByTag(Val position, UnaryOperator<Val> newTail) {
        Val after = findInRow(body.let("tag", position.asLong()));
        Val start = ledger.has(Ledger.FILLERS)
                ? work.ownStart(row, after)
                : after.minus(ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1));
        found = new Delivering.Request(work, row, start, after);
        return () -> {
            Val freed = newTail.apply(after);
            body.set(work.cell(row, Ledger.AFTER), Val.number(0)).set(work.freeTag(work.completed()), row);
            body.add(Op.Fence.TO_THREAD)
                    .set(work.completed(), work.completed().plus(1))
                    .set(work.tail(), freed);
        };
    }

    /** As many slots on as the ended request took. */
    private Val pastOldest() {
        Val span = ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1);
        return work.tail().plus(span).with(Sign.MIN, work.published());
    }

    /** Where the device says that it has read up to, if it does. */
    private Val newTail(Val after, Values values) {
        Val oldest = pastOldest();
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
