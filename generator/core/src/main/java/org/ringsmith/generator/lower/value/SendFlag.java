package org.ringsmith.generator.lower.value;

import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Verbs;

/** One of the bools of a verbs send, as a bit of the parameter that holds them all. */
public record SendFlag(int bit) {
    public static final Expr.Input ALL = new Expr.Named(Expr.Source.OPERAND, "#flags", Range.U32);

    /** Turns a read of such an operand into a read of its bit. */
    public static Expr unpack(Expr expr) {
        int bit = expr instanceof Expr.Input input && input.source() == Expr.Source.OPERAND
                ? Verbs.SEND_FLAGS.indexOf(input.name())
                : -1;
        return bit < 0 ? expr : Exprs.slice(ALL, bit, bit);
    }

    public static @Nullable SendFlag of(Expr expr) {
        return expr instanceof Expr.Slice slice && slice.operand().equals(ALL) ? new SendFlag(slice.low()) : null;
    }

    /** Zero, or the flag's own bit. */
    public Val masked(Values values) {
        return values.number(ALL).asInt().and(new Val.Symbol(Val.Symbol.Group.SEND_FLAG, Verbs.SEND_FLAGS.get(bit)));
    }

    /** Zero, or that bit of a word. */
    public Val at(int place, boolean wide, Values values) {
        Val own = wide ? masked(values).asLong() : masked(values);
        return place >= bit ? own.shiftedLeft(place - bit) : own.shiftedRight(bit - place);
    }
}
