package org.ringsmith.dsl.diff.question;

import static org.ringsmith.dsl.show.Shown.Role.CONTEXT;
import static org.ringsmith.dsl.show.Shown.Role.OPERAND;
import static org.ringsmith.dsl.show.Shown.Role.POSITION;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Shown;

/** One version's view of the unknowns. The new version gets the old one's values, under its own names and numbers. */
public final class Inputs {
    private static final ValueType BOOL = new ValueType.Bool();
    private static final Range LIST_LENGTH = Range.of(0, Integer.MAX_VALUE);

    /** The place of an item that stands for all those which have none of their own. */
    public static final String ANY_OTHER = "other";

    public final Question question;
    public final boolean isNew;
    public final Unknowns unknowns;

    private final Terms terms;
    private final QueueMatch queue;

    public Inputs(Question question, Unknowns unknowns, boolean isNew) {
        this.question = question;
        this.unknowns = unknowns;
        this.isNew = isNew;
        terms = unknowns.terms;
        queue = question.queue();
    }

    public Queue queue() {
        return queue.side(isNew);
    }

    public <T> String oldName(Pairing<T> things, String name) {
        return isNew ? things.oldName(name) : name;
    }

    /** The name of a region, or of the ring whose slot a completion queue's blank is written to. */
    public String oldName(Region region) {
        return region.name().equals(queue().ring().name())
                ? queue.before.ring().name()
                : oldName(queue.regions, region.name());
    }

    /** The queue that a completion ends. One that only this version has is paired with itself. */
    public QueueMatch ended(String name) {
        DeviceMatch device = question.device();
        Queue own = (isNew ? device.after : device.before).queues().workQueue(name);
        return device.queues.side(isNew, name).map(device::queue).orElseGet(() -> QueueMatch.ofOne(own));
    }

    /**
     * The table to look up in. One whose changed rows another rule reports keeps its old rows, so that what else changes
     * for those keys is still seen.
     */
    public Mapping table(Mapping own) {
        DeviceMatch device = question.device();
        return Stream.concat(
                        device.before.maps().stream(),
                        device.before.errors().stream().map(ErrorTable::status))
                .filter(old -> isNew
                        && question.view().brokenMaps().contains(old.name())
                        && device.isSameMap(old, own)
                        && old.keys().size() == own.keys().size())
                .findFirst()
                .map(old -> device.withRowsOf(old, own))
                .orElse(own);
    }

    /** What a literal stands for. One that was looked up when the description was read follows its {@link #table}. */
    public BigInteger value(Expr.Literal literal) {
        Expr.Lookup call = isNew && queue.after instanceof WorkQueue posting
                ? posting.sites().callOf(literal)
                : null;
        return call != null && Exprs.lookup(table(call.mapping()), call.arguments()) instanceof Expr.Literal kept
                ? kept.value()
                : literal.value();
    }

    /** The default of a context value that is new, which old callers do not give. Null for any other expression. */
    public @Nullable Expr standIn(Expr expr, @Nullable QueueMatch ended) {
        if (!isNew || !(expr instanceof Expr.Input input)) {
            return null;
        }
        QueueMatch owner = input.source() == Expr.Source.CONTEXT
                ? queue
                : input.source() == Expr.Source.ENDED_CONTEXT ? ended : null;
        Expr fallback = owner == null || owner.context.ofNew(input.name()).isPresent()
                ? null
                : owner.fallback(true, input.name());
        return fallback == null || input.source() == Expr.Source.CONTEXT
                ? fallback
                : Ending.seenFromCompletion(fallback);
    }

    /** Null unless the expression is an input by itself. Lists and their items are asked for apart. */
    public @Nullable Reading read(Expr expr, @Nullable QueueMatch ended) {
        return switch (expr) {
            case Expr.Input input -> input(input, ended);
            case Expr.Read read -> slot(false).read(read.field(), isNew);
            case Expr.ReadExtension read -> slot(true).read(read.field(), isNew);
            case Expr.Load load -> record(load).read(load.field(), isNew);
            case Expr.CounterValue counter -> plain(ownCounter(counter));
            case Expr.FirstEnded first -> plain(unknowns.flag(POSITION, ExprText.of(first)));
            case Expr.Alone alone -> plain(unknowns.flag(POSITION, "alone"));
            case Expr.Follows follows -> plain(follows(oldName(queue.entries, follows.kind())));
            case Expr.Calls calls ->
                plain(counter(queue.actions
                                .side(isNew, calls.action())
                                .map(pair -> pair.before().name())
                                .orElse(calls.action())
                        + ".calls"));
            case Expr.RingValue value -> position(value, ended);
            default -> null;
        };
    }

    /** A completion's entry, or its extension. */
    public DeviceMemory slot(boolean isExtension) {
        Function<CompletionQueue, Layout> layout = each ->
                isExtension && each.extension() != null ? each.extension().layout() : each.entry();
        return new DeviceMemory(
                question,
                unknowns,
                isExtension ? "extension." : "",
                layout.apply((CompletionQueue) queue.before),
                layout.apply((CompletionQueue) queue.after));
    }

    /** The device may change a record between two loads. */
    private DeviceMemory record(Expr.Load load) {
        Pairing.Pair<Region> region = queue.regions
                .side(isNew, load.region().name())
                .orElse(new Pairing.Pair<>(load.region(), load.region()));
        String name = region.before().name() + "'".repeat(load.serial()) + ".";
        return new DeviceMemory(
                question,
                unknowns,
                name,
                region.before().layout(),
                region.after().layout());
    }

    /** One whose width has changed keeps its low bits. */
    private Term ownCounter(Expr.CounterValue counter) {
        Range widest = queue.counters
                .side(isNew, counter.counter())
                .map(pair -> Range.unsigned(
                        Math.max(pair.before().bits(), pair.after().bits())))
                .orElse(counter.range());
        String name = oldName(queue.counters, counter.counter()) + (counter.published() ? ".published" : ".index");
        return unknowns.any(POSITION, name, widest).slice(counter.range().bits() - 1, 0);
    }

    private @Nullable Reading input(Expr.Input input, @Nullable QueueMatch ended) {
        return switch (input.source()) {
            case CONTEXT -> variable(CONTEXT, "", queue.context, input);
            // That of the request in hand follows from its lists.
            case OPERAND, PARAMETER ->
                input instanceof Expr.PayloadLength
                        ? null
                        : variable(OPERAND, "", question.part().arguments(), input);
            case ENDED_CONTEXT ->
                ended == null
                        ? plain(terms.no())
                        : variable(OPERAND, ended.before.context().name() + ".", ended.context, input);
            case ENDED_OPERAND ->
                ended == null
                        ? plain(terms.no())
                        : variable(OPERAND, ended.before.name() + ".request.", ended.operands, input);
            case RESULT -> null;
        };
    }

    private Reading variable(Shown.Role role, String scope, Pairing<Variable> variables, Expr.Input input) {
        String root = input.variable();
        Pairing.Pair<Variable> pair = pairOf(variables, root);
        if (pair == null) {
            return plain(isNew ? unsaid(variables, input) : unknowns.any(role, scope + input.name(), input.range()));
        }
        String name = scope + pair.before().name() + input.name().substring(root.length());
        ValueType type = question.view().typeOf(pair);
        if (input instanceof Expr.PayloadLength) {
            return plain(unknowns.any(role, name, input.range()));
        }
        if (type instanceof ValueType.Payload payload) {
            return form(role, name, payload, pair.side(isNew).type());
        }
        Term value = unknowns.any(
                role,
                name,
                type,
                input.source() == Expr.Source.ENDED_OPERAND
                        || (input.source() == Expr.Source.OPERAND
                                && question.part().stage() != Part.Stage.ENTRY));
        if (!isNew
                || (question.view().isLiteral()
                        && type instanceof ValueType.Int
                        && scope.isEmpty()
                        && isLimitedByRules(role))) {
            return new Reading(
                    value,
                    isLimitedByRules(role)
                            ? terms.yes()
                            : value.within(pair.before().type().range()),
                    terms.no());
        }
        Term translated = new Codes(terms, question.device())
                .translate(value, type, pair.after().type());
        return new Reading(translated, translated.within(pair.after().type().range()), terms.no());
    }

    /** Whether a payload is inline. */
    private Reading form(Shown.Role role, String name, ValueType.Payload old, ValueType own) {
        Term inline = old.mayBeInline() && old.mayBeBuffers() ? unknowns.flag(role, name) : terms.of(old.mayBeInline());
        Term isTaken = own instanceof ValueType.Payload payload
                ? inline.choose(terms.of(payload.mayBeInline()), terms.of(payload.mayBeBuffers()))
                : terms.no();
        return new Reading(inline, isTaken, terms.no());
    }

    /** Whether the part's own script refuses a number that lies outside this version's range. */
    private boolean isLimitedByRules(Shown.Role role) {
        return question.part().stage() == (role == CONTEXT ? Part.Stage.CREATION : Part.Stage.ENTRY);
    }

    /** One that is gone is paired with itself. Null for one that is new. */
    private Pairing.@Nullable Pair<Variable> pairOf(Pairing<Variable> variables, String name) {
        return variables
                .side(isNew, name)
                .or(() -> variables.removed().stream()
                        .filter(old -> !isNew && old.name().equals(name))
                        .findFirst()
                        .map(old -> new Pairing.Pair<>(old, old)))
                .orElse(null);
    }

    /** What an old caller is taken to give for a new input: its default, or else the value nearest to 0. */
    private Term unsaid(Pairing<Variable> variables, Expr.Input input) {
        BigInteger value = variables.added().stream()
                .filter(added -> added.name().equals(input.variable()))
                .findFirst()
                .map(added -> added.type() instanceof ValueType.Payload payload
                        ? Eval.bit(input instanceof Expr.PayloadInline && !payload.mayBeBuffers())
                        : added.fallback())
                .orElse(BigInteger.ZERO);
        return terms.of(value.max(input.range().min()).min(input.range().max()));
    }

    private @Nullable Reading position(Expr.RingValue value, @Nullable QueueMatch ended) {
        Ring ring = queue().rings().stream()
                .filter(each -> each.name().equals(value.ring()))
                .findFirst()
                .orElse(null);
        String property = "." + value.property().name().toLowerCase(Locale.ROOT);
        if (ring == null) {
            QueueMatch owner = Objects.requireNonNull(ended);
            return plain(unknowns.any(POSITION, oldName(owner.rings, value.ring()) + property, Ranges.COUNTER));
        }
        boolean isFree = switch (value.property()) {
            case INDEX, TAG -> true;
            // An action may come before the first entry.
            case NEXT -> question.part().stage() == Part.Stage.ACTION;
            case SLOT, LINK -> ring.isPool();
            case SPAN, SIZE -> false;
        };
        return isFree ? plain(counter(oldName(queue.rings, ring.name()) + property)) : null;
    }

    /** The size of an entry that no run has measured, such as the last one before an action. */
    public Term anySize(Ring ring) {
        return unknowns.any(POSITION, oldName(queue.rings, ring.name()) + ".size", Range.U32);
    }

    private Term counter(String name) {
        return unknowns.any(POSITION, name, Ranges.COUNTER);
    }

    private Term follows(String kind) {
        int number = queue.entries.before().stream()
                .map(entry -> entry.kind().name())
                .toList()
                .indexOf(kind);
        Term last = unknowns.unnamed(
                "the last kind", Range.of(0, queue.entries.before().size()));
        // An old caller posts no kind that is new.
        return unknowns.define(POSITION, "follows." + kind, BOOL, () -> number < 0 ? terms.no() : last.is(number + 1L));
    }

    public Term serves(Expr.Serves serves, Term key) {
        Term answer = unknowns.answer(oldName(question.device().queues, serves.queue()), key);
        unknowns.define(POSITION, ExprText.of(serves), BOOL, () -> answer);
        return answer;
    }

    /** The name of a list in the old version. */
    public String oldPath(Items.Operand list) {
        return oldName(question.part().arguments(), list.variable())
                + list.path().substring(list.variable().length());
    }

    public Term length(Items.Operand list) {
        Pairing.Pair<Variable> pair = pairOf(question.part().arguments(), list.variable());
        if (pair == null) {
            return terms.no();
        }
        Term isOfThisForm = terms.yes();
        if (pair.before().type() instanceof ValueType.Payload) {
            Term inline = variable(
                            OPERAND,
                            "",
                            question.part().arguments(),
                            new Expr.PayloadInline(Expr.Source.OPERAND, list.variable()))
                    .value();
            isOfThisForm = list instanceof Items.Bytes ? inline : inline.not();
        }
        if (isOfThisForm.isFalse()) {
            return terms.no();
        }
        Term count = unknowns.length(oldPath(list), LIST_LENGTH, isOfThisForm);
        unknowns.assume(isOfThisForm.or(count.is(0)));
        return count;
    }

    /** {@code place} is an index, or a name for an item that stands for many. */
    public Term item(Items.Operand list, Object place, String member, Range range) {
        Term value = unknowns.item(itemOf(list, place, member), range);
        // Another rule reports a list whose items have become narrower.
        unknowns.assume(value.within(range));
        return value;
    }

    public boolean hasItem(Items.Operand list, Object place, String member) {
        return unknowns.has(itemOf(list, place, member));
    }

    private Unknowns.Item itemOf(Items.Operand list, Object place, String member) {
        return new Unknowns.Item(oldPath(list), place, member, list instanceof Items.Bytes);
    }

    private Reading plain(Term value) {
        return Reading.of(terms, value);
    }
}
