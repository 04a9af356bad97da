package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Ledger;

/**
 * The walk that finds an entry, runs its body, and only then consumes it. That allows for several rings, entries of two slots
 * or several results, slots that are handed back one by one, and completions that lie over their requests.
 */
final class StagedWalk implements Walk {
    private final QueueState state;
    private final CompletionQueue queue;
    private final CompletionPlan plan;
    private final Slots slots;
    private final Flushing flushing;
    private final Joining joining;
    private final Val next;
    private final EntryWords kept;
    private final Routine consume =
            new Routine("consume", Routine.Role.HELPER, VOID).described("Moves past the current entry.");
    private final Routine giveUp =
            new Routine("give_up", Routine.Role.HELPER, VOID).described("Moves past a malformed entry.");
    private final Routine repeat = new Routine("repeat_malformed", Routine.Role.HELPER, VOID);
    private final List<String> causes = new ArrayList<>();

    StagedWalk(QueueState state, CompletionPlan plan, Slots slots, Flushing flushing, Joining joining, Val next) {
        this.state = state;
        this.queue = (CompletionQueue) state.queue();
        this.plan = plan;
        this.slots = slots;
        this.flushing = flushing;
        this.joining = joining;
        this.next = next;
        Slots.Place place = new Slots.Place(
                hasRings(queue) ? variable("current_ring", I32, "The ring of the current entry.") : Slots.ONLY_RING,
                variable("current", I64, "The index of the current entry."));
        this.kept = new EntryWords(slots, place, slots.offset(place));
    }

    static boolean isNeeded(CompletionQueue queue, CompletionPlan plan) {
        return hasRings(queue)
                || endsEach(plan)
                || queue.extension() != null
                || queue.inPlace() != null
                || !queue.release().isEmpty();
    }

    private static boolean hasRings(CompletionQueue queue) {
        return !Exprs.is(queue.ring().count(), 1);
    }

    private static boolean endsEach(CompletionPlan plan) {
        return plan.retires().stream().anyMatch(retire -> retire.ends().each());
    }

    private Val variable(String name, Basic type, String doc) {
        return state.variable(name, type, Field.Writer.POLLER, doc);
    }

    private Val turn() {
        return hasRings(queue) ? variable("turn", I32, "The ring that is tried first.") : Slots.ONLY_RING;
    }

    private Val ringCount() {
        return state.fixed(
                "ring_count",
                "ring_count",
                I32,
                () -> state.ofContext(queue.ring().count()).asInt());
    }

    /** The index of the next entry in that ring. */
    private Val nextIn(Val ring) {
        return hasRings(queue)
                ? new Val.Cell(
                        SELF, state.rows("ring_indices", I64, queue.ring().count(), List.of("next")), ring, "next")
                : next;
    }

    private Val span() {
        return queue.extension() == null
                ? Val.number(1)
                : variable("span", I32, "How many slots the current entry has.");
    }

    private Val dropped() {
        Expr count = Exprs.multiply(queue.ring().depth(), queue.ring().count());
        return state.fixed(
                "dropped",
                "dropped",
                Basic.SLOT_SET,
                () -> Service.CREATE.give(Basic.SLOT_SET, state.ofContext(count).asInt()));
    }

    private Val repeats() {
        return variable("repeats", BOOL, "Whether the last malformed entry is still to be reported.");
    }

    private Val cause() {
        return variable("malformed_cause", I32, "");
    }

    /** Only the bulk poll of verbs steps back. */
    private boolean mayStepBack() {
        return queue.result().builtIn();
    }

    @Override
    public EntryWords current() {
        return kept;
    }

    @Override
    public Val last() {
        return state.field(
                "last",
                () -> new Field(
                        "last",
                        I64,
                        Field.Writer.POLLER,
                        Val.number(-1).asLong(),
                        "The index of the last entry that was consumed."));
    }

    @Override
    public void lowerNext(Block body, Retiring retiring) {
        Val found = addFind().call();
        Val accepted = retiring.addAccept().call();
        addConsume();
        addGiveUp(retiring);
        if (mayStepBack() && !causes.isEmpty()) {
            body.when(repeats(), new Op.Do(addRepeat().call()));
        }
        Op whenDry = new Op.Return(flushing.begin(body));
        body.repeatWhile(TRUE, each -> {
            each.when(new Val.Not(found), whenDry);
            flushing.end(each);
            retiring.delivering().forget(each);
            if (endsEach(plan)) {
                each.set(retiring.firstEnded(), new Val.Not(retiring.unfinished()))
                        .set(retiring.unfinished(), FALSE);
            }
            if (plan.key() != null && queue.inPlace() == null) {
                Val slot = each.let("slot", slots.number(kept.place()).asInt());
                each.when(
                        Service.IS_DROPPED.give(BOOL, dropped(), slot),
                        then -> then.add(Service.SET_DROPPED.run(dropped(), slot, FALSE))
                                .run(consume.call())
                                .add(Op.Jump.CONTINUE));
            }
            if (accepted.type() != BOOL) {
                each.run(accepted).run(consume.call()).give(TRUE);
                return;
            }
            Val given = each.let("given", accepted);
            Op done = new Op.Do(consume.call());
            each.add(endsEach(plan) ? new Op.If(new Val.Not(retiring.unfinished()), List.of(done), List.of()) : done)
                    .when(given, new Op.Return(TRUE));
        });
    }

    private Routine addFind() {
        Routine read = addRead();
        if (!hasRings(queue)) {
            return read;
        }
        Routine find =
                state.add(new Routine("find_entry", Routine.Role.HELPER, BOOL)).described("Tries each ring once.");
        find.body()
                .countTo(ringCount(), (i, each) -> passTurn(each.when(read.call(), new Op.Return(TRUE))))
                .give(FALSE);
        return find;
    }

    private void passTurn(Block body) {
        Val after = turn().plus(1);
        body.set(turn(), new Val.Select(after.with(Sign.EQUAL, ringCount()), Val.number(0), after));
    }

    private Routine addRead() {
        Routine read = state.add(new Routine("read_entry", Routine.Role.HELPER, BOOL))
                .described("Makes the next entry the current one, if it is new and whole.");
        Block body = read.body();
        Op none = new Op.Return(FALSE);
        Val index = body.let("index", queue.inPlace() == null ? nextIn(turn()) : inPlace(queue.inPlace(), body, none));
        EntryWords entry = slots.entryAt(new Slots.Place(turn(), index), body);
        slots.requireReady(entry, body, none);
        Val taken = slotsOf(entry, body, none, (second, then) -> second.copyTo(kept, plan, then));
        entry.copyTo(kept, plan, body);
        if (queue.extension() != null) {
            body.set(span(), taken);
        }
        if (hasRings(queue)) {
            body.set(kept.place().ring(), turn());
        }
        body.set(kept.index(), index).give(TRUE);
        return read;
    }

    /** Leaves unless the entry is whole, and gives the number of its slots. */
    private Val slotsOf(EntryWords entry, Block body, Op leave, BiConsumer<EntryWords, Block> withSecond) {
        if (queue.extension() == null) {
            return Val.number(1);
        }
        Val taken = body.let("taken", Val.number(1));
        slots.requireSecond(entry, body, leave, withSecond.andThen((second, then) -> then.set(taken, Val.number(2))));
        return taken;
    }

    /** Leaves unless a request is outstanding, and gives the index of the slot in which the device will answer. */
    private Val inPlace(CompletionQueue.InPlace place, Block body, Op leave) {
        WorkState work = Objects.requireNonNull(joining.lender());
        // The fences also keep a spinning caller from caching what the other thread writes.
        Val attached = body.let("attached", joining.isLent());
        body.add(Op.Fence.FROM_THREAD).when(new Val.Not(attached), leave);
        flushing.leaveIfLate(work, leave, body);
        Val end = body.let("end", work.published());
        body.add(Op.Fence.FROM_THREAD).when(work.tail().with(Sign.GREATER_EQUAL, end), leave);
        return place.lastSlot() && work.ledger().spansSlots()
                ? work.cell(work.rowOf(work.tail()), Ledger.AFTER).minus(Val.number(1))
                : work.tail();
    }

    private void addConsume() {
        Block body = state.add(consume).body();
        if (!queue.release().isEmpty()) {
            slots.release(kept.place(), body.add(Op.Fence.AFTER_READING));
            if (queue.extension() != null) {
                body.when(
                        span().with(Sign.EQUAL, 2),
                        then -> slots.release(kept.place().following(), then));
            }
            body.note("A simulated device goes by `next`.").add(Op.Fence.TO_THREAD);
        }
        if (hasRings(queue)) {
            passTurn(body.set(nextIn(turn()), kept.index().plus(span())));
        }
        WorkState lender = joining.lender();
        body.set(last(), kept.index()).set(next, lender == null ? next.plus(span()) : lender.tail());
    }

    private void addGiveUp(Retiring retiring) {
        if (causes.isEmpty()) {
            return;
        }
        Block body = state.add(giveUp).body();
        if (mayStepBack()) {
            body.set(cause(), giveUp.addParameter("cause", I32));
        }
        if (queue.inPlace() != null) {
            body.run(retiring.addEndOldest().call());
        }
        body.run(consume.call());
    }

    /** The entry itself may be gone by then. */
    private Routine addRepeat() {
        Block body = state.add(repeat).body().set(repeats(), FALSE);
        for (int i = 0; i < causes.size() - 1; i++) {
            body.when(cause().with(Sign.EQUAL, i), failure(causes.get(i)));
        }
        body.add(failure(causes.getLast()));
        return repeat;
    }

    private static Op failure(String cause) {
        return new Op.Fail(Op.Fail.Kind.MALFORMED, cause, List.of());
    }

    @Override
    public Op malformed(String cause) {
        if (!causes.contains(cause)) {
            causes.add(cause);
        }
        Val call = mayStepBack() ? giveUp.call(Val.number(causes.indexOf(cause))) : giveUp.call();
        return new Op.Group("reject", List.of(new Op.Do(call), failure(cause)));
    }

    @Override
    public void stepBack(Block body) {
        body.set(repeats(), TRUE);
    }

    @Override
    public void drop(Block body, Dropping test) {
        if (hasRings(queue)) {
            body.countTo(ringCount(), (ring, each) -> dropIn(ring, each, test));
        } else if (queue.inPlace() == null) {
            dropIn(Slots.ONLY_RING, body, test);
        }
    }

    private void dropIn(Val ring, Block body, Dropping test) {
        Val index = body.let("index", nextIn(ring));
        body.repeatWhile(
                index.with(Sign.LESS_EQUAL, nextIn(ring).plus(state.ring().lastSlot())), each -> {
                    EntryWords entry = slots.entryAt(new Slots.Place(ring, index), each);
                    slots.requireReady(entry, each, Op.Jump.BREAK);
                    Val taken = slotsOf(entry, each, Op.Jump.BREAK, (second, then) -> {});
                    Val slot = each.let("slot", slots.number(entry.place()).asInt());
                    Val earlier = each.let("earlier", Service.IS_DROPPED.give(BOOL, dropped(), slot));
                    Val named = test.test(entry, earlier, each);
                    each.add(Service.SET_DROPPED.run(dropped(), slot, earlier.with(Sign.EITHER, named)))
                            .set(index, index.plus(taken));
                });
    }
}
