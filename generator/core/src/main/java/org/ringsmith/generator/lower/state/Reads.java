package org.ringsmith.generator.lower.state;

import java.util.Objects;
import java.util.function.Function;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.Unit;
import org.ringsmith.generator.plan.queue.LoadPlanner;

/** Lowers the reading of a layout's fields. */
public final class Reads {
    private Reads() {}

    /** A field of the layout at {@code start}. Each load is checked by itself. */
    public static Val field(Field field, Memory memory, Val start) {
        return field(field, new LoadPlanner(Long.BYTES), load -> load(load, memory, start, load.byteSize()));
    }

    /** A load from the layout at {@code start}, which shares a check with the others of its window. */
    public static Val load(Unit load, Memory memory, Val start, int window) {
        int windowStart = load.byteOffset() / window * window;
        Val base = start.equals(Val.number(0)) ? Val.number(windowStart) : start.plus(windowStart);
        return new Val.Load(
                new Address(memory, base, window, load.byteOffset() % window, load.byteSize(), load.order()));
    }

    /** The field's value with its encoding applied, given where its loads are. */
    public static Val field(Field field, LoadPlanner planner, Function<Unit, Val> loaded) {
        Val raw = null;
        int done = 0;
        for (Unit load : planner.loads(field)) {
            int wordBits = 8 * load.byteSize();
            int low = load.position(field.memoryBit(done));
            int bits = Math.min(field.bits() - done, wordBits - low);
            Val part =
                    Values.slice(loaded.apply(load).unsigned(wordBits), Range.unsigned(wordBits), low + bits - 1, low);
            raw = raw == null ? part : raw.with(Sign.OR, part.asLong().shiftedLeft(done));
            done += bits;
        }
        return decoded(Objects.requireNonNull(raw), field);
    }

    private static Val decoded(Val raw, Field field) {
        Field.Encoding encoding = field.encoding();
        Val value = raw;
        int unused = Long.SIZE - field.bits();
        if (encoding.signed() && unused > 0) {
            value = raw.lowBits(field.bits()).asLong().shiftedLeft(unused).with(Sign.SHIFT_RIGHT, unused);
        }
        if (encoding.scale() != 1) {
            value = value.asLong().with(Sign.MULTIPLY, encoding.scale());
        }
        return encoding.bias() == 0 ? value : value.asLong().plus(encoding.bias());
    }
}
