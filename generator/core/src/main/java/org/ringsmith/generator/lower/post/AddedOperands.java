package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;

import java.util.List;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.plan.queue.Verbs;

/** The operands that a device adds to the verbs requests. No signature has room for them, so the queue holds them. */
final class AddedOperands {
    private AddedOperands() {}

    static Val value(QueueState state, Variable operand) {
        return state.field(
                "added " + operand.name(),
                () -> new Field("operand_" + operand.name(), I64, Field.Writer.POSTER, fallback(operand), ""));
    }

    private static Val fallback(Variable operand) {
        return Val.number(operand.fallback().longValue());
    }

    /** Adds a routine that sets each, and one that gives all their defaults again. */
    static void addRoutines(QueueState state) {
        List<Variable> added = Verbs.added((WorkQueue) state.queue());
        if (added.isEmpty()) {
            return;
        }
        Block reset = state.add(new Routine("reset_operands", Routine.Role.NOTE, VOID).standard())
                .body();
        for (Variable operand : added) {
            reset.set(value(state, operand), fallback(operand));
            Routine set = state.add(new Routine(operand.name(), Routine.Role.SET_OPERAND, VOID));
            Val argument = set.addParameter("value", I64);
            Op refusal = new Op.Fail(
                    Op.Fail.Kind.BAD_ARGUMENT, "the operand " + operand.name() + " cannot be ", List.of(argument));
            Carriers.outOfRange(argument, operand.type())
                    .ifPresent(bad -> set.body().when(bad, refusal));
            if (operand.type() instanceof ValueType.Named(Enumeration type)
                    && type.style() != Enumeration.Style.FLAGS) {
                type.members().stream()
                        .map(member -> argument.with(Sign.NOT_EQUAL, Val.number(member.value(), member.name())))
                        .reduce((all, one) -> all.with(Sign.BOTH, one))
                        .ifPresent(unknown -> set.body().when(unknown, refusal));
            }
            set.body().set(value(state, operand), argument);
        }
    }
}
