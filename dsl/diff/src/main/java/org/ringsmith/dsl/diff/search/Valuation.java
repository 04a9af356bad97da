package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;

/** The values of one version's expressions on a sample. All inputs are known, and a refusal is thrown. */
final class Valuation {
    /** An item of a list among the operands. */
    record Item(Items.Operand list, int index) {}

    final QueueInputs inputs;
    final Steering steering;
    /** The members of the result that are assigned so far. */
    final Map<String, BigInteger> results = new HashMap<>();
    /** Bytes that the entry takes, by ring. Empty in {@code publish}, where the sample chooses. */
    final Map<String, Long> sizes = new HashMap<>();
    /** The inputs read so far, in order, as the example in a message would name them. */
    final List<Map.Entry<Expr, BigInteger>> readings = new ArrayList<>();

    private final Map<String, Item> bound = new HashMap<>();
    private final Trial trial;
    private final Queue queue;
    private final Eval eval;

    Valuation(Trial trial, boolean isNew) {
        this.trial = trial;
        queue = isNew ? trial.queue().after : trial.queue().before;
        inputs = new QueueInputs(trial, isNew, this::value);
        steering = new Steering(trial.search(), this);
        eval = new Eval(this::input, steering);
    }

    boolean holds(Expr condition) {
        return Objects.requireNonNull(eval.holds(condition));
    }

    BigInteger value(Expr expr) {
        return Objects.requireNonNull(eval.value(expr));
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
            case Expr.PayloadLength length -> payloadLength(length);
            case Expr.Count count -> BigInteger.valueOf(items(count.items()).size());
            case Expr.RingValue ring -> ringValue(ring);
            case Expr.Phase phase ->
                Eval.bit(index(queue.ring())
                                .divide(positive(queue.ring().depth()))
                                .testBit(0)
                        != phase.firstLap());
            default -> throw new IllegalArgumentException(expr + " is no input");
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
            case Expr.Element element -> element(element);
            case Expr.Item item -> {
                Item at = Objects.requireNonNull(bound.get(item.variable()));
                yield inputs.item(at.list(), at.index(), item.member(), item.range());
            }
            case Expr.Alone alone -> inputs.free("alone?", Range.BIT);
            case Expr.Calls calls ->
                inputs.counter("calls of " + inputs.oldName(trial.queue().actions, calls.action()));
            case Expr.RingValue(String ring, Expr.Property property)
            when property == Expr.Property.INDEX ->
                inputs.counter("index of " + inputs.oldName(trial.queue().rings, ring));
            default -> null;
        };
    }

    private BigInteger payloadLength(Expr.PayloadLength length) {
        BigInteger sum = inputs.length(new Items.Bytes(length.variable())).value();
        for (Item sge : items(new Items.Sges(length.variable()))) {
            sum = sum.add(
                    inputs.item(sge.list(), sge.index(), "length", Range.U32).value());
        }
        readings.add(Map.entry(length, sum));
        return sum;
    }

    private QueueInputs.Reading element(Expr.Element element) {
        List<Item> items = items(element.items());
        if (element.index() >= items.size()) {
            steering.aim(new Expr.Count(element.items()), BigInteger.valueOf(element.index() + 1L));
            throw Refusal.because("there is no " + ExprText.of(element));
        }
        Item item = items.get(element.index());
        return inputs.item(item.list(), item.index(), element.member(), element.range());
    }

    List<Item> items(Items items) {
        return switch (items) {
            case Items.Operand list ->
                IntStream.range(0, inputs.length(list).value().intValue())
                        .mapToObj(index -> new Item(list, index))
                        .toList();
            case Items.Where where -> {
                List<Item> passed = new ArrayList<>();
                forEach(where.variable(), items(where.source()), item -> {
                    if (holds(where.condition())) {
                        passed.add(item);
                    }
                });
                yield passed;
            }
            case Items.Take take ->
                items(take.source()).stream().limit(take.count()).toList();
            case Items.Skip skip ->
                items(skip.source()).stream().skip(skip.count()).toList();
        };
    }

    void forEach(String variable, List<Item> items, Consumer<Item> body) {
        Item outer = bound.get(variable);
        for (Item item : items) {
            bound.put(variable, item);
            body.accept(item);
        }
        if (outer != null) {
            bound.put(variable, outer);
        }
    }

    private BigInteger ringValue(Expr.RingValue value) {
        Ring ring = QueueMatch.ringsOf(queue).stream()
                .filter(candidate -> candidate.name().equals(value.ring()))
                .findFirst()
                .orElse(null);
        if (ring == null) {
            // It belongs to the queue that a completion ends.
            return inputs.counter("ended " + value.property()).value();
        }
        return switch (value.property()) {
            case INDEX -> index(ring);
            case NEXT -> index(ring).add(span(ring));
            case SLOT -> index(ring).mod(positive(ring.depth()));
            case TAG -> inputs.counter("tag?").value().mod(positive(ring.depth()));
            case SPAN -> span(ring);
            case SIZE -> size(ring);
        };
    }

    private BigInteger index(Ring ring) {
        return value(new Expr.RingValue(ring.name(), Expr.Property.INDEX));
    }

    private BigInteger size(Ring ring) {
        Long known = sizes.get(ring.name());
        if (known != null) {
            return BigInteger.valueOf(known);
        }
        if (queue instanceof CompletionQueue) {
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

    BigInteger span(Ring ring) {
        BigInteger slots = Eval.apply(Expr.Operator.UNITS, size(ring), positive(ring.slotSize()));
        return ring.name().equals(queue.ring().name()) ? slots.max(BigInteger.ONE) : slots;
    }

    private BigInteger positive(Expr expr) {
        return value(expr).max(BigInteger.ONE);
    }
}
