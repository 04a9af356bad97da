package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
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

/**
 * Which slot of a pool a request takes. A linked pool follows the order in which {@link ReturnedSlots} has them. The other
 * sort moves them from there to a set of bits, which only the thread that posts ever touches.
 */
final class Pool {
    private static final int LOG2_OF_WORD = 6;

    private final WorkState work;
    private final ReturnedSlots returned;
    private final boolean linked;

    /** A slot that is free, and the statements that take it. */
    record Choice(Val slot, List<Op> taking) {}

    Pool(WorkState work) {
        this.work = work;
        this.returned = new ReturnedSlots(work);
        this.linked = work.queue().ring().order() == Ring.Order.LONGEST_FREE;
    }

    private Rows words() {
        Expr count = Exprs.binary(Expr.Operator.UNITS, work.queue().ring().depth(), Exprs.literal(Long.SIZE));
        return work.state().rows("used_slots", I64, count, List.of("bits"));
    }

    private Val used(Val word) {
        return new Val.Cell(SELF, words(), word, "bits");
    }

    private Val lowest() {
        return work.state()
                .variable("lowest_word", I32, Field.Writer.POSTER, "No earlier word of `used_slots` has a free slot.");
    }

    private Val isWordFull() {
        return used(lowest()).with(Sign.EQUAL, -1);
    }

    private static Val bit(Val slot) {
        return Val.number(1).asLong().with(Sign.SHIFT_LEFT, slot.and(Val.number(Long.SIZE - 1)));
    }

    void declare() {
        if (linked) {
            work.state()
                    .struct()
                    .creation()
                    .countTo(
                            work.ring().lastSlot().asInt().plus(1),
                            (slot, each) -> each.set(returned.entry(slot), slot));
        }
    }

    /** Whether {@code make_room} must run first, given whether the count of requests says so. */
    Val needsRoom(Val looksFull) {
        return linked
                ? looksFull
                : looksFull
                        .with(Sign.EITHER, ReturnedSlots.isFor(returned.entry(work.tail()), work.tail()))
                        .with(Sign.EITHER, isWordFull());
    }

    /** Frees the slots that have come back. */
    void collect(Block body) {
        returned.collect(work.tail(), body, (slot, each) -> {
            if (!linked) {
                free(slot.get(), each);
            }
        });
    }

    private void free(Val slot, Block body) {
        Val word = body.let("word", slot.shiftedRight(LOG2_OF_WORD));
        body.set(used(word), used(word).and(new Val.Not(bit(slot)))).set(lowest(), lowest().with(Sign.MIN, word));
    }

    /** Looks for a free slot, and returns whether there is one, given whether the count of requests leaves room. */
    Val findRoom(Val fits, Block body) {
        if (linked) {
            return fits;
        }
        Val counted = body.let("fits", fits);
        body.repeatWhile(
                isWordFull().with(Sign.BOTH, lowest().plus(1).with(Sign.LESS, new Val.Size(words()))),
                each -> each.set(lowest(), lowest().plus(1)));
        return counted.with(Sign.BOTH, new Val.Not(isWordFull()));
    }

    /** For the request with that index, once there is room. */
    Choice choose(Val index, Block body) {
        Block taking = new Block();
        Val slot;
        if (linked) {
            slot = body.let("slot", inOrder(index));
        } else {
            Val word = body.let("word", lowest());
            Val bits = body.let("bits", used(word));
            Val bit = body.let("bit", new Val.Not(bits).and(bits.plus(1)));
            slot = body.let(
                    "slot", work.ring().slot(word.shiftedLeft(LOG2_OF_WORD).plus(Service.LOG2.give(I32, bit))));
            taking.set(used(word), bits.with(Sign.OR, bit)).set(taken(index), slot.asInt());
        }

        return new Choice(slot, taking.ops());
    }

    /** In a linked pool, the slot that the request with that index takes. */
    Val inOrder(Val index) {
        return work.ring().slot(returned.entry(index));
    }

    private Val taken(Val index) {
        return work.cellAt(work.state().perSlot("taken_slots", I32, List.of("slot")), index);
    }

    /** Frees the slot of a request that has not been published, and returns it. */
    Val putBack(Val index, Block body) {
        Val slot = body.let("slot", linked ? inOrder(index).asInt() : taken(index));
        if (!linked) {
            free(slot, body);
        }
        return slot;
    }

    /** Lets the device's side say which slot the request with that index takes, and which it links to. */
    void seek(Routine seek, Val index) {
        Val slot = seek.addParameter("slot", I64);
        Block body = seek.body();
        if (linked) {
            body.set(returned.entry(index), slot).set(returned.entry(index.plus(1)), seek.addParameter("link", I64));
        } else {
            body.set(returned.entry(index), index.shiftedLeft(Integer.SIZE))
                    .set(lowest(), slot.asInt().shiftedRight(LOG2_OF_WORD))
                    .set(used(lowest()), bit(slot.asInt()).minus(Val.number(1)));
        }
    }
}
