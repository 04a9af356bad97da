package org.ringsmith.dsl.diff;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** A queue's inputs by the names that a report gives them. It shares nothing with the prover. */
final class NamedValues extends Valuation {
    /** Gives the value of an input that has this range. */
    interface Source {
        BigInteger get(String name, Range range);
    }

    final Map<String, BigInteger> results = new TreeMap<>();
    final Map<String, BigInteger> fixed = new HashMap<>();
    WorkQueue ended;

    private final Source source;
    private final Eval eval = new Eval(this::input, new Eval.Observer() {
        @Override
        public void refuses(Expr part) {
            throw refusalBy(part);
        }

        @Override
        public void dividedByZero() {
            throw new Refused("zero");
        }
    });

    NamedValues(Queue queue, Source source) {
        super(queue);
        this.source = source;
    }

    BigInteger get(String name, Range range) {
        BigInteger value = fixed.containsKey(name) ? fixed.get(name) : source.get(name, range);
        if (!range.contains(value)) {
            throw new Refused(name + " is outside " + range);
        }
        return value;
    }

    private BigInteger input(Expr expr) {
        return switch (expr) {
            case Expr.Input input ->
                switch (input.source()) {
                    case RESULT -> results.getOrDefault(input.name(), BigInteger.ZERO);
                    case ENDED_CONTEXT -> get(ended.context().name() + "." + input.name(), input.range());
                    case ENDED_OPERAND -> get(ended.name() + ".request." + input.name(), input.range());
                    case CONTEXT -> get(input.name(), input.range());
                    case OPERAND, PARAMETER ->
                        input instanceof Expr.PayloadLength ? derived(input) : get(input.name(), input.range());
                };
            case Expr.Read read -> get(read.field().path(), read.field().range());
            case Expr.Follows follows -> get("follows." + follows.kind(), Range.BIT);
            case Expr.ReadExtension read ->
                get("extension." + read.field().path(), read.field().range());
            case Expr.Load load ->
                get(
                        load.region().name() + "'".repeat(load.serial()) + "."
                                + load.field().path(),
                        load.field().range());
            case Expr.CounterValue counter ->
                source.get(ExprText.of(counter), counter.range())
                        .and(counter.range().max());
            case Expr.FirstEnded first -> get(ExprText.of(first), Range.BIT);
            case Expr.Alone alone -> get("alone", Range.BIT);
            case Expr.Serves serves -> get(ExprText.of(serves), Range.BIT);
            case Expr.Calls calls -> get(ExprText.of(calls), Ranges.COUNTER);
            case Expr.RingValue value -> position(value);
            default -> derived(expr);
        };
    }

    private BigInteger position(Expr.RingValue value) {
        Ring ring = queue().rings().stream()
                .filter(each -> each.name().equals(value.ring()))
                .findFirst()
                .orElse(null);
        String name = ExprText.of(value);
        if (ring == null || value.property() == Expr.Property.INDEX) {
            return get(name, Ranges.COUNTER);
        }
        return switch (value.property()) {
            case NEXT -> fixed.containsKey("in an action") ? get(name, Ranges.COUNTER) : derived(value);
            case TAG -> tag(ring);
            case SLOT, LINK -> ring.isPool() ? get(name, Ranges.COUNTER).mod(positive(ring.depth())) : derived(value);
            default -> derived(value);
        };
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    @Override
    protected int length(Items.Operand list) {
        boolean isInline = get(list.variable() + ".inline", Range.BIT).signum() != 0;
        return list instanceof Items.Integers || isInline == list instanceof Items.Bytes
                ? get(list.path() + ".count", Range.of(0, 1 << 20)).intValue()
                : 0;
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        return get(item.list().path() + "[" + item.index() + "]" + (member.isEmpty() ? "" : "." + member), range);
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return get(ring.name() + ".tag", Ranges.COUNTER).mod(positive(ring.depth()));
    }

    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        return positive(ring.slotSize());
    }
}
