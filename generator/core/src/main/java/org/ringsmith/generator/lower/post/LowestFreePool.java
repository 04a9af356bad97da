package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.ReturnedSlots;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.plan.queue.Ledger;

/**
 * A pool whose requests take the free slot with the lowest number. It moves the slots that come back to a set of bits, which only
 * the thread that posts ever touches. The first word with a free slot stands in a field, so most requests need no other.
 */
final class LowestFreePool implements Pool {
    private static final int LOG2_OF_WORD = 6;

    private final WorkState work;
    private final ReturnedSlots returned;

    LowestFreePool(WorkState work) {
        this.work = work;
        this.returned = new ReturnedSlots(work);
    }

    private Rows words() {
        Expr count = Exprs.binary(Expr.Operator.UNITS, work.queue().ring().depth(), Exprs.literal(Long.SIZE));
        return work.state().rows("used_slots", I64, count, List.of("bits"));
    }

    private Val used(Val word) {
        return new Val.Cell(SELF, words(), word, "bits");
    }

    private Val current() {
        return work.state()
                .variable("lowest_word", I32, Field.Writer.POSTER, "No earlier word of `used_slots` has a free slot.");
    }

    private Val free() {
        return work.state()
                .variable(
                        "free_bits",
                        I64,
                        Field.Writer.POSTER,
                        "The free slots of that word, for which `used_slots` is out of date.");
    }

    private static Val bit(Val slot) {
        return Val.number(1).asLong().with(Sign.SHIFT_LEFT, slot.and(Val.number(Long.SIZE - 1)));
    }

    @Override
    public void declare() {
        Val absent = Val.number(Long.SIZE - 1)
                .minus(work.ring().lastSlot())
                .with(Sign.MAX, 0)
                .asInt();
        work.state().struct().creation().set(free(), Val.number(-1).asLong().shiftedRight(absent));
    }

    @Override
    public Val needsRoom(Val after) {
        Val isStale = free().with(Sign.EQUAL, 0).with(Sign.EITHER, returned.hasCome(work.tail()));
        return work.ledger().isLimitedBySlotsAlone()
                ? isStale
                : isStale.with(Sign.EITHER, after.minus(work.tail()).with(Sign.GREATER, work.capacity()));
    }

    @Override
    public Val makeRoom(Block body) {
        change(body, lowest -> returned.collect(work.tail(), body, (slot, each) -> release(slot.get(), lowest, each)));
        return free().with(Sign.NOT_EQUAL, 0)
                .with(Sign.BOTH, work.next().minus(work.tail()).with(Sign.LESS, work.capacity()));
    }

    /** Has {@code changes} work on the whole set, and then finds its first word with a free slot, or else its last. */
    private void change(Block body, Consumer<Val> changes) {
        Val lowest = body.let("lowest", current());
        body.set(used(lowest), new Val.Not(free()));
        changes.accept(lowest);
        body.repeatWhile(
                used(lowest)
                        .with(Sign.EQUAL, -1)
                        .with(Sign.BOTH, lowest.plus(1).with(Sign.LESS, new Val.Size(words()))),
                each -> each.set(lowest, lowest.plus(1)));
        body.set(current(), lowest).set(free(), new Val.Not(used(lowest)));
    }

    private void release(Val slot, Val lowest, Block body) {
        Val word = body.let("word", slot.shiftedRight(LOG2_OF_WORD));
        body.set(used(word), used(word).and(new Val.Not(bit(slot)))).set(lowest, lowest.with(Sign.MIN, word));
    }

    @Override
    public Choice choose(Val index, Block body) {
        Val bits = body.let("bits", free());
        Val lowestBit = bits.and(Val.number(0).minus(bits));
        Val slot = body.let(
                "slot", work.ring().slot(current().shiftedLeft(LOG2_OF_WORD).plus(Service.LOG2.give(I32, lowestBit))));
        return new Choice(slot, null, List.of(new Op.Assign(free(), bits.and(bits.minus(Val.number(1))))));
    }

    /** It searches all slots, which spares each request a note of its own. */
    @Override
    public void rollBack(Block body, BiConsumer<Val, Block> each) {
        body.when(
                work.next().with(Sign.NOT_EQUAL, work.published()),
                any -> change(
                        any,
                        lowest -> any.countTo(
                                work.ring().lastSlot().asInt().plus(1),
                                (slot, round) -> round.when(
                                        work.cell(slot, Ledger.AFTER).with(Sign.GREATER, work.published()), taken -> {
                                            release(slot, lowest, taken);
                                            each.accept(slot, taken);
                                        }))));
    }

    @Override
    public void seek(Routine seek, Val index) {
        Val slot = seek.addParameter("slot", I64).asInt();
        seek.body()
                .set(returned.entry(index), ReturnedSlots.stamped(index, Val.number(0)))
                .set(current(), slot.shiftedRight(LOG2_OF_WORD))
                .set(free(), bit(slot));
    }
}
