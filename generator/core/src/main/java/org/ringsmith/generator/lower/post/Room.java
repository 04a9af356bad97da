package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.KeptBuffers;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.state.ReturnedSlots;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.Ledger;

/**
 * How a work queue knows that a request fits. A request makes one comparison with a plain read of the tail: a stale value
 * only errs towards "full", and stores that depend on a branch cannot overtake the load that decides it. A fence there
 * would make a compiler check the ring's bounds again for each request of a batch. Only when that comparison fails does
 * {@code make_room} fence and count exactly.
 */
final class Room {
    private final WorkState work;
    private final Ledger ledger;
    private final @Nullable Pool pool;
    private final Routine makeRoom = new Routine("make_room", Routine.Role.HELPER, I32);
    private final Routine freed =
            new Routine("freed", Routine.Role.HELPER, I64).described("The index before which all slots are free.");

    Room(WorkState work) {
        this.work = work;
        this.ledger = work.ledger();
        this.pool = Pool.of(work);
    }

    /** Null for a ring. */
    @Nullable
    Pool pool() {
        return pool;
    }

    void declare() {
        if (pool != null) {
            pool.declare();
        }
        if (ledger.isTagged()) {
            work.state()
                    .struct()
                    .creation()
                    .countTo(work.ring().lastSlot().asInt().plus(1), (tag, each) -> each.set(work.freeTag(tag), tag));
        }
    }

    /** Returns a refusal unless there is room for a request that ends at {@code after}. */
    void reserve(Block body, Val after, Val span, UnaryOperator<Val> refusal) {
        if (ledger.isTagged()) {
            // A tag comes from the polling thread, so the fence is always needed.
            reserveExactly(body, span, refusal);
        } else {
            Val looksFull = after.minus(work.tail()).with(Sign.GREATER, work.capacity());
            body.when(pool == null ? looksFull : pool.needsRoom(after), full -> reserveExactly(full, span, refusal));
        }
    }

    void reserveExactly(Block body, Val span, UnaryOperator<Val> refusal) {
        refuseUnlessOk(body, makeRoom.call(span), refusal);
    }

    void reserveSide(Block body, Ring side, Val index, Val span, UnaryOperator<Val> refusal) {
        Val status = Service.RESERVE.give(I32, work.sideRoom(side), index, work.next(side), span, freed.call());
        Val unsure = new Val.Not(
                Service.CONTINUES.give(BOOL, work.sideRoom(side), index, work.next(side), span, work.tail()));
        boolean alwaysUsed = span instanceof Val.Const number && number.value() != 0;
        body.when(
                alwaysUsed ? unsure : span.with(Sign.NOT_EQUAL, 0).with(Sign.BOTH, unsure),
                used -> refuseUnlessOk(used, status, refusal));
    }

    private static void refuseUnlessOk(Block body, Val status, UnaryOperator<Val> refusal) {
        Val room = body.let("room", status);
        body.when(room.with(Sign.NOT_EQUAL, Val.status("ok")), new Op.Return(refusal.apply(room)));
    }

    void addRoutines(Batching batching, History history) {
        addMakeRoom();
        if (pool == null) {
            addFreed();
        }
        addSeek(batching, history);
    }

    private void addMakeRoom() {
        Values values = work.state().values(Values.Leaves.NONE);
        Val span = work.state().add(makeRoom).addParameter("span", I64);
        Val slots = ledger.countsEntries() ? values.simplest(ledger.mostSlots()) : work.capacity();
        Block body = makeRoom.body();
        if (ledger.isJoined()) {
            String message = "the queue is closed: it has been removed from its completion queue";
            body.when(work.removed(), new Op.Fail(Op.Fail.Kind.CLOSED, message, List.of()));
        }
        body.when(span.with(Sign.GREATER, slots), new Op.Return(Val.status("invalid")));
        UnaryOperator<Val> hasSlots = tail -> work.next().plus(span).minus(tail).with(Sign.LESS_EQUAL, slots);
        Val fits;
        if (pool != null) {
            fits = pool.makeRoom(body);
        } else if (ledger.countsEntries()) {
            Val counted = ledger.isTagged() ? body.let("done", work.completed()) : null;
            Val tail = body.let("freed", freed.call());
            Val done = counted != null
                    ? counted
                    : body.let(
                            "done",
                            new Val.Select(
                                    tail.with(Sign.EQUAL, work.next()),
                                    work.entries(),
                                    work.cell(work.rowOf(tail), Ledger.ORDINAL)));
            Val hasEntry = work.entries().minus(done).with(Sign.LESS, values.simplest(ledger.mostEntries()));
            fits = hasSlots.apply(tail).with(Sign.BOTH, hasEntry);
        } else {
            fits = hasSlots.apply(freed.call());
        }
        body.give(new Val.Select(fits, Val.status("ok"), Val.status("full")));
    }

    private void addFreed() {
        Block body = work.state().add(freed).body();
        Ring.Index index = work.queue().ring().deviceIndex();
        if (ledger.returnsSlots()) {
            collectInRing(body);
            body.give(work.tail());
        } else if (work.queue().ring().busy() != null) {
            passTakenSlots(work.queue().ring().busy(), body);
        } else if (ledger.ender().isPresent() || index == null) {
            Val tail = body.let("freed", work.tail());
            body.add(Op.Fence.FROM_THREAD).give(tail);
        } else {
            Val place = body.let(
                    index.counts() ? "count" : "slot",
                    Publishing.deviceIndex(work.state(), index).asLong());
            Val tail = index.counts()
                    ? work.published()
                            .minus(work.published()
                                    .minus(place)
                                    .unsigned(index.field().bits()))
                    : work.ring().reachBack(work.published(), place);
            body.add(Op.Fence.FROM_DEVICE).set(work.tail(), tail).give(work.tail());
        }
    }

    /** Moves the tail past the published entries whose flag the device has cleared. */
    private void passTakenSlots(org.ringsmith.dsl.model.Field busy, Block body) {
        RingMath ring = work.ring();
        Val tail = body.let("freed", work.tail());
        Val isClear = Reads.field(busy, ring.memory(), ring.offset(ring.slot(tail)))
                .with(Sign.EQUAL, busy.encoding().bias());
        body.repeatWhile(
                        tail.with(Sign.LESS, work.published()).with(Sign.BOTH, isClear),
                        each -> each.set(tail, tail.plus(1)))
                .add(Op.Fence.FROM_DEVICE)
                .set(work.tail(), tail)
                .give(tail);
    }

    /** A shared ring's slots are free once all before them have come back too. */
    private void collectInRing(Block body) {
        Val collected = work.state()
                .variable("collected", I64, Field.Writer.POSTER, "How many requests are known to have ended.");
        new ReturnedSlots(work).collect(collected, body, (slot, each) -> {
            Val row = slot.get();
            Val own = work.ring().reach(work.tail(), row);
            Val first = each.let("first", ledger.hasFillers() ? own.minus(work.cell(row, Ledger.FILLERS)) : own);
            Val after = first.plus(ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1));
            each.set(work.tail(), Service.END_EARLY.give(I64, work.earlyEnds(), first, after, work.tail()));
        });
    }

    /** The routine by which the device's side puts its own copy of the queue, empty, where it is to encode. */
    private void addSeek(Batching batching, History history) {
        Routine seek = work.state()
                .add(new Routine("seek", Routine.Role.SEEK, VOID))
                .described("Empties the queue at these indices. Only the simulator's own copy is ever moved.");
        Val index = seek.addParameter("index", I64);
        Block body =
                seek.body().set(work.next(), index).set(work.published(), index).set(work.tail(), index);
        if (pool != null) {
            pool.seek(seek, index);
        }
        for (Ring side : countedSideRings()) {
            body.add(Service.RELEASE.run(work.sideRoom(side), Val.number(0), Val.number(0)))
                    .set(work.next(side), seek.addParameter(side.name() + "_index", I64));
        }
        if (ledger.isTagged()) {
            body.set(work.entries(), Val.number(0))
                    .set(work.freeTag(Val.number(0)), work.rowOf(seek.addParameter("tag", I64)));
        } else if (ledger.countsEntries()) {
            body.set(work.capacity(), work.ring().lastSlot().plus(1));
        }
        Ring.Index place = work.queue().ring().deviceIndex();
        if (place != null && !countedSideRings().isEmpty()) {
            Publishing.setDeviceIndex(work.state(), place, index, body.note("Room in a side ring goes by this."));
        }
        history.seek(seek, index);
        new OwnCounters(work).seek(seek);
        if (work.queue().ring().combining()) {
            work.state()
                    .add(new Routine("staged_slots", Routine.Role.SEEK, Basic.BYTES))
                    .body()
                    .give(work.ring().bytes());
        }
        if (batching.usesAlone()) {
            body.set(work.refused(), FALSE);
        }
    }

    /** Undoes all since the last publish, but for {@code next} itself. */
    void rollBack(Block body) {
        Optional<KeptBuffers> kept = KeptBuffers.of(work);
        if (pool != null) {
            pool.rollBack(body, (row, each) -> {
                each.set(work.cell(row, Ledger.AFTER), Val.number(0));
                kept.ifPresent(buffers -> buffers.forget(row, each));
            });
        } else if (ledger.isTagged()) {
            Val index = body.let("index", work.next());
            body.repeatWhile(index.with(Sign.GREATER, work.published()), each -> {
                each.set(work.entries(), work.entries().minus(Val.number(1)));
                Val row = each.let("row", work.freeTag(work.entries()));
                each.set(work.cell(row, Ledger.AFTER), Val.number(0));
                kept.ifPresent(buffers -> buffers.forget(row, each));
                each.set(index, index.minus(ledger.spansSlots() ? work.cell(row, Ledger.SPAN) : Val.number(1)));
            });
        } else if (ledger.has(Ledger.AFTER)) {
            body.note("No completion may name these requests, nor one after them that ended in an exception.")
                    .count(
                            "index",
                            work.published(),
                            index -> index.with(Sign.LESS_EQUAL, work.next())
                                    .with(
                                            Sign.BOTH,
                                            index.minus(work.tail())
                                                    .with(
                                                            Sign.LESS_EQUAL,
                                                            work.ring().lastSlot())),
                            index -> index.plus(1),
                            (index, each) -> each.set(work.cell(work.rowOf(index), Ledger.AFTER), Val.number(0)));
        }
        if (pool == null && !ledger.isTagged()) {
            kept.ifPresent(
                    buffers -> forEachUnpublished(body, (index, each) -> buffers.forget(work.rowOf(index), each)));
        }
        if (ledger.has(Ledger.ORDINAL)) {
            body.when(
                    work.next().with(Sign.NOT_EQUAL, work.published()),
                    new Op.Assign(work.entries(), work.cell(work.rowOf(work.published()), Ledger.ORDINAL)));
        }
        for (Ring side : countedSideRings()) {
            body.set(
                    work.next(side), Service.RELEASE.give(I64, work.sideRoom(side), work.published(), work.next(side)));
        }
    }

    private void forEachUnpublished(Block body, BiConsumer<Val, Block> inside) {
        body.count(
                "index", work.published(), index -> index.with(Sign.LESS, work.next()), index -> index.plus(1), inside);
    }

    /** The rings beside a pool move in step with it, and need no account of their own. */
    private List<Ring> countedSideRings() {
        return pool == null ? work.queue().sideRings() : List.of();
    }
}
