package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.CodeMatch;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.match.WireBits;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;

/** One version's view of a sample. The new version gets the old one's values, under its own names and numbers. */
final class QueueInputs {
    /** Longer lists are not tried. */
    private static final Range LIST_LENGTH = Range.of(0, 4200);

    private static final Range USUAL_LIST_LENGTH = Range.of(0, 4);
    private static final Range USUAL_BUFFER_LENGTH = Range.unsigned(16);
    private static final Range COUNTER = Range.unsigned(40);
    private static final String ENTRY = "entry";

    /**
     * An input's value.
     *
     * @param hint asks for a sample in which it has another
     */
    record Reading(BigInteger value, Consumer<BigInteger> hint) {
        static Reading constant(BigInteger value) {
            return new Reading(value, other -> {});
        }
    }

    private final Trial trial;
    private final boolean isNew;
    private final Function<Expr, BigInteger> evaluate;
    private @Nullable QueueMatch ended;
    private boolean hasNewCode;

    QueueInputs(Trial trial, boolean isNew, Function<Expr, BigInteger> evaluate) {
        this.trial = trial;
        this.isNew = isNew;
        this.evaluate = evaluate;
    }

    /** From here on, the request and the context of this queue can be read. */
    void end(String queue) {
        Pairing<Queue> queues = trial.device().queues;
        ended = find(queues, queue).map(trial.device()::queue).orElse(null);
    }

    <T> String oldName(Pairing<T> things, String name) {
        return isNew ? things.oldName(name) : name;
    }

    private <T> Optional<Pairing.Pair<T>> find(Pairing<T> things, String name) {
        return isNew ? things.ofNew(name) : things.ofOld(name);
    }

    Reading input(Expr.Input input) {
        QueueMatch other = ended;
        return switch (input.source()) {
            case CONTEXT -> variable(Sample.CONTEXT, trial.queue().context, input);
            case OPERAND, PARAMETER -> variable("", trial.arguments(), input);
            case ENDED_CONTEXT, ENDED_OPERAND -> {
                if (other == null) {
                    yield free("ended " + input.name(), input.range());
                }
                boolean context = input.source() == Expr.Source.ENDED_CONTEXT;
                String scope = other.before.name() + (context ? " context " : " request ");
                yield variable(scope, context ? other.context : other.operands, input);
            }
            case RESULT -> throw new IllegalArgumentException("a result is no input");
        };
    }

    private Reading variable(String scope, Pairing<Variable> variables, Expr.Input input) {
        String root = input.variable();
        Optional<Variable> old = oldVariable(variables, root);
        if (old.isEmpty()) {
            return variables.added().stream()
                    .filter(added -> isNew && added.name().equals(root))
                    .findFirst()
                    .map(added -> Reading.constant(unsaid(added, input)))
                    .orElseGet(() -> free(scope + input.name(), input.range()));
        }
        String name = scope + old.get().name() + input.name().substring(root.length());
        ValueType type = old.get().type();
        if (type instanceof ValueType.Payload payload) {
            return input instanceof Expr.PayloadInline && !payload.mayBeInline()
                    ? Reading.constant(BigInteger.ZERO)
                    : free(name, input.range());
        }
        BigInteger value = trial.sample().get(name, random -> draw(old.get(), input, random));
        if (!isNew) {
            return new Reading(value, other -> hint(name, other, type));
        }
        ValueType newType = variables.ofNew(root).orElseThrow().after().type();
        BigInteger translated = trial.device().translate(value, type, newType);
        if (!newType.range().contains(translated)) {
            throw Refusal.explained();
        }
        return new Reading(translated, other -> hint(name, other, type));
    }

    private Optional<Variable> oldVariable(Pairing<Variable> variables, String name) {
        return isNew
                ? variables.ofNew(name).map(Pairing.Pair::before)
                : variables.before().stream()
                        .filter(old -> old.name().equals(name))
                        .findFirst();
    }

    private void hint(String name, BigInteger value, ValueType type) {
        Enumeration codes = DeviceMatch.enumerationOf(type);
        boolean named = codes == null
                || (codes.style() == Enumeration.Style.FLAGS
                        ? value.andNot(codes.range().max()).signum() == 0
                        : codes.member(value.longValue()).isPresent());
        if (named && type.range().contains(value)) {
            trial.search().hint(name, value);
        }
    }

    private BigInteger draw(Variable old, Expr.Input input, Random random) {
        // Defaults are the likeliest way through a context's rules.
        Optional<Expr> fallback =
                isNew || !random.nextBoolean() ? Optional.empty() : fallback(trial.queue().before, input);
        return fallback.map(evaluate)
                .filter(old.type().range()::contains)
                .orElseGet(() -> isRingSize(old, input)
                        ? Sample.drawSize(old.type().range(), random)
                        : Sample.draw(old.type(), random));
    }

    private static Optional<Expr> fallback(Queue queue, Expr.Input input) {
        return queue.context().values().stream()
                .filter(value ->
                        input.source() == Expr.Source.CONTEXT && value.name().equals(input.name()))
                .findFirst()
                .map(Context.Value::fallback);
    }

    private boolean isRingSize(Variable old, Expr.Input input) {
        return input.source() == Expr.Source.CONTEXT
                && trial.queue().before.rings().stream()
                        .flatMap(ring -> Stream.of(ring.depth(), ring.slotSize()))
                        .flatMap(ExprTree::parts)
                        .anyMatch(part ->
                                part instanceof Expr.Input size && size.name().equals(old.name()));
    }

    /** What an old caller is taken to give for a new input: its default, or else the value nearest to 0. */
    private BigInteger unsaid(Variable added, Expr.Input input) {
        return fallback(trial.queue().after, input)
                .map(evaluate)
                .orElse(added.fallback()
                        .max(input.range().min())
                        .min(input.range().max()));
    }

    /** An input that both versions call the same. */
    Reading free(String name, Range range) {
        return free(name, range, range);
    }

    private Reading free(String name, Range range, Range usual) {
        return new Reading(trial.sample().get(name, random -> Sample.draw(usual, random)), other -> {
            if (range.contains(other)) {
                trial.search().hint(name, other);
            }
        });
    }

    Reading counter(String name) {
        return free(name, COUNTER);
    }

    Reading length(Items.Operand list) {
        String root = list.variable();
        Optional<Variable> old = oldVariable(trial.arguments(), root);
        if (old.isEmpty()
                || (old.get().type() instanceof ValueType.Payload && isInline(root) != (list instanceof Items.Bytes))) {
            return Reading.constant(BigInteger.ZERO);
        }
        return free(old.get().name() + list.path().substring(root.length()) + ".count", LIST_LENGTH, USUAL_LIST_LENGTH);
    }

    private boolean isInline(String payload) {
        return evaluate.apply(new Expr.PayloadInline(Expr.Source.OPERAND, payload))
                        .signum()
                != 0;
    }

    Reading item(Items.Operand list, int index, String member, Range range) {
        String root = list.variable();
        String name =
                oldName(trial.arguments(), root) + list.path().substring(root.length()) + "[" + index + "]." + member;
        // A long list of large buffers would always be refused for its total, which would hide its other limits.
        return free(name, range, member.equals("length") && index > 0 ? USUAL_BUFFER_LENGTH : range);
    }

    /** A field that was there before has the value that it had, wherever it now lies. */
    Reading field(Field field) {
        Layout oldEntry = ((CompletionQueue) trial.queue().before).entry();
        Layout newEntry = ((CompletionQueue) trial.queue().after).entry();
        BigInteger entry = trial.sample().get(ENTRY, random -> drawEntry(oldEntry, random));
        // Another layout altogether has no changes reported for it, and so must be held to the old bytes.
        boolean isSameLayout = trial.device().layouts.joins(oldEntry.name(), newEntry.name());
        Field source = isNew && isSameLayout
                ? trial.device()
                        .layout(oldEntry, newEntry)
                        .leafOfNew(field.path())
                        .map(Pairing.Pair::before)
                        .orElse(field)
                : field;
        BigInteger value = WireBits.decode(Slot.of(source), rawOf(entry, source));
        if (isNew && isSameLayout && source.type() != null && field.type() != null) {
            CodeMatch codes = trial.device().codes(source.type(), field.type());
            if (codes.isTakenByOldCode(value.longValue())) {
                throw Refusal.explained();
            }
            hasNewCode |= codes.isNew(value.longValue());
            value = trial.device().translate(value, source.type(), field.type());
        }
        return new Reading(
                value,
                other -> WireBits.encode(Slot.of(source), other)
                        .filter(raw ->
                                source.fixed() == null && oldEntry.fields().contains(source))
                        .ifPresent(raw -> trial.search().hint(ENTRY, withRaw(entry, source, raw))));
    }

    /** Whether the entry that was read holds a code which only the new version names. */
    boolean hasNewCode() {
        return hasNewCode;
    }

    private static BigInteger drawEntry(Layout layout, Random random) {
        BigInteger entry = BigInteger.ZERO;
        for (Field field : layout.fields()) {
            if (field.isScalar() && (field.choices().isEmpty() || random.nextBoolean())) {
                BigInteger raw = field.type() != null && random.nextInt(8) > 0
                        ? Sample.draw(new ValueType.Named(field.type()), random)
                        : Sample.draw(Range.unsigned(field.bits()), random);
                entry = withRaw(entry, field, field.fixed() == null ? raw : Range.unsignedValue(field.fixed()));
            }
        }
        return entry;
    }

    private static BigInteger rawOf(BigInteger entry, Field field) {
        long raw = 0;
        for (int bit = 0; bit < Math.min(field.bits(), Long.SIZE); bit++) {
            raw |= entry.testBit((int) field.memoryBit(bit)) ? 1L << bit : 0;
        }
        return Range.unsignedValue(raw);
    }

    private static BigInteger withRaw(BigInteger entry, Field field, BigInteger raw) {
        BigInteger result = entry;
        for (int bit = 0; bit < field.bits(); bit++) {
            int at = (int) field.memoryBit(bit);
            result = raw.testBit(bit) == result.testBit(at) ? result : result.flipBit(at);
        }
        return result;
    }
}
