package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Refusals;

/** Lowers a context: its defaults, its rules, and those of the rings that depend on it. */
public final class Contexts {
    private final Values values;
    private final List<Settings.Rule> rules = new ArrayList<>();

    private Contexts(Context context) {
        this.values = values(context);
    }

    /** For expressions that read only the context, while a queue is created. */
    public static Values values(Context context) {
        Map<String, Val> numbers = new HashMap<>();
        context.values().forEach(value -> numbers.put(value.name(), Carriers.read(setting(value), value.type())));
        return new Values((expr, values) -> expr instanceof Expr.Input input ? numbers.get(input.name()) : null);
    }

    private static Val.Setting setting(Context.Value value) {
        return new Val.Setting(value.name(), Carriers.type(value.type()));
    }

    public static Settings lower(Context context, Queues queues) {
        Contexts lowering = new Contexts(context);
        context.rules()
                .forEach(rule -> lowering.require(
                        Exprs.and(Refusals.of(rule.condition()), rule.condition()),
                        rule.text().replaceAll("\\s+", " ")));
        Stream.concat(queues.workQueues().stream(), queues.completionQueues().stream())
                .filter(queue -> queue.context().name().equals(context.name()))
                .forEach(lowering::checkRings);
        return new Settings(
                context.name(),
                context.origin(),
                context.values().stream().map(lowering::value).toList(),
                lowering.rules);
    }

    private Settings.Value value(Context.Value value) {
        Val.Setting setting = setting(value);
        Range range = value.type().range();
        Expr fallback = value.fallback();
        // Its 64 bits alone would not show that it has the wrong sign.
        boolean unsure =
                fallback != null && !values.ranges().of(fallback).union(range).isWord();
        return new Settings.Value(
                setting,
                Carriers.read(setting, value.type()),
                range,
                Carriers.outOfRange(setting, value.type()).isPresent(),
                fallback == null ? null : values.simplest(fallback),
                fallback != null && unsure ? values.bool(values.simplify(Exprs.within(fallback, range))) : TRUE,
                value.since(),
                Carriers.describe(value.name(), value.type(), value.origin()));
    }

    private void require(Expr condition, String text) {
        Expr holds = values.simplify(condition);
        if (!Exprs.is(holds, 1)) {
            rules.add(new Settings.Rule(values.bool(holds), text));
        }
    }

    private void checkRings(Queue queue) {
        for (Ring ring : queue.rings()) {
            // A side ring may be left out.
            Expr depth = ring.equals(queue.ring()) ? ring.depth() : Exprs.binary(Operator.MAX, ring.depth(), Expr.TRUE);
            requirePowerOfTwo(depth, "the depth of %s (%s)".formatted(ring.name(), ExprText.of(ring.depth())));
            requirePowerOfTwo(
                    ring.slotSize(), "the slot size of %s (%s)".formatted(ring.name(), ExprText.of(ring.slotSize())));
        }
        if (queue instanceof CompletionQueue completions) {
            Expr fits = Exprs.binary(
                    Operator.GREATER_EQUAL,
                    queue.ring().slotSize(),
                    Exprs.literal(completions.entry().byteSize()));
            require(fits, ExprText.of(values.simplify(fits)));
        }
    }

    private void requirePowerOfTwo(Expr value, String text) {
        Expr simplified = values.simplify(value);
        if (!(simplified instanceof Literal literal && literal.value().bitCount() == 1)) {
            rules.add(new Settings.Rule(values.number(simplified), text));
        }
    }
}
