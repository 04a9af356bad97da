package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field.Writer;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.Unit;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.LoadPlanner;
import org.ringsmith.generator.plan.queue.Refusals;
import org.ringsmith.generator.plan.queue.UsualEntry;

/** The words of a completion entry that are at hand in variables, and the fields that are read from them. */
final class EntryWords {
    private static final int MOST_NAMES = 3;

    private final Slots slots;
    private final QueueState state;
    private final CompletionQueue queue;
    private final LoadPlanner planner;
    private final int window;
    private final Slots.Place place;
    private final Val start;
    private final Map<Unit, Val> loaded;
    private final boolean isSecond;
    private final @Nullable EntryWords second;

    /** Reads the entry in that place, whose layout lies at the offset {@code start}. */
    EntryWords(Slots slots, Slots.Place place, Val start) {
        this(slots, place, start, false);
    }

    private EntryWords(Slots slots, Slots.Place place, Val start, boolean isSecond) {
        this.slots = slots;
        this.state = slots.state();
        this.queue = (CompletionQueue) state.queue();
        CompletionQueue.Extension extension = queue.extension();
        this.window = Geometry.window(queue, isSecond && extension != null ? extension.layout() : queue.entry());
        this.planner = new LoadPlanner(Math.min(window, Long.BYTES));
        this.place = place;
        this.start = start;
        this.loaded = new HashMap<>();
        this.isSecond = isSecond;
        this.second = isSecond || extension == null
                ? null
                : new EntryWords(slots, place.following(), slots.offset(place.following()), true);
    }

    private EntryWords(EntryWords words, Val index) {
        this.slots = words.slots;
        this.state = words.state;
        this.queue = words.queue;
        this.window = words.window;
        this.planner = words.planner;
        this.place = new Slots.Place(words.place.ring(), index);
        this.start = words.start;
        this.loaded = words.loaded;
        this.isSecond = words.isSecond;
        this.second = words.second;
    }

    Slots.Place place() {
        return place;
    }

    Val index() {
        return place.index();
    }

    /** The same words, where their entry's index is told in another way. */
    EntryWords at(Val otherIndex) {
        return new EntryWords(this, otherIndex);
    }

    /** The words of the entry's second slot, with none of them at hand yet. They take its fields as {@link Expr.Read}. */
    EntryWords secondSlot(Block body) {
        return new EntryWords(slots, place.following(), body.let("second_at", slots.offset(place.following())), true);
    }

    /** The loads that the expressions need, in the order of memory, each with the fields that it serves. */
    private Map<Unit, List<Field>> share(Stream<Expr> exprs) {
        List<Field> fields = exprs.flatMap(ExprTree::parts)
                .flatMap(expr -> expr instanceof Expr.Read read ? Stream.of(read.field()) : Stream.empty())
                .distinct()
                .toList();
        planner.share(fields);
        Map<Unit, List<Field>> loads = new TreeMap<>(Comparator.comparingInt(Unit::byteOffset)
                .thenComparingInt(Unit::byteSize)
                .thenComparing(load -> load.order().toString()));
        fields.stream()
                .sorted(Comparator.comparingLong(field -> field.memoryBit(0)))
                .forEach(field -> planner.loads(field)
                        .forEach(load -> loads.computeIfAbsent(load, unused -> new ArrayList<>())
                                .add(field)));
        return loads;
    }

    /** Loads into a local the word that tells whether the entry is new. */
    void loadFirst(Expr ready, Block body) {
        share(Stream.of(ready)).keySet().forEach(load -> loaded.put(load, body.let("owner_word", word(load))));
    }

    /**
     * Copies the words that the plan needs to fields of the queue, which {@code kept} then reads. One bounds check
     * serves all the loads, and accessors agree with the checks whatever the device does next.
     */
    void copyTo(EntryWords kept, CompletionPlan plan, Block body) {
        Stream<Expr> present = Stream.ofNullable(queue.extension()).map(CompletionQueue.Extension::present);
        Set<Expr> deciding = ownReads(plan.deciding()).collect(Collectors.toSet());
        EntryWords target = isSecond ? Objects.requireNonNull(kept.second) : kept;
        target.share(ownReads(Stream.concat(plan.parts(), present))).forEach((load, fields) -> {
            // A word that only accessors read is put in order when they do.
            boolean raw = load.byteSize() >= Integer.BYTES
                    && load.order().equals(ByteOrder.BIG_ENDIAN)
                    && fields.stream().map(Expr.Read::new).noneMatch(deciding::contains);
            Val value = word(raw ? new Unit(load.byteOffset(), load.byteSize(), ByteOrder.LITTLE_ENDIAN) : load);
            List<String> names = fields.stream().map(Field::name).distinct().toList();
            String name = names.size() <= MOST_NAMES
                    ? String.join("_", names) + "_word"
                    : String.join("_", names.subList(0, MOST_NAMES - 1)) + "_etc_word";
            int last = load.byteOffset() + load.byteSize() - 1;
            String doc = "%s of the current entry%s%s: %s."
                    .formatted(
                            load.byteSize() == 1 ? "Byte " + last : "Bytes " + load.byteOffset() + " to " + last,
                            isSecond ? "'s second slot" : "",
                            raw ? ", reversed" : "",
                            String.join(", ", names));
            Val field = state.field(
                    List.of(load, isSecond),
                    () -> new org.ringsmith.generator.ir.Field(name, value.type(), Writer.POLLER, null, doc));
            body.set(field, value);
            target.loaded.put(load, raw ? new Val.ByteSwap(field, load.byteSize(), value.type()) : field);
        });
    }

    /** What the expressions read of this slot. */
    private Stream<Expr> ownReads(Stream<Expr> exprs) {
        return exprs.flatMap(ExprTree::parts).flatMap(part -> switch (part) {
            case Expr.Read read when !isSecond -> Stream.of(part);
            case Expr.ReadExtension(Field field) when isSecond -> Stream.of(new Expr.Read(field));
            default -> Stream.empty();
        });
    }

    /** One test for each word that holds any of these bits. */
    Stream<Val> haveBits(List<UsualEntry.Bits> wanted) {
        Map<Unit, Long> masks = new LinkedHashMap<>();
        Map<Unit, Long> values = new HashMap<>();
        for (UsualEntry.Bits bits : wanted) {
            for (int bit = bits.low(); bit < bits.field().bits(); bit++) {
                long memoryBit = bits.field().memoryBit(bit);
                Unit load = planner.loads(bits.field()).stream()
                        .filter(each -> memoryBit / 8 >= each.byteOffset()
                                && memoryBit / 8 < each.byteOffset() + each.byteSize())
                        .findFirst()
                        .orElseThrow();
                long place = 1L << load.position(memoryBit);
                masks.merge(load, place, (all, one) -> all | one);
                values.merge(load, bits.value().testBit(bit) ? place : 0, (all, one) -> all | one);
            }
        }
        return masks.entrySet().stream().map(each -> {
            Val word =
                    each.getValue() >>> Integer.SIZE == 0 ? word(each.getKey()).asInt() : word(each.getKey());
            Basic type = word.type() == I32 ? I32 : I64;
            return word.and(Val.bits(each.getValue(), type))
                    .with(Sign.EQUAL, Val.bits(Objects.requireNonNull(values.get(each.getKey())), type));
        });
    }

    private Val word(Unit load) {
        Val variable = loaded.get(load);
        return variable != null ? variable : slots.load(load, start, window);
    }

    private Val field(Field field) {
        return Reads.field(field, planner, this::word);
    }

    private Values.Leaves leaves() {
        Values.Leaves fields = (expr, values) -> switch (expr) {
            case Expr.Read read -> field(read.field());
            case Expr.ReadExtension read -> Objects.requireNonNull(second).field(read.field());
            default -> null;
        };
        CompletionQueue.Extension extension = isSecond ? null : queue.extension();
        return fields.or((expr, values) -> {
            if (!(expr instanceof Expr.RingValue || expr instanceof Expr.Phase)) {
                return null;
            }
            Val span = extension == null ? Val.number(1) : values.simplest(Exprs.add(extension.present(), Expr.TRUE));
            return slots.position(index(), index().plus(span)).of(expr, values);
        });
    }

    Values values() {
        return state.values(leaves());
    }

    /** Likewise, with what {@code others} knows, after giving a local to each field and each table's value that is read. */
    Values values(Stream<Expr> exprs, Block body, Values.Leaves others) {
        List<Expr> parts = exprs.flatMap(ExprTree::parts).distinct().toList();
        Map<Expr, Val> locals = new HashMap<>();
        Values values = state.values(Values.Leaves.of(locals).or(leaves()).or(others));
        for (Expr part : parts) {
            if (part instanceof Expr.Read(Field field) && parts.size() > 1) {
                locals.put(part, local(field, values.number(part), body));
            }
        }
        for (Expr part : parts) {
            if (part instanceof Expr.Lookup lookup && !Refusals.isLate(part)) {
                locals.put(part, body.let(lookup.mapping().name(), values.number(part)));
            }
        }
        return values;
    }

    private static Val local(Field field, Val value, Block body) {
        if (field.range().equals(Range.U32)) {
            return body.let(field.name(), value.asInt()).unsigned(Integer.SIZE);
        }
        return body.let(field.name(), Values.NARROW.contains(field.range()) ? value.asInt() : value);
    }
}
