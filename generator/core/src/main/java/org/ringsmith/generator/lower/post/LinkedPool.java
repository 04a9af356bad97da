package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I64;

import java.util.List;
import java.util.function.BiConsumer;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.ReturnedSlots;
import org.ringsmith.generator.lower.state.WorkState;

/**
 * A pool whose requests take the slots in the order in which {@link ReturnedSlots} has them: the request with an index takes
 * the slot at that position. The stamps alone tell whether there is room, so there is no tail to move.
 */
final class LinkedPool implements Pool {
    private final WorkState work;
    private final ReturnedSlots returned;

    LinkedPool(WorkState work) {
        this.work = work;
        this.returned = new ReturnedSlots(work);
    }

    @Override
    public void declare() {
        work.state()
                .struct()
                .creation()
                .countTo(
                        work.ring().lastSlot().asInt().plus(1),
                        (slot, each) -> each.set(returned.entry(slot), ReturnedSlots.stamped(slot, slot)));
    }

    @Override
    public Val needsRoom(Val after) {
        return new Val.Not(hasRoom(after));
    }

    private Val hasRoom(Val after) {
        Val hasLink = ReturnedSlots.isAt(returned.entry(after), after);
        if (work.ledger().isLimitedBySlotsAlone()) {
            return hasLink;
        }
        // So many requests must have ended, and those that have not are fewer than the capacity.
        return hasLink.with(
                Sign.BOTH, returned.hasCome(after.minus(work.capacity()).minus(Val.number(1))));
    }

    @Override
    public Val makeRoom(Block body) {
        Val fits = body.let("fits", hasRoom(body.let("after", work.next().plus(1))));
        body.add(Op.Fence.FROM_THREAD);
        return fits;
    }

    @Override
    public Choice choose(Val index, Block body) {
        return new Choice(body.let("slot", slot(index)), body.let("link", slot(index.plus(1))), List.of());
    }

    /** The slot that the request with that index takes. */
    private Val slot(Val index) {
        return work.ring().slot(returned.entry(index));
    }

    @Override
    public void rollBack(Block body, BiConsumer<Val, Block> each) {
        body.count(
                "index",
                work.published(),
                index -> index.with(Sign.LESS, work.next()),
                index -> index.plus(1),
                (index, round) -> each.accept(round.let("slot", slot(index).asInt()), round));
    }

    @Override
    public void seek(Routine seek, Val index) {
        Val slot = seek.addParameter("slot", I64);
        Val link = seek.addParameter("link", I64);
        Block body = seek.body();
        if (!work.ledger().isLimitedBySlotsAlone()) {
            body.set(work.capacity(), work.ring().lastSlot());
        }
        body.set(returned.entry(index), slot)
                .set(returned.entry(index.plus(1)), ReturnedSlots.stamped(index.plus(1), link));
    }
}
