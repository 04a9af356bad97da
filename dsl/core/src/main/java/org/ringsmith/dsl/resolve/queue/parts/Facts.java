package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;

/**
 * What is known on a path: ranges, the codes that a value can still be, and how a payload's parts hang together.
 *
 * <p>Nothing that has yet to be proved may become a fact, or the proof would rest on itself. So a member of the result is
 * known by the value that it was given, and not by its type.
 */
public final class Facts {
    /** The values that are left, if {@code only}; else those that are ruled out. */
    private record Codes(Set<BigInteger> values, boolean only) {
        boolean admits(BigInteger value) {
            return values.contains(value) == only;
        }
    }

    private static final Codes ANY = new Codes(Set.of(), false);

    private final Ranges ranges;
    private final Map<Expr, Codes> codes;
    private final Value.@Nullable Payload payload;

    /** What each member of the result was last given: a stand-in with the range of that value. */
    private final Map<String, Expr.Input> members;

    private final boolean possible;

    private Facts(
            Ranges ranges,
            Map<Expr, Codes> codes,
            Value.@Nullable Payload payload,
            Map<String, Expr.Input> members,
            boolean possible) {
        this.ranges = ranges;
        this.codes = codes;
        this.payload = payload;
        this.members = members;
        this.possible = possible;
    }

    /** Knows only the declared ranges. The ring of entries comes first. */
    public static Facts of(List<Ring> rings) {
        return new Facts(new Ranges(rings), Map.of(), null, Map.of(), true);
    }

    /** The same, for a request of this kind. */
    public Facts forKind(Requests.Kind kind) {
        return new Facts(ranges, codes, Value.payload(kind), members, possible);
    }

    /** False once the facts contradict each other. */
    public boolean isPossible() {
        return possible;
    }

    /** A range that holds every value that the expression can have on this path. */
    public Range of(Expr expr) {
        return rangeOf(withStandIns(expr));
    }

    private Range rangeOf(Expr expr) {
        if (payload == null || expr instanceof Literal) {
            return ranges.of(expr);
        }
        Range atMostTotal =
                new Range(BigInteger.ZERO, ranges.of(payload.length()).max());
        Ranges known = ranges;
        if (!atMostTotal.contains(Range.U32)) {
            for (Expr length : ExprTree.parts(expr).filter(Facts::isSgeLength).toList()) {
                known = known.with(length, atMostTotal);
            }
        }
        return known.of(expr);
    }

    /** A condition on a sum says nothing of whether computing it overflows; only its parts do. */
    public Range ofParts(Expr expr) {
        return ranges.derive(withStandIns(expr));
    }

    private static boolean isSgeLength(Expr expr) {
        return (expr instanceof Expr.Item item && item.member().equals("length"))
                || (expr instanceof Expr.Element element && element.member().equals("length"));
    }

    public Facts with(Expr expr, Range range) {
        Range now = ranges.of(expr);
        if (range.contains(now)) {
            return this;
        }
        return new Facts(
                ranges.with(expr, range),
                codes,
                payload,
                members,
                possible && !now.intersection(range).isEmpty());
    }

    /** Knows of the result's member what is known of its value, whether or not that fits the member. */
    public Facts withMember(Variable member, Expr value) {
        Range range = ofArms(value);
        Expr.Input earlier = members.get(member.name());
        Expr.Input standIn =
                new Expr.Named(Expr.Source.RESULT, (earlier == null ? member.name() : earlier.name()) + "'", range);
        Map<String, Expr.Input> more = new HashMap<>(members);
        more.put(member.name(), standIn);
        Facts known =
                new Facts(ranges, codes, payload, more, possible).withCodes(standIn, codesOf(withStandIns(value)));
        // A code that its enum does not name is refused.
        return member.type() instanceof ValueType.Named named
                        && named.enumeration().style() != Enumeration.Style.FLAGS
                ? known.with(standIn, named.range())
                : known;
    }

    /** Each arm of a choice is proved to fit by itself, with all that its condition says. */
    private Range ofArms(Expr value) {
        if (!(value instanceof Expr.Conditional choice)) {
            return of(value);
        }
        Facts then = assuming(choice.condition());
        Facts otherwise = assuming(Exprs.not(choice.condition()));
        if (!then.possible || !otherwise.possible) {
            return then.possible ? then.ofArms(choice.then()) : otherwise.ofArms(choice.otherwise());
        }
        return then.ofArms(choice.then()).union(otherwise.ofArms(choice.otherwise()));
    }

    private Expr withStandIns(Expr expr) {
        return members.isEmpty() || !ExprTree.contains(expr, this::hasStandIn)
                ? expr
                : ExprTree.rewrite(
                        expr,
                        part -> hasStandIn(part)
                                ? Objects.requireNonNull(members.get(((Expr.Input) part).name()))
                                : part);
    }

    private boolean hasStandIn(Expr expr) {
        return expr instanceof Expr.Input input
                && input.source() == Expr.Source.RESULT
                && members.containsKey(input.name());
    }

    private Facts withCodes(Expr subject, Codes known) {
        Map<Expr, Codes> more = new HashMap<>(codes);
        more.put(subject, known);
        return new Facts(ranges, more, payload, members, possible);
    }

    private Codes codesOf(Expr subject) {
        Codes known = codes.isEmpty() ? null : codes.get(subject);
        if (subject instanceof Expr.Lookup lookup) {
            Set<BigInteger> results = results(lookup);
            results.removeIf(value -> known != null && !known.admits(value));
            return new Codes(results, true);
        }
        return known == null ? ANY : known;
    }

    /** The values of the rows that the arguments can still reach. */
    private Set<BigInteger> results(Expr.Lookup lookup) {
        Set<BigInteger> results = new HashSet<>();
        List<Range> keys = lookup.arguments().stream().map(ranges::of).toList();
        List<Codes> keyCodes = lookup.arguments().stream().map(this::codesOf).toList();
        for (Mapping.Row row : lookup.mapping().rows()) {
            boolean can = true;
            boolean must = true;
            for (int i = 0; i < keys.size(); i++) {
                Mapping.Pattern pattern = row.patterns().get(i);
                Range range = keys.get(i);
                Codes left = keyCodes.get(i);
                ValueType type = lookup.mapping().keys().get(i).type();
                can &= pattern.isWildcard()
                        || pattern.values().stream()
                                .map(value -> value.exact(type))
                                .anyMatch(value -> range.contains(value) && left.admits(value));
                must &= pattern.isWildcard() || range.isSingle();
            }
            if (can && row.result() != null) {
                results.add(row.result().exact(lookup.mapping().result()));
            }
            if (can && must) {
                break;
            }
        }
        return results;
    }

    public boolean isTrue(Expr condition) {
        return isFalse(Exprs.not(condition));
    }

    public boolean isFalse(Expr stated) {
        Expr condition = withStandIns(stated);
        return switch (condition) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> isFalse(left) || isFalse(right) || ranges.isFalse(condition);
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR -> (isFalse(left) && isFalse(right)) || ranges.isFalse(condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.AND -> (isTrue(left) && isTrue(right)) || ranges.isFalse(condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.OR -> isTrue(left) || isTrue(right) || ranges.isFalse(condition);
            default -> {
                Test test = Test.of(condition);
                yield ranges.isFalse(condition) || (test != null && isEmpty(test.subject(), narrowed(test)));
            }
        };
    }

    /** A condition that compares one value with constants. */
    private record Test(Expr subject, Codes codes) {
        static @Nullable Test of(Expr condition) {
            return switch (condition) {
                case Expr.OneOf oneOf -> among(oneOf, true);
                case Expr.Not(Expr.OneOf oneOf) -> among(oneOf, false);
                case Expr.Binary(Operator operator, Expr left, Literal right)
                when operator == Operator.EQUAL || operator == Operator.NOT_EQUAL ->
                    new Test(left, new Codes(Set.of(right.value()), operator == Operator.EQUAL));
                default -> null;
            };
        }

        private static Test among(Expr.OneOf oneOf, boolean only) {
            Set<BigInteger> values = oneOf.values().stream().map(Literal::value).collect(Collectors.toSet());
            return new Test(oneOf.subject(), new Codes(values, only));
        }
    }

    private Codes narrowed(Test test) {
        Codes before = codesOf(test.subject());
        Codes added = test.codes();
        Set<BigInteger> values = new HashSet<>(before.values());
        values.addAll(added.values());
        boolean only = before.only() || added.only();
        if (only) {
            values.removeIf(value -> !before.admits(value) || !added.admits(value));
        }
        return new Codes(values, only);
    }

    private boolean isEmpty(Expr subject, Codes known) {
        Range range = ranges.of(subject);
        long inRange = known.values().stream().filter(range::contains).count();
        return known.only() ? inRange == 0 : range.max().subtract(range.min()).equals(BigInteger.valueOf(inRange - 1));
    }

    public Facts assuming(Expr condition) {
        return Exprs.is(condition, 1) ? this : adding(withStandIns(condition)).settled();
    }

    private Facts adding(Expr condition) {
        if (!possible || isFalse(condition)) {
            return new Facts(ranges, codes, payload, members, false);
        }
        return switch (condition) {
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.AND -> adding(left).adding(right);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.OR -> adding(Exprs.not(left)).adding(Exprs.not(right));
            case Expr.Binary(Operator operator, Expr left, Expr right)
            when operator == Operator.OR -> either(left, right, condition);
            case Expr.Not(Expr.Binary(Operator operator, Expr left, Expr right))
            when operator == Operator.AND -> either(Exprs.not(left), Exprs.not(right), condition);
            default -> {
                Test test = Test.of(condition);
                yield (test == null ? this : withCodes(test.subject(), narrowed(test))).noting(condition);
            }
        };
    }

    private Facts either(Expr left, Expr right, Expr whole) {
        if (isFalse(left)) {
            return adding(right);
        }
        return isFalse(right) ? adding(left) : noting(whole);
    }

    private Facts noting(Expr condition) {
        return new Facts(ranges.assuming(condition), codes, payload, members, possible);
    }

    /** A payload is either SGEs or bytes, and its length is their sum. */
    private Facts settled() {
        if (payload == null || !possible) {
            return this;
        }
        Expr sges = payload.sges().count();
        Expr bytes = payload.bytes().count();
        Range zero = Range.of(0, 0);
        Facts result = this;
        if (ranges.isTrue(bytes) || ranges.isTrue(payload.inline())) {
            result = result.with(payload.inline(), Range.of(1, 1)).with(sges, zero);
        }
        if (ranges.isTrue(sges) || ranges.isFalse(payload.inline())) {
            result = result.with(payload.inline(), zero).with(bytes, zero);
        }
        BigInteger most = result.ranges
                .of(sges)
                .max()
                .multiply(Range.U32.max())
                .max(result.ranges.of(bytes).max());
        result = result.with(payload.length(), new Range(BigInteger.ZERO, most));
        return result.with(
                bytes,
                new Range(BigInteger.ZERO, result.ranges.of(payload.length()).max()));
    }
}
