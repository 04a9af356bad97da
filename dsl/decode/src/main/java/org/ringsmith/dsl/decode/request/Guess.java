package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** A value for each unknown of one request, which the bytes correct. Bits that they decide are pinned. */
final class Guess extends Valuation implements Eval.Observer {
    static final BigInteger ALL_BITS = BigInteger.ONE.negate();

    private static final Range COUNTER = Range.unsigned(62);
    private static final Range COUNT = Range.of(0, 4096);

    private record Change(Unknown unknown, @Nullable BigInteger before) {}

    final WorkQueue queue;
    final WorkQueue.Entry entry;

    /** What fields have read since the last round began. */
    final Set<Unknown> read = new LinkedHashSet<>();

    /** The conditions of {@code where} that an item in the bytes fails. */
    final Set<Expr> failedFilters = new LinkedHashSet<>();

    private final Map<Unknown, BigInteger> values = new HashMap<>();
    private final IdentityHashMap<Expr, Unknown> unknowns = new IdentityHashMap<>();
    private final Set<Unknown> fixed = new HashSet<>();
    private final List<Change> changes = new ArrayList<>();
    private final Eval eval = new Eval(this::input, this);
    private Map<Unknown, BigInteger> pins = new HashMap<>();
    private Map<Unknown, BigInteger> earlierPins = Map.of();
    private boolean noting;

    Guess(WorkQueue queue, WorkQueue.Entry entry) {
        super(queue);
        this.queue = queue;
        this.entry = entry;
    }

    /** A round on a wrong path pins wrong values, so pins last only through the next one. */
    void beginRound() {
        earlierPins = pins;
        pins = new HashMap<>();
        changes.clear();
        read.clear();
        failedFilters.clear();
    }

    int changeCount() {
        return changes.size();
    }

    void undoTo(int changeCount) {
        while (changes.size() > changeCount) {
            Change change = changes.removeLast();
            values.compute(change.unknown(), (unknown, now) -> change.before());
        }
    }

    /** Gives the unknown a value that nothing changes. */
    void fix(Unknown unknown, BigInteger value) {
        values.put(unknown, value);
        fixed.add(unknown);
    }

    /** Changes it unless that would change pinned bits. {@code sureBits} are pinned from then on. */
    boolean set(Unknown unknown, BigInteger value, BigInteger sureBits) {
        BigInteger changed = value.xor(get(unknown));
        if (changed.signum() != 0) {
            BigInteger held = sureBits.signum() != 0
                    ? pinned(unknown)
                    : pinned(unknown).or(earlierPins.getOrDefault(unknown, BigInteger.ZERO));
            if (fixed.contains(unknown)
                    || changed.and(held).signum() != 0
                    || !unknown.type().range().contains(value)) {
                return false;
            }
            changes.add(new Change(unknown, values.put(unknown, value)));
        }
        if (sureBits.signum() != 0) {
            pins.merge(unknown, sureBits, BigInteger::or);
        }
        return true;
    }

    BigInteger pinned(Unknown unknown) {
        return pins.getOrDefault(unknown, BigInteger.ZERO);
    }

    boolean isKnown(Unknown unknown) {
        return Range.unsigned(unknown.type().range().bits())
                        .max()
                        .andNot(pinned(unknown))
                        .signum()
                == 0;
    }

    BigInteger get(Unknown unknown) {
        if (noting) {
            read.add(unknown);
        }
        BigInteger value = values.get(unknown);
        return value != null ? value : usual(unknown);
    }

    private BigInteger usual(Unknown unknown) {
        Expr fallback = unknown.fallback();
        if (fallback != null) {
            return value(fallback);
        }
        if (unknown.role() == Unknown.Role.ITEM && unknown.name().endsWith(".length")) {
            // A buffer that the dump does not hold should pass the filters.
            return BigInteger.ONE;
        }
        Range range = unknown.type().range();
        return range.contains(BigInteger.ZERO) ? BigInteger.ZERO : range.min();
    }

    /** Null if something refuses. */
    @Nullable
    BigInteger attempt(Expr expr) {
        try {
            return value(expr);
        } catch (Refused refused) {
            return null;
        }
    }

    /** The value for a field, with a note of what that reads. */
    @Nullable
    BigInteger written(Expr expr) {
        noting = true;
        BigInteger value = attempt(expr);
        noting = false;
        return value;
    }

    /** Null if the expression is no unknown by itself. */
    @Nullable
    Unknown unknown(Expr expr) {
        return switch (expr) {
            case Expr.Item item -> item(itemOf(item), item.member(), item.range());
            case Expr.Element element -> item(itemOf(element), element.member(), element.range());
            case Expr.Named named ->
                unknowns.computeIfAbsent(named, any -> named(named.source(), named.name(), named.range()));
            case Expr.PayloadInline inline -> inline(inline.variable());
            case Expr.RingValue(String ring, Expr.Property property) ->
                switch (property) {
                    case INDEX, SLOT, TAG, LINK -> position(ring, property);
                    case NEXT, SPAN, SIZE -> null;
                };
            case Expr.Follows follows ->
                new Unknown("follows." + follows.kind(), Unknown.Role.POSITION, new ValueType.Bool());
            case Expr.Alone alone -> new Unknown("alone", Unknown.Role.POSITION, new ValueType.Bool());
            case Expr.Phase phase ->
                new Unknown("phase(" + (phase.firstLap() ? 1 : 0) + ")", Unknown.Role.POSITION, Range.BIT);
            case Expr.CounterValue counter -> counter(counter.counter());
            default -> null;
        };
    }

    Unknown context(String name) {
        return named(Expr.Source.CONTEXT, name, Range.U64);
    }

    private Unknown named(Expr.Source source, String name, Range range) {
        ValueType plain = new ValueType.Int(range);
        if (source == Expr.Source.CONTEXT) {
            Optional<Context.Value> setting = queue.context().values().stream()
                    .filter(value -> value.name().equals(name))
                    .findFirst();
            return new Unknown(
                    contextName(name),
                    Unknown.Role.CONTEXT,
                    setting.map(Context.Value::type).orElse(plain),
                    setting.map(Context.Value::fallback).orElse(null));
        }
        return new Unknown(
                name, Unknown.Role.OPERAND, operand(name).map(Variable::type).orElse(plain));
    }

    private Optional<Variable> operand(String name) {
        return entry.kind().operands().stream()
                .filter(operand -> operand.name().equals(name))
                .findFirst();
    }

    private String contextName(String name) {
        return operand(name).isPresent() ? queue.context().name() + "." + name : name;
    }

    static Unknown position(String ring, Expr.Property property) {
        return new Unknown(ring + "." + property.name().toLowerCase(Locale.ROOT), Unknown.Role.POSITION, COUNTER);
    }

    static Unknown inline(String payload) {
        return new Unknown(payload + ".inline", Unknown.Role.SHAPE, new ValueType.Bool());
    }

    static Unknown count(Items.Operand list) {
        return new Unknown(list.path() + ".count", Unknown.Role.SHAPE, COUNT);
    }

    static Unknown item(Item item, String member, Range range) {
        return new Unknown(
                item.list().path() + "[" + item.index() + "]" + (member.isEmpty() ? "" : "." + member),
                Unknown.Role.ITEM,
                range);
    }

    private Unknown counter(String name) {
        return new Unknown(
                name + ".index",
                Unknown.Role.POSITION,
                Range.unsigned(queue.counter(name).bits()));
    }

    private BigInteger input(Expr expr) {
        Unknown unknown = unknown(expr);
        return unknown != null ? get(unknown) : derived(expr);
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    @Override
    protected int length(Items.Operand list) {
        return get(count(list)).intValue();
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        return get(item(item, member, range));
    }

    /** Another driver may have written what this description leaves out, and it should still be shown. */
    @Override
    protected boolean passes(Expr condition) {
        if (!holds(condition)) {
            failedFilters.add(condition);
        }
        return true;
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return get(position(ring.name(), Expr.Property.TAG));
    }

    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        return BigInteger.ZERO;
    }

    @Override
    public void refuses(Expr part) {
        throw new Refused("a value does not fit");
    }

    @Override
    public void dividedByZero() {
        throw new Refused("a divisor is zero");
    }
}
