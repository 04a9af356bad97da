package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.CompletionQueue;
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
import org.ringsmith.generator.plan.queue.Geometry;

/**
 * The arithmetic of one ring, as the queue {@code via} reaches it. It masks and shifts where the depth and a slot's size are
 * powers of two, and else divides and multiplies.
 */
public record RingMath(QueueState state, Ring ring, Val via) {
    static Set<Expr> powersOfTwo(Queue queue) {
        return queue.rings().stream()
                .flatMap(ring -> Stream.of(
                        ring.anyDepth() ? null : ring.depth(),
                        ring.anyDepth() ? null : ring.boundary(),
                        ring.hasOddSlots() ? null : ring.slotSize()))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** The memory that the device sees. */
    public Memory region() {
        return state.part("ring " + ring.name(), Memory.class, () -> {
            int window = state.queue() instanceof CompletionQueue queue
                    ? Geometry.window(queue, queue.entry())
                    : Geometry.window(ring);
            return new Memory(
                    ring.name(),
                    ring.combining() ? Memory.Kind.COMBINING : Memory.Kind.RING,
                    byteSize(),
                    Math.min(window, Long.BYTES));
        });
    }

    /** The memory that the host writes entries to and reads them from. For a combining ring it is a copy. */
    public Memory memory() {
        Memory region = region();
        return ring.combining()
                ? state.part(
                        "staging",
                        Memory.class,
                        () -> new Memory(ring.name() + "_staging", Memory.Kind.STAGING, byteSize()))
                : region;
    }

    public Val byteSize() {
        return state.ofContext(Exprs.multiply(ring.count(), Exprs.multiply(ring.depth(), ring.slotSize())));
    }

    private Val fixed(String name, Basic type, Supplier<Val> value) {
        return QueueState.through(via, state.fixed(name + " " + ring.name(), ring.name() + "_" + name, type, value));
    }

    /** One less than the depth. */
    public Val lastSlot() {
        Expr less = Exprs.binary(Operator.SUBTRACT, ring.depth(), Expr.TRUE);
        return fixed(
                ring.anyDepth() ? "last_slot" : "mask",
                I64,
                () -> state.ofContext(Exprs.binary(Operator.MAX, less, Expr.FALSE)));
    }

    public Val slot(Val index) {
        return ring.anyDepth() ? new Val.Binary(Sign.REMAINDER, true, index.asLong(), depth()) : index.and(lastSlot());
    }

    Val depth() {
        return lastSlot().plus(1);
    }

    /** The slot whose number is in the low half of the value. */
    public Val slotIn(Val value) {
        return slot(ring.anyDepth() ? value.unsigned(Integer.SIZE) : value);
    }

    /** The same, in a form that shows a compiler that it is one of these rows. */
    public Val row(Val index, Rows perSlot) {
        return ring.anyDepth()
                ? slot(index).asInt()
                : index.asInt().and(new Val.Size(via, perSlot).minus(Val.number(1)));
    }

    public Val isNoSlot(Val number) {
        return ring.anyDepth()
                ? new Val.Binary(Sign.GREATER, true, number.asLong(), lastSlot())
                : number.and(new Val.Not(lastSlot())).with(Sign.NOT_EQUAL, 0);
    }

    /** The first index from {@code start} on that lies in that slot. */
    public Val reach(Val start, Val slot) {
        return start.plus(distance(start, slot));
    }

    /** The first index from {@code start} on whose low bits are those of {@code count}. */
    public static Val reachCount(Val start, Val count, int bits) {
        return start.plus(count.minus(start).unsigned(bits));
    }

    /** How many slots on from the one the other lies. */
    private Val distance(Val from, Val to) {
        return slot(ring.anyDepth() ? slot(to).plus(depth()).minus(slot(from)) : to.minus(from));
    }

    /** The last index up to {@code end} that lies in that slot. */
    public Val reachBack(Val end, Val slot) {
        return end.minus(distance(slot, end));
    }

    /** Where a slot starts, in bytes. */
    public Val offset(Val slot) {
        return ring.hasOddSlots()
                ? slot.asLong().with(Sign.MULTIPLY, Geometry.leastSlot(ring))
                : Service.SLOT_OFFSET.give(I64, slot, slotSizeLog2());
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
        return ring.wrapsByMask()
                ? Service.WRAP.give(I64, offset, lastOffset())
                : new Val.Binary(
                        Sign.REMAINDER, true, offset.asLong(), lastOffset().plus(1));
    }

    /** One less than its size in bytes, or 0 if it is left out. */
    Val lastOffset() {
        return fixed("wrap", I64, () -> {
            Val last = new Val.Size(memory()).minus(Val.number(1));
            return ring.equals(state.queue().ring()) ? last : last.with(Sign.MAX, 0);
        });
    }

    public Val lap(Val index) {
        return ring.anyDepth()
                ? new Val.Binary(Sign.DIVIDE, true, index.asLong(), depth())
                : index.asLong().shiftedRight(lapShift());
    }

    private Val lapShift() {
        return ring.equals(state.queue().ring())
                ? QueueState.through(via, state.fixed("lap_shift", "lap_shift", I32, () -> log2(ring.depth())))
                : fixed("lap_shift", I32, () -> log2(Exprs.binary(Operator.MAX, ring.depth(), Expr.TRUE)));
    }

    public Val phase(Expr.Phase phase, Val index) {
        // A ring has at most 2^30 slots, so the low half of the index holds its lap's bit.
        Val low = (ring.anyDepth() ? lap(index) : index).asInt();
        Val turned = phase.firstLap() ? new Val.Not(low) : low;
        return (ring.anyDepth() ? turned : turned.shiftedRight(lapShift())).unsigned(1);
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
