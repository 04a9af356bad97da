package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Values;

/**
 * The arithmetic of one ring, as the queue {@code via} reaches it. Nothing else knows that a depth and a slot's size are
 * powers of two.
 */
public record RingMath(QueueState state, Ring ring, Val via) {
    static Set<Expr> powersOfTwo(Queue queue) {
        return queue.rings().stream()
                .flatMap(ring -> Stream.of(ring.depth(), ring.slotSize()))
                .collect(Collectors.toSet());
    }

    public Memory memory() {
        Expr size = Exprs.multiply(ring.depth(), ring.slotSize());
        return state.part(
                "ring " + ring.name(),
                Memory.class,
                () -> new Memory(ring.name(), Memory.Kind.RING, state.ofContext(size)));
    }

    private Val fixed(String name, Basic type, Supplier<Val> value) {
        return QueueState.through(via, state.fixed(name + " " + ring.name(), ring.name() + "_" + name, type, value));
    }

    /** One less than the depth. */
    public Val lastSlot() {
        Expr less = Exprs.binary(Operator.SUBTRACT, ring.depth(), Expr.TRUE);
        return fixed("mask", I64, () -> state.ofContext(Exprs.binary(Operator.MAX, less, Expr.FALSE)));
    }

    public Val slot(Val index) {
        return index.and(lastSlot());
    }

    /** The same, in a form that shows a compiler that it is one of these rows. */
    public Val row(Val index, Rows perSlot) {
        return index.asInt().and(new Val.Size(via, perSlot).minus(Val.number(1)));
    }

    public Val isNoSlot(Val number) {
        return number.and(new Val.Not(lastSlot())).with(Sign.NOT_EQUAL, 0);
    }

    /** The first index from {@code start} on that lies in that slot. */
    public Val reach(Val start, Val slot) {
        return start.plus(slot(slot.minus(start)));
    }

    /** The last index up to {@code end} that lies in that slot. */
    public Val reachBack(Val end, Val slot) {
        return end.minus(slot(end.minus(slot)));
    }

    /** Where a slot starts, in bytes. */
    public Val offset(Val slot) {
        return Service.SLOT_OFFSET.give(I64, slot, slotSizeLog2());
    }

    /** Where a completion's layout starts, given where its slot does. */
    public Val entry(Val slotStart) {
        return ring.entryOffset() instanceof Literal offset
                ? slotStart.plus(offset.value().longValue())
                : slotStart.plus(fixed("entry_offset", I64, () -> state.ofContext(ring.entryOffset())));
    }

    /** All its memory, to copy from. */
    public Val bytes() {
        if (!via.equals(Val.Var.SELF)) {
            memory().share();
        }
        return new Val.Bytes(via, memory());
    }

    Val slotSizeLog2() {
        return ring.slotSize() instanceof Literal size
                ? Val.number(size.value().getLowestSetBit())
                : fixed("shift", I32, () -> log2(ring.slotSize()));
    }

    /** An offset that may lie past the ring's end, brought back to its start. */
    public Val wrapped(Val offset) {
        return Service.WRAP.give(I64, offset, lastOffset());
    }

    /** One less than its size in bytes, or 0 if it is left out. */
    Val lastOffset() {
        return fixed("wrap", I64, () -> {
            Val last = new Val.Size(memory()).minus(Val.number(1));
            return ring.equals(state.queue().ring()) ? last : last.with(Sign.MAX, 0);
        });
    }

    public Val phase(Expr.Phase phase, Val index) {
        Val lap = state.fixed("lap_shift", "lap_shift", I32, () -> log2(ring.depth()));
        // A ring has at most 2^30 slots, so the low half of the index holds its lap's bit.
        Val low = index.asInt();
        return (phase.firstLap() ? new Val.Not(low) : low).shiftedRight(lap).unsigned(1);
    }

    private Val log2(Expr powerOfTwo) {
        return Service.LOG2.give(I32, state.ofContext(powerOfTwo));
    }

    /** What the ring says of an entry that starts at {@code index}, ends at {@code next} and has that size. */
    public Values.Leaves position(Val index, Val next, Supplier<Val> size) {
        return (expr, values) -> switch (expr) {
            case Expr.Phase phase -> phase(phase, index);
            case Expr.RingValue value ->
                switch (value.property()) {
                    case INDEX -> index;
                    case NEXT -> next;
                    case SLOT, TAG -> slot(index);
                    case SPAN -> ring.maxSpan() == 1 ? Val.number(1) : next.minus(index);
                    case LINK -> slot(next);
                    case SIZE -> size.get();
                };
            default -> null;
        };
    }
}
