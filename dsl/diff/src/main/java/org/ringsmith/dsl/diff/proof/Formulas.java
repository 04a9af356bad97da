package org.ringsmith.dsl.diff.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Reading;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Ring;

/**
 * What {@link Eval} does to numbers, done to terms. All branches are followed at once: {@link #reached} says when the
 * place in hand is come to, and a refusal is noted and then passed by.
 */
final class Formulas {
    /** A queue that has been ended, if the condition holds. */
    private record Ended(Term when, QueueMatch queue) {}

    final Inputs inputs;
    final Terms terms;
    final Lists lists;
    final Map<String, Term> sizes = new HashMap<>();
    final Map<String, Term> results = new HashMap<>();

    Term reached;
    Term refused;
    Term readsNewCode;

    private final List<Ended> ended = new ArrayList<>();

    /** What leads to the place from which {@link #reached} counts. */
    private Term entered;

    Formulas(Inputs inputs, Tails tails) {
        this.inputs = inputs;
        terms = inputs.unknowns.terms;
        lists = new Lists(this, tails);
        reached = terms.yes();
        entered = terms.yes();
        refused = terms.no();
        readsNewCode = terms.no();
    }

    void require(Term condition) {
        refused = refused.or(reached.and(condition.not()));
    }

    /** Takes something for granted wherever this place is reached. */
    void assume(Term condition) {
        inputs.unknowns.assume(entered.and(reached).implies(condition));
    }

    void end(QueueMatch queue) {
        ended.add(new Ended(reached, queue));
    }

    void onlyIf(Term condition, Runnable work) {
        valueIf(condition, () -> {
            work.run();
            return condition;
        });
    }

    Term valueIf(Term condition, Supplier<Term> work) {
        Term outer = reached;
        reached = reached.and(condition);
        Term value = reached.isFalse() ? terms.no() : work.get();
        reached = outer;
        return value;
    }

    /** Does work that counts only if the condition holds. Gives when it refuses, whatever leads to it, and notes no refusal. */
    Term refusalOf(Term condition, Runnable work) {
        List<Term> outer = List.of(entered, reached, refused);
        entered = entered.and(reached).and(condition);
        reached = terms.yes();
        refused = terms.no();
        work.run();
        Term refusal = refused;
        entered = outer.get(0);
        reached = outer.get(1);
        refused = outer.get(2);
        return refusal;
    }

    Term holds(Expr condition) {
        return value(condition).isNotZero();
    }

    Term value(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> terms.of(inputs.value(literal));
            case Expr.Not not -> holds(not.operand()).not();
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> {
                Term subject = value(oneOf.subject());
                yield terms.any(oneOf.values().stream().map(each -> subject.is(value(each))));
            }
            case Expr.Conditional choice -> {
                Term condition = holds(choice.condition());
                yield condition.choose(
                        valueIf(condition, () -> value(choice.then())),
                        valueIf(condition.not(), () -> value(choice.otherwise())));
            }
            case Expr.Slice slice -> value(slice.operand()).slice(slice.high(), slice.low());
            case Expr.Checked checked -> {
                Term operand = value(checked.operand());
                require(operand.within(checked.range()));
                yield operand;
            }
            case Expr.Lookup lookup -> call(lookup);
            case Expr.Count count -> lists.count(count.items());
            case Expr.Element element -> lists.element(element);
            case Expr.Item item -> lists.item(item);
            case Expr.Serves serves -> inputs.serves(serves, value(serves.key()));
            case Expr.Phase phase -> {
                Ring ring = inputs.queue().ring();
                Term isOddLap = index(ring).dividedBy(value(ring.depth())).slice(0, 0);
                yield phase.firstLap() ? isOddLap.not() : isOddLap;
            }
            case Expr.RingValue value -> ringValue(value);
            case Expr.Input input
            when input.source() == Expr.Source.RESULT -> results.getOrDefault(input.name(), terms.no());
            case Expr.PayloadLength length
            when length.source() == Expr.Source.OPERAND -> lists.length(length.variable());
            case Expr.Input input
            when input.source() == Expr.Source.ENDED_CONTEXT || input.source() == Expr.Source.ENDED_OPERAND ->
                ofEnded(input);
            case Expr.Input input -> read(input, null);
            case Expr.Read read -> read(read, null);
            case Expr.ReadExtension read -> read(read, null);
            case Expr.Load load -> read(load, null);
            case Expr.CounterValue counter -> read(counter, null);
            case Expr.FirstEnded first -> read(first, null);
            case Expr.ItemIndex index -> lists.indexOf(index.variable());
            case Expr.Alone alone -> read(alone, null);
            case Expr.Follows follows -> read(follows, null);
            case Expr.Calls counter -> read(counter, null);
        };
    }

    private Term ofEnded(Expr input) {
        Term value = terms.no();
        for (Ended each : ended) {
            value = each.when().choose(valueIf(each.when(), () -> read(input, each.queue())), value);
        }
        return value;
    }

    private Term read(Expr input, @Nullable QueueMatch endedQueue) {
        Expr standIn = inputs.standIn(input, endedQueue);
        if (standIn != null) {
            return value(standIn);
        }
        Reading reading = Objects.requireNonNull(inputs.read(input, endedQueue));
        assume(reading.isUnexplained());
        readsNewCode = readsNewCode.or(reached.and(reading.isNewCode()));
        return reading.value();
    }

    private Term binary(Expr.Binary binary) {
        Term a = value(binary.left());
        Supplier<Term> b = () -> value(binary.right());
        return switch (binary.operator()) {
            case AND -> a.isNotZero().and(valueIf(a.isNotZero(), b).isNotZero());
            case OR -> a.isNotZero().or(valueIf(a.is(0), b).isNotZero());
            case ADD -> a.plus(b.get());
            case SUBTRACT -> a.minus(b.get());
            case MULTIPLY -> a.times(b.get());
            case DIVIDE -> a.dividedBy(b.get());
            case REMAINDER -> a.modulo(b.get());
            case UNITS -> a.dividedUpBy(b.get());
            case MIN -> a.min(b.get());
            case MAX -> a.max(b.get());
            case POWER_OF_TWO -> a.max(b.get()).powerOfTwo();
            case BIT_AND -> a.and(b.get());
            case BIT_OR -> a.or(b.get());
            case BIT_XOR -> a.xor(b.get());
            case EQUAL -> a.is(b.get());
            case NOT_EQUAL -> a.isNot(b.get());
            case LESS -> a.below(b.get());
            case LESS_EQUAL -> a.atMost(b.get());
            case GREATER -> b.get().below(a);
            case GREATER_EQUAL -> b.get().atMost(a);
        };
    }

    private Term call(Expr.Lookup lookup) {
        Mapping map = inputs.table(lookup.mapping());
        List<Term> keys = lookup.arguments().stream().map(this::value).toList();
        Term hasValue = terms.no();
        Term value = terms.no();
        for (Mapping.Row row : map.rows().reversed()) {
            Term matches = terms.yes();
            for (int i = 0; i < keys.size(); i++) {
                matches = matches.and(matches(
                        row.patterns().get(i), keys.get(i), map.keys().get(i).type()));
            }
            Mapping.Value result = row.result();
            hasValue = matches.choose(terms.of(result != null), hasValue);
            value = matches.choose(result == null ? terms.no() : terms.of(result.exact(map.result())), value);
        }
        require(hasValue);
        return value;
    }

    private Term matches(Mapping.Pattern pattern, Term key, ValueType type) {
        return pattern.isWildcard()
                ? terms.yes()
                : terms.any(pattern.values().stream().map(each -> key.is(terms.of(each.exact(type)))));
    }

    private Term ringValue(Expr.RingValue value) {
        Ring ring = inputs.queue().rings().stream()
                .filter(each -> each.name().equals(value.ring()))
                .findFirst()
                .orElse(null);
        if (ring == null) {
            return ofEnded(value);
        }
        Reading free = inputs.read(value, null);
        return switch (value.property()) {
            case INDEX -> Objects.requireNonNull(free).value();
            case NEXT -> free != null ? free.value() : index(ring).plus(span(ring));
            case SLOT, TAG, LINK -> (free != null ? free.value() : index(ring)).modulo(value(ring.depth()));
            case SPAN -> span(ring);
            case SIZE -> size(ring);
        };
    }

    private Term index(Ring ring) {
        return value(new Expr.RingValue(ring.name(), Expr.Property.INDEX));
    }

    Term size(Ring ring) {
        Term known = sizes.get(ring.name());
        if (known != null || inputs.queue() instanceof CompletionQueue) {
            return known != null ? known : value(ring.slotSize());
        }
        Term size = inputs.anySize(ring);
        inputs.unknowns.assume(size.atMost(value(ring.slotSize()).times(ring.maxSpan())));
        return size;
    }

    Term span(Ring ring) {
        if (inputs.queue() instanceof CompletionQueue) {
            return terms.yes();
        }
        Term slots = size(ring).dividedUpBy(value(ring.slotSize()).max(terms.yes()));
        return ring.equals(inputs.queue().ring()) ? slots.max(terms.yes()) : slots;
    }
}
