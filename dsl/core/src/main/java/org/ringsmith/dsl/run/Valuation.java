package org.ringsmith.dsl.run;

import java.math.BigInteger;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * The values of a queue's expressions in one run. A subclass supplies the inputs, and this works out what follows from
 * them: lists, the length of a payload and the values of the rings. All inputs are known, and a refusal is thrown.
 */
public abstract class Valuation {
    /** An item of a list among the operands. */
    public record Item(Items.Operand list, int index) {}

    /** Bytes that the entry takes, by ring. Empty until an entry is measured. */
    final Map<String, Long> sizes = new HashMap<>();

    private final Map<String, Item> bound = new HashMap<>();
    private final Map<String, Integer> visited = new HashMap<>();
    private final Map<String, BigInteger> advanced = new HashMap<>();
    private final Queue queue;

    protected Valuation(Queue queue) {
        this.queue = queue;
    }

    /** It answers for the inputs and each ring's {@code index}, and leaves the rest to {@link #derived}. */
    protected abstract Eval eval();

    protected abstract int length(Items.Operand list);

    /** {@code member} is empty for an integer. */
    protected abstract BigInteger member(Item item, String member, Range range);

    protected abstract BigInteger tag(Ring ring);

    /** The size of an entry that this run has not measured, as when {@code publish} runs by itself. */
    protected abstract BigInteger unmeasuredSize(Ring ring);

    /** A counter before this run. Unless a subclass knows better, no request has moved it. */
    protected BigInteger counterBefore(String counter) {
        return value(((WorkQueue) queue).counter(counter).start());
    }

    final void advance(EntryStmt.Advance advance) {
        advanced.put(advance.counter(), value(advance.value()));
    }

    /** The refusal of a list that is too short. */
    protected Refused missing(Expr.Element element) {
        return new Refused("there is no " + ExprText.of(element.items()) + "[" + element.index() + "]");
    }

    /** Unless a subclass knows better, inline bytes count up from a value that is easy to find in a dump. */
    public byte inlineByte(int index) {
        return (byte) (0xc0 + index);
    }

    /** Why a {@link Expr.Checked} or a {@link Expr.Lookup} refuses. */
    protected final Refused refusalBy(Expr part) {
        return new Refused(
                part instanceof Expr.Checked(Expr operand, Range range)
                        ? "%s is %s, which is outside %s".formatted(ExprText.of(operand), value(operand), range)
                        : ExprText.of(part) + " has no value");
    }

    public final Queue queue() {
        return queue;
    }

    /** Whether this run has posted an entry. */
    public final boolean isMeasured() {
        return !sizes.isEmpty();
    }

    public final boolean holds(Expr condition) {
        return Objects.requireNonNull(eval().holds(condition));
    }

    public final BigInteger value(Expr expr) {
        return Objects.requireNonNull(eval().value(expr));
    }

    protected final BigInteger derived(Expr expr) {
        return switch (expr) {
            case Expr.PayloadLength length -> payloadLength(length.variable());
            case Expr.Count count -> BigInteger.valueOf(items(count.items()).size());
            case Expr.Element element -> member(itemOf(element), element.member(), element.range());
            case Expr.Item item -> member(itemOf(item), item.member(), item.range());
            case Expr.ItemIndex index -> BigInteger.valueOf(Objects.requireNonNull(visited.get(index.variable())));
            case Expr.CounterValue counter ->
                counter.published() || !advanced.containsKey(counter.counter())
                        ? counterBefore(counter.counter())
                        : advanced.get(counter.counter());
            case Expr.RingValue value -> ringValue(ring(value.ring()), value.property());
            case Expr.Phase phase ->
                Eval.bit(index(queue.ring())
                                .divide(positive(queue.ring().depth()))
                                .testBit(0)
                        != phase.firstLap());
            default -> throw new IllegalArgumentException(expr + " follows from no input");
        };
    }

    private BigInteger payloadLength(String payload) {
        BigInteger sum = BigInteger.valueOf(length(new Items.Bytes(payload)));
        for (Item sge : items(new Items.Sges(payload))) {
            sum = sum.add(member(sge, "length", Range.U32));
        }
        return sum;
    }

    protected final Item itemOf(Expr.Item item) {
        return Objects.requireNonNull(bound.get(item.variable()));
    }

    protected final Item itemOf(Expr.Element element) {
        List<Item> items = items(element.items());
        if (element.index() >= items.size()) {
            throw missing(element);
        }
        return items.get(element.index());
    }

    public final List<Item> items(Items items) {
        return switch (items) {
            case Items.Operand list -> whole(list);
            case Items.Where where -> {
                List<Item> passed = new ArrayList<>();
                forEach(where.variable(), items(where.source()), item -> {
                    if (passes(where.condition())) {
                        passed.add(item);
                    }
                });
                yield passed;
            }
            case Items.Take take -> {
                List<Item> all = items(take.source());
                yield all.subList(0, Math.min(take.count(), all.size()));
            }
            case Items.Skip skip -> {
                List<Item> all = items(skip.source());
                yield all.subList(Math.min(skip.count(), all.size()), all.size());
            }
        };
    }

    /** Whether the item in hand stays in a list that {@code where} filters. */
    protected boolean passes(Expr condition) {
        return holds(condition);
    }

    /** A view, since a list that is only counted may be very long. */
    private List<Item> whole(Items.Operand list) {
        int length = length(list);
        return new AbstractList<>() {
            @Override
            public Item get(int index) {
                return new Item(list, index);
            }

            @Override
            public int size() {
                return length;
            }
        };
    }

    final void forEach(String variable, List<Item> items, Consumer<Item> body) {
        Item outer = bound.get(variable);
        for (int i = 0; i < items.size(); i++) {
            bound.put(variable, items.get(i));
            visited.put(variable, i);
            body.accept(items.get(i));
        }
        if (outer != null) {
            bound.put(variable, outer);
        }
    }

    private Ring ring(String name) {
        return queue.rings().stream()
                .filter(ring -> ring.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private BigInteger ringValue(Ring ring, Expr.Property property) {
        return switch (property) {
            case INDEX -> index(ring);
            case NEXT -> index(ring).add(span(ring));
            case SLOT -> slot(ring);
            case TAG -> tag(ring);
            case LINK -> link(ring);
            case SPAN -> span(ring);
            case SIZE -> size(ring);
        };
    }

    private BigInteger index(Ring ring) {
        return value(new Expr.RingValue(ring.name(), Expr.Property.INDEX));
    }

    /** Unless a subclass knows better, a pool's slots are freed in the order of their requests, which makes a ring of it. */
    public BigInteger slot(Ring ring) {
        return index(ring).mod(positive(ring.depth()));
    }

    protected BigInteger link(Ring pool) {
        return slot(pool).add(BigInteger.ONE).mod(positive(pool.depth()));
    }

    public final BigInteger size(Ring ring) {
        Long known = sizes.get(ring.name());
        return known == null ? unmeasuredSize(ring) : BigInteger.valueOf(known);
    }

    /** How many slots of the ring the entry takes. */
    public final BigInteger span(Ring ring) {
        BigInteger slots = Eval.apply(Expr.Operator.UNITS, size(ring), positive(ring.slotSize()));
        return ring.name().equals(queue.ring().name()) ? slots.max(BigInteger.ONE) : slots;
    }

    protected final BigInteger positive(Expr expr) {
        return value(expr).max(BigInteger.ONE);
    }
}
