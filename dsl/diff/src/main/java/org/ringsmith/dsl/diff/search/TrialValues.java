package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** The values of one version's expressions on a sample. */
final class TrialValues extends Valuation {
    final QueueInputs inputs;
    final Steering steering;
    /** The members of the result that are assigned so far. */
    final Map<String, BigInteger> results = new HashMap<>();
    /** The inputs read so far, in order, as the example in a message would name them. */
    final List<Map.Entry<Expr, BigInteger>> readings = new ArrayList<>();

    private final Trial trial;
    private final Eval eval;

    TrialValues(Trial trial, boolean isNew) {
        super(isNew ? trial.queue().after : trial.queue().before);
        this.trial = trial;
        inputs = new QueueInputs(trial, isNew, this::value);
        steering = new Steering(trial.search(), this);
        eval = new Eval(this::input, steering);
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    private BigInteger input(Expr expr) {
        QueueInputs.Reading reading = reading(expr);
        if (reading != null) {
            readings.add(Map.entry(expr, reading.value()));
            return reading.value();
        }
        return switch (expr) {
            case Expr.Input input
            when input.source() == Expr.Source.RESULT -> results.getOrDefault(input.name(), BigInteger.ZERO);
            case Expr.PayloadLength length -> {
                BigInteger sum = derived(length);
                readings.add(Map.entry(length, sum));
                yield sum;
            }
            // It belongs to the queue that a completion ends.
            case Expr.RingValue value
            when queue().rings().stream().noneMatch(ring -> ring.name().equals(value.ring())) ->
                inputs.counter("ended " + value.property()).value();
            default -> derived(expr);
        };
    }

    /** Null unless the expression is one input of the sample. */
    QueueInputs.@Nullable Reading reading(Expr expr) {
        return switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.RESULT -> null;
            // That of the request in hand follows from its lists.
            case Expr.PayloadLength length when length.source() == Expr.Source.OPERAND -> null;
            case Expr.Input input -> inputs.input(input);
            case Expr.Read read -> inputs.field(read.field());
            case Expr.Count(Items.Operand list) -> inputs.length(list);
            case Expr.Element element -> reading(itemOf(element), element.member(), element.range());
            case Expr.Item item -> reading(itemOf(item), item.member(), item.range());
            case Expr.Alone alone -> inputs.free("alone?", Range.BIT);
            case Expr.Calls calls ->
                inputs.counter("calls of " + inputs.oldName(trial.queue().actions, calls.action()));
            case Expr.RingValue(String ring, Expr.Property property)
            when property == Expr.Property.INDEX ->
                inputs.counter("index of " + inputs.oldName(trial.queue().rings, ring));
            default -> null;
        };
    }

    private QueueInputs.Reading reading(Item item, String member, Range range) {
        return inputs.item(item.list(), item.index(), member, range);
    }

    @Override
    protected int length(Items.Operand list) {
        return inputs.length(list).value().intValue();
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        return reading(item, member, range).value();
    }

    @Override
    protected Refused missing(Expr.Element element) {
        steering.aim(new Expr.Count(element.items()), BigInteger.valueOf(element.index() + 1L));
        return super.missing(element);
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return inputs.counter("tag?").value().mod(positive(ring.depth()));
    }

    /** The sample chooses. */
    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        if (queue() instanceof CompletionQueue) {
            return positive(ring.slotSize());
        }
        String name = inputs.oldName(trial.queue().rings, ring.name());
        int maxSpan = trial.queue()
                .rings
                .ofOld(name)
                .map(pair -> pair.before().maxSpan())
                .orElse(1);
        BigInteger room = positive(ring.slotSize()).multiply(BigInteger.valueOf(maxSpan));
        return inputs.counter("size of " + name).value().mod(room).add(BigInteger.ONE);
    }
}
