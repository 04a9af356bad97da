package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr.Binary;
import org.ringsmith.dsl.model.queue.Expr.Operator;

/** What is known of the values of expressions at one point of a queue's statements. Immutable. */
public final class Ranges {
    /** Counters are 64 bits wide; this leaves room to scale one, and takes years to reach. */
    public static final Range COUNTER = Range.unsigned(56);

    private static final Range LIST_LENGTH = Range.of(0, Integer.MAX_VALUE);

    private final List<Ring> rings;
    private final @Nullable Known known;

    /** The latest assumption, and those before it. Paths add one at a time, and a map would be copied for each. */
    private record Known(
            int hash, Expr expr, Range range, @Nullable Known earlier) {}

    /** Knows only the declared ranges. The ring of entries comes first. */
    public Ranges(List<Ring> rings) {
        this(List.copyOf(rings), null);
    }

    private Ranges(List<Ring> rings, @Nullable Known known) {
        this.rings = rings;
        this.known = known;
    }

    /** Also knows that the expression lies in the range. A contradiction adds nothing. */
    public Ranges with(Expr expr, Range range) {
        if (expr instanceof Expr.Literal) {
            return this;
        }
        Range now = of(expr);
        Range narrowed = now.intersection(range);
        if (narrowed.isEmpty()) {
            return this;
        }
        Ranges result =
                range.contains(now) ? this : new Ranges(rings, new Known(expr.hashCode(), expr, narrowed, known));
        return expr instanceof Expr.Checked checked ? result.with(checked.operand(), range) : result;
    }

    /** Also knows that the condition holds. */
    public Ranges assuming(Expr condition) {
        Ranges result = with(condition, Range.of(1, 1)).with(Exprs.not(condition), Range.of(0, 0));
        return switch (condition) {
            case Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> result.assuming(left).assuming(right);
            case Binary(Operator operator, Expr left, Expr right)
            when Exprs.isComparison(operator) -> result.comparing(operator, left, right);
            case Expr.Not(Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.OR -> result.assuming(Exprs.not(left)).assuming(Exprs.not(right));
            case Expr.Not(Expr.OneOf(Expr subject, List<Expr.Literal> values)) -> {
                for (Expr.Literal value : values) {
                    result = result.comparing(Operator.NOT_EQUAL, subject, value);
                }
                yield result;
            }
            case Expr.OneOf(Expr subject, List<Expr.Literal> values)
            when !values.isEmpty() ->
                result.with(
                        subject,
                        values.stream().map(this::of).reduce(Range::union).orElseThrow());
            default -> result;
        };
    }

    private Ranges comparing(Operator operator, Expr left, Expr right) {
        Range a = of(left);
        Range b = of(right);
        return switch (operator) {
            case EQUAL -> with(left, b).with(right, a);
            case NOT_EQUAL -> with(left, without(a, b)).with(right, without(b, a));
            case LESS, LESS_EQUAL -> {
                BigInteger gap = operator == Operator.LESS ? BigInteger.ONE : BigInteger.ZERO;
                yield with(left, new Range(a.min(), b.max().subtract(gap)))
                        .with(right, new Range(a.min().add(gap), b.max()));
            }
            case GREATER -> comparing(Operator.LESS, right, left);
            default -> comparing(Operator.LESS_EQUAL, right, left);
        };
    }

    private static Range without(Range range, Range excluded) {
        if (excluded.isSingle() && excluded.min().equals(range.min())) {
            return new Range(range.min().add(BigInteger.ONE), range.max());
        }
        if (excluded.isSingle() && excluded.max().equals(range.max())) {
            return new Range(range.min(), range.max().subtract(BigInteger.ONE));
        }
        return range;
    }

    public boolean isTrue(Expr condition) {
        return of(condition).min().signum() > 0;
    }

    public boolean isFalse(Expr condition) {
        return of(condition).max().signum() == 0;
    }

    /** A range that holds every value that the expression can have here; never empty. */
    public Range of(Expr expr) {
        Range derived = derive(expr);
        if (known != null && !(expr instanceof Expr.Literal)) {
            int hash = expr.hashCode();
            for (Known each = known; each != null; each = each.earlier()) {
                if (each.hash() == hash && each.expr().equals(expr)) {
                    return narrow(derived, each.range());
                }
            }
        }
        return derived;
    }

    private static Range narrow(Range range, Range limit) {
        Range both = range.intersection(limit);
        return both.isEmpty() ? limit : both;
    }

    /** The range that follows from the parts alone, whatever is assumed of the whole. */
    public Range derive(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> Range.exactly(literal.value());
            case Expr.Input input -> input.range();
            case Expr.Read read -> read.field().range();
            case Expr.ReadExtension read -> read.field().range();
            case Expr.Load load -> load.field().range();
            case Expr.CounterValue value -> value.range();
            case Expr.ItemIndex index -> Range.of(0, Integer.MAX_VALUE - 1);
            case Expr.FirstEnded first -> Range.BIT;
            case Expr.Count count -> count(count.items());
            case Expr.Element element -> element.range();
            case Expr.Item item -> item.range();
            case Expr.RingValue value -> ringValue(value);
            case Expr.Phase phase -> Range.BIT;
            case Expr.Alone alone -> Range.BIT;
            case Expr.Follows follows -> Range.BIT;
            case Expr.Serves serves -> Range.BIT;
            case Expr.Calls calls -> COUNTER;
            case Expr.Not not -> Intervals.truth(isFalse(not.operand()), isTrue(not.operand()));
            case Binary binary -> Intervals.apply(binary.operator(), of(binary.left()), of(binary.right()));
            case Expr.OneOf oneOf -> oneOf(oneOf);
            case Expr.Conditional choice -> conditional(choice);
            case Expr.Slice slice -> Intervals.slice(of(slice.operand()), slice.high(), slice.low());
            case Expr.Checked checked -> narrow(of(checked.operand()), checked.range());
            case Expr.Lookup lookup ->
                lookup.mapping().rows().stream()
                        .map(Mapping.Row::result)
                        .filter(Objects::nonNull)
                        .map(value -> Range.exactly(value.exact(lookup.mapping().result())))
                        .reduce(Range::union)
                        .orElse(Range.of(0, 0));
        };
    }

    private Range oneOf(Expr.OneOf oneOf) {
        Range subject = of(oneOf.subject());
        long possible = oneOf.values().stream()
                .map(Expr.Literal::value)
                .distinct()
                .filter(subject::contains)
                .count();
        return Intervals.truth(
                subject.max().subtract(subject.min()).equals(BigInteger.valueOf(possible - 1)), possible == 0);
    }

    private Range conditional(Expr.Conditional choice) {
        Range condition = of(choice.condition());
        if (condition.isSingle()) {
            return of(condition.min().signum() > 0 ? choice.then() : choice.otherwise());
        }
        return assuming(choice.condition())
                .of(choice.then())
                .union(assuming(Exprs.not(choice.condition())).of(choice.otherwise()));
    }

    private Range count(Items items) {
        return switch (items) {
            case Items.Operand operand -> LIST_LENGTH;
            case Items.Where where ->
                new Range(BigInteger.ZERO, of(new Expr.Count(where.source())).max());
            case Items.Take take ->
                Intervals.apply(Operator.MIN, of(new Expr.Count(take.source())), Range.of(take.count(), take.count()));
            case Items.Skip skip ->
                Intervals.apply(
                        Operator.MAX,
                        of(Exprs.binary(Operator.SUBTRACT, new Expr.Count(skip.source()), Exprs.literal(skip.count()))),
                        Range.of(0, 0));
        };
    }

    private Range ringValue(Expr.RingValue value) {
        Ring ring = rings.stream()
                .filter(candidate -> candidate.name().equals(value.ring()))
                .findFirst()
                .orElseThrow();
        return switch (value.property()) {
            case INDEX, NEXT -> COUNTER;
            case SLOT, TAG, LINK ->
                new Range(
                        BigInteger.ZERO,
                        of(ring.depth()).max().subtract(BigInteger.ONE).max(BigInteger.ZERO));
            case SPAN -> Range.of(ring.name().equals(rings.getFirst().name()) ? 1 : 0, ring.maxSpan());
            case SIZE ->
                new Range(BigInteger.ZERO, of(ring.slotSize()).max().multiply(BigInteger.valueOf(ring.maxSpan())));
        };
    }
}
