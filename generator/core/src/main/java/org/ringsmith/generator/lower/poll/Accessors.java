package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;

import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Verbs;

/** The routines that decode the current completion on demand. */
final class Accessors {
    private final QueueState state;
    private final Result result;
    private final CompletionPlan plan;
    private final Flushing flushing;
    private final Delivering delivering;
    private final EntryWords current;
    private final Values.Leaves ended;
    private final @Nullable UsualPolling usual;

    Accessors(
            QueueState state,
            CompletionPlan plan,
            Flushing flushing,
            Delivering delivering,
            EntryWords current,
            Values.Leaves ended,
            @Nullable UsualPolling usual) {
        this.state = state;
        this.result = ((CompletionQueue) state.queue()).result();
        this.plan = plan;
        this.flushing = flushing;
        this.delivering = delivering;
        this.current = current;
        this.ended = ended;
        this.usual = usual;
    }

    void add() {
        result.members().stream()
                .filter(member -> !result.builtIn() || !Verbs.WC_FLAGS.contains(member.name()))
                .forEach(this::add);
        if (result.builtIn()) {
            addFlags();
        }
    }

    private Expr value(String member) {
        return Objects.requireNonNull(plan.results().get(member));
    }

    private Routine accessor(String name, Type type) {
        boolean added = result.added().stream().anyMatch(member -> member.name().equals(name));
        Routine routine = state.add(new Routine(name, Routine.Role.ACCESSOR, type));
        return result.builtIn() && !added ? routine.standard() : routine;
    }

    private void add(Variable member) {
        Routine routine = accessor(member.name(), Carriers.type(member.type()))
                .described(
                        "Decodes a part of the current completion; it is zero where the description does not assign it.",
                        Carriers.describe(member));
        Expr value = value(member.name());
        if (usual != null) {
            usual.shorten(
                    routine,
                    value,
                    ended,
                    (flushing.isNeeded() && !Exprs.is(value, 0)) || delivering.answers(member.name()));
        }
        if (routine.result() instanceof Type.Named named) {
            // A caller that wants the code gets it without a trip through the enum.
            Routine code = state.add(new Routine(member.name() + "_code", Routine.Role.CODE, named.code()));
            routine.body().give(code.call().as(named));
            routine = code;
        }
        Block body = routine.body();
        flushing.answer(member.name(), Exprs.is(value, 0), body);
        delivering.answer(member.name(), body);
        Values values = current.values(Stream.of(value), body, ended);
        give(
                routine.result() == BOOL
                        ? values.bool(value)
                        : values.number(value).as(routine.result()),
                body);
    }

    /** A choice among choices reads better as statements. */
    private static void give(Val value, Block body) {
        if (value instanceof Val.Select(Val condition, Val then, Val otherwise)
                && (!Trees.arms(then).isEmpty() || !Trees.arms(otherwise).isEmpty())) {
            body.when(condition, first -> give(then, first));
            give(otherwise, body);
        } else {
            body.give(value);
        }
    }

    private void addFlags() {
        Routine routine = accessor("flags", I32);
        flushing.answer("flags", false, routine.body());
        giveFlags(expr -> expr, routine.body());
        if (usual != null) {
            usual.shorten(routine, this::giveFlags);
        }
    }

    private void giveFlags(UnaryOperator<Expr> simplify, Block body) {
        Values values = current.values(Verbs.WC_FLAGS.stream().map(this::value).map(simplify), body, ended);
        Val flags = body.let("flags", Val.number(0));
        for (String flag : Verbs.WC_FLAGS) {
            Expr isSet = simplify.apply(value(flag));
            if (!Exprs.is(isSet, 0)) {
                Val bit = new Val.Symbol(Val.Symbol.Group.WC_FLAG, flag);
                body.when(values.bool(isSet), new Op.Assign(flags, flags.with(Sign.OR, bit)));
            }
        }
        body.give(flags);
    }
}
