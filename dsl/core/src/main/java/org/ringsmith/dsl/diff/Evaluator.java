package org.ringsmith.dsl.diff;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;

/** Evaluates one version's expressions on a sample, and tells the search which way its branches went. */
final class Evaluator {
    /** An item of a list among the operands. */
    record Item(Items.Operand list, int index) {}

    /** What a map gave. */
    record Answer(Mapping map, Optional<Mapping.Value> result) {}

    final QueueInputs inputs;
    final List<Answer> lookups = new ArrayList<>();
    /** The members of the result that are assigned so far. */
    final Map<String, BigInteger> results = new HashMap<>();
    /** Bytes that the entry takes, by ring. Empty in {@code publish}, where the sample chooses. */
    final Map<String, Long> sizes = new HashMap<>();
    /** The inputs read so far, in order, as the example in a message would name them. */
    final List<Map.Entry<Expr, BigInteger>> readings = new ArrayList<>();

    private final Map<String, Item> bound = new HashMap<>();
    private final Trial trial;

    private final Queue queue;
    private boolean aiming;

    Evaluator(Trial trial, boolean isNew) {
        this.trial = trial;

        queue = isNew ? trial.queue().after : trial.queue().before;
        inputs = new QueueInputs(trial, isNew, this::value);
    }

    boolean holds(Expr condition) {
        boolean holds = value(condition).signum() != 0;
        trial.search().took(condition, holds ? 1 : 0);
        aim(condition, holds ? BigInteger.ZERO : BigInteger.ONE);
        return holds;
    }

    BigInteger value(Expr expr) {
        QueueInputs.Reading reading = reading(expr);
        if (reading != null) {
            readings.add(Map.entry(expr, reading.value()));
            return reading.value();
        }
        return switch (expr) {
            case Expr.Literal literal -> literal.value();
            case Expr.Input input
            when input.source() == Expr.Source.RESULT -> results.getOrDefault(input.name(), BigInteger.ZERO);
            case Expr.PayloadLength length -> payloadLength(length);
            case Expr.Count count -> BigInteger.valueOf(items(count.items()).size());
            case Expr.RingValue ring -> ringValue(ring);
            case Expr.Phase phase ->
                bit(index(queue.ring()).divide(positive(queue.ring().depth())).testBit(0) != phase.firstLap());
            case Expr.Not not -> bit(!holds(not.operand()));
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> oneOf(oneOf);
            case Expr.Conditional choice -> value(holds(choice.condition()) ? choice.then() : choice.otherwise());
            case Expr.Slice slice ->
                value(slice.operand()).shiftRight(slice.low()).and(maskOf(slice));
            case Expr.Checked checked -> checked(checked);
            case Expr.Lookup lookup -> lookup(lookup);
            default -> throw new IllegalArgumentException(expr + " is an input");
        };
    }

    /** Null unless the expression is one input of the sample. */
    private QueueInputs.@Nullable Reading reading(Expr expr) {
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
            aim(new Expr.Count(element.items()), BigInteger.valueOf(element.index() + 1L));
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
        BigInteger slots = Exprs.apply(Expr.Operator.UNITS, size(ring), positive(ring.slotSize()));
        return ring.name().equals(queue.ring().name()) ? slots.max(BigInteger.ONE) : slots;
    }

    private BigInteger positive(Expr expr) {
        return value(expr).max(BigInteger.ONE);
    }

    private BigInteger binary(Expr.Binary binary) {
        Expr.Operator operator = binary.operator();
        if (operator == Expr.Operator.AND || operator == Expr.Operator.OR) {
            boolean left = holds(binary.left());
            return bit(left == (operator == Expr.Operator.OR) ? left : holds(binary.right()));
        }
        BigInteger left = value(binary.left());
        BigInteger right = value(binary.right());
        if (Exprs.isComparison(operator) || operator == Expr.Operator.MIN || operator == Expr.Operator.MAX) {
            trial.search().took(binary, 3 + left.subtract(right).signum());
            aimAround(binary.left(), right);
            aimAround(binary.right(), left);
        }
        boolean divides = List.of(Expr.Operator.DIVIDE, Expr.Operator.REMAINDER, Expr.Operator.UNITS)
                .contains(operator);
        if (divides && right.signum() == 0) {
            // A rule of the ended queue's context forbids this sample.
            throw Refusal.explained();
        }
        return Exprs.apply(operator, left, right);
    }

    private BigInteger oneOf(Expr.OneOf oneOf) {
        BigInteger subject = value(oneOf.subject());
        int found = oneOf.values().stream().map(Expr.Literal::value).toList().indexOf(subject);
        trial.search().took(oneOf, 3 + found);
        oneOf.values().forEach(value -> aim(oneOf.subject(), value.value()));
        return bit(found >= 0);
    }

    private BigInteger checked(Expr.Checked checked) {
        BigInteger value = value(checked.operand());
        boolean fits = checked.range().contains(value);
        trial.search().took(checked, fits ? 3 : 2);
        aimAround(checked.operand(), checked.range().min());
        aimAround(checked.operand(), checked.range().max());
        if (!fits) {
            throw Refusal.because(ExprText.of(checked.operand()) + " is outside " + checked.range());
        }
        return value;
    }

    private BigInteger lookup(Expr.Lookup lookup) {
        Mapping map = lookup.mapping();
        long[] keys = lookup.arguments().stream()
                .mapToLong(key -> value(key).longValue())
                .toArray();
        int row = 0;
        while (row < map.rows().size() && !map.rows().get(row).matches(keys)) {
            row++;
        }
        trial.search().took(lookup, 2 + row);
        if (trial.search().wantsHints()) {
            for (Mapping.Row each : map.rows()) {
                for (int key = 0; key < keys.length; key++) {
                    Expr argument = lookup.arguments().get(key);
                    ValueType type = map.keys().get(key).type();
                    each.patterns().get(key).values().forEach(value -> aim(argument, value.exact(type)));
                }
            }
        }
        Optional<Mapping.Value> result = map.lookup(keys);
        lookups.add(new Answer(map, result));
        return result.orElseThrow(() -> Refusal.because(ExprText.of(lookup) + " has no value"))
                .exact(map.result());
    }

    private void aimAround(Expr expr, BigInteger target) {
        if (trial.search().wantsHints()) {
            IntStream.of(0, 1, -1).forEach(step -> aim(expr, target.add(BigInteger.valueOf(step))));
        }
    }

    /** Asks for samples in which the expression may come out as {@code target}. */
    void aim(Expr expr, BigInteger target) {
        if (trial.search().wantsHints() && !aiming) {
            aiming = true;
            try {
                solve(expr, target);
            } catch (Refusal refusal) {
                // A part that this path does not evaluate has no value to aim with.
            } finally {
                aiming = false;
            }
        }
    }

    private void solve(Expr expr, BigInteger target) {
        QueueInputs.Reading reading = reading(expr);
        if (reading != null) {
            reading.hint().accept(target);
            return;
        }
        switch (expr) {
            case Expr.PayloadLength length -> {
                solve(new Expr.Count(new Items.Bytes(length.variable())), target);
                share(target, items(new Items.Sges(length.variable())));
            }
            case Expr.Count count -> {
                Expr all = new Expr.Count(count.items().root());
                solve(all, value(all).add(target).subtract(value(count)));
                solve(all, target);
            }
            case Expr.Checked checked -> solve(checked.operand(), target);
            case Expr.Slice slice -> {
                BigInteger rest = value(slice.operand()).andNot(maskOf(slice).shiftLeft(slice.low()));
                solve(slice.operand(), rest.or(target.and(maskOf(slice)).shiftLeft(slice.low())));
            }
            case Expr.Conditional choice ->
                solve(value(choice.condition()).signum() != 0 ? choice.then() : choice.otherwise(), target);
            case Expr.Binary binary -> solve(binary, target);
            default -> {}
        }
    }

    private void solve(Expr.Binary binary, BigInteger target) {
        BigInteger left = value(binary.left());
        BigInteger right = value(binary.right());
        switch (binary.operator()) {
            case ADD -> {
                solve(binary.left(), target.subtract(right));
                solve(binary.right(), target.subtract(left));
            }
            case SUBTRACT -> {
                solve(binary.left(), target.add(right));
                solve(binary.right(), left.subtract(target));
            }
            case MULTIPLY -> {
                solve(binary.left(), target.divide(right.max(BigInteger.ONE)));
                solve(binary.right(), target.divide(left.max(BigInteger.ONE)));
            }
            case DIVIDE, UNITS -> solve(binary.left(), target.multiply(right));
            case BIT_XOR -> solve(binary.left(), target.xor(right));
            case REMAINDER, BIT_AND, BIT_OR, MIN, MAX -> {
                solve(binary.left(), target);
                solve(binary.right(), target);
            }
            default -> {}
        }
    }

    /** Evenly, since each length may have a limit of its own. */
    private void share(BigInteger total, List<Item> sges) {
        trial.search().hintTogether(() -> {
            for (Item sge : sges) {
                BigInteger part = total.add(BigInteger.valueOf(sge.index())).divide(BigInteger.valueOf(sges.size()));
                inputs.item(sge.list(), sge.index(), "length", Range.U32).hint().accept(part);
            }
        });
    }

    private static BigInteger maskOf(Expr.Slice slice) {
        return Range.unsigned(slice.high() - slice.low() + 1).max();
    }

    private static BigInteger bit(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
