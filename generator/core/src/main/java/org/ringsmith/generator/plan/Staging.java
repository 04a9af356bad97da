package org.ringsmith.generator.plan;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;

/**
 * Where an encoder that takes one field at a time keeps their bits, and the steps that then write each byte once. Arrays and
 * nested layouts are kept whole, and all other fields in cells.
 */
public final class Staging {
    /** One unit of a word, which is called by its path and, in an array, its index. */
    public record Cell(String word, Unit unit) {}

    /**
     * When a step is taken.
     *
     * @param chosen the innermost alternative that must be in use, if any
     * @param idleUnion a union in it that must have none in use, if any
     */
    public record Guard(
            Field.@Nullable Choice chosen, @Nullable String idleUnion) {
        /** While those alternatives are in use. An inner one never is without the outer ones. */
        public static Guard of(List<Field.Choice> choices) {
            return new Guard(choices.isEmpty() ? null : choices.getLast(), null);
        }
    }

    /** Writes some bytes. */
    public sealed interface Step {
        Guard guard();
    }

    /** A cell, or else a unit of zeros. */
    public record OfUnit(Guard guard, Unit unit, @Nullable Cell cell) implements Step {}

    /** An array or a nested layout. */
    public record OfEntry(Guard guard, Entry entry) implements Step {}

    /** More zeros than are worth storing one unit at a time. */
    public record OfZeros(Guard guard, int byteOffset, int byteSize) implements Step {}

    /** A cell or else an entry, with its bytes and the alternatives that it lies in. */
    private record Part(@Nullable Cell cell, @Nullable Entry entry, int start, int end, List<Field.Choice> choices) {}

    /** In a larger layout, the offsets of single stores of zeros could overflow a class file's constant pool. */
    private static final int MOST_ENTRIES_TO_UNROLL = 256;

    private final LayoutPlan plan;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Cell, Cell> widened = new LinkedHashMap<>();

    public Staging(LayoutPlan plan) {
        this.plan = plan;
        BitSet all = new BitSet();
        all.set(0, plan.layout().byteSize());
        cover(parts(), List.of(), all);
    }

    /** What an encoder takes and a decoder gives: all but the nested layouts that have no field. */
    public static List<Entry> entriesOf(LayoutPlan plan) {
        return plan.entries().stream()
                .filter(entry -> !(entry instanceof Child child
                        && child.layout().fields().isEmpty()))
                .toList();
    }

    /** From the bottom up, with each union's alternatives one after the other. */
    public List<Step> steps() {
        return steps;
    }

    public Collection<Cell> cells() {
        return widened.values();
    }

    /** The same field, with its pieces where they lie in its cells. */
    public Quantity staged(Quantity field) {
        List<Piece> pieces = new ArrayList<>();
        for (Piece piece : field.pieces()) {
            Unit unit = Objects.requireNonNull(widened.get(cellOf(field, piece.unit())))
                    .unit();
            int below = Byte.SIZE * (piece.unit().byteOffset() - unit.byteOffset());
            pieces.add(new Piece(unit, below + piece.unitBit(), piece.valueBit(), piece.bits()));
        }
        return field.in(pieces);
    }

    public Cell cellOf(Quantity field, Unit unit) {
        return new Cell(wordOf(field), unit);
    }

    private String wordOf(Quantity field) {
        Field leaf = field.parts().getFirst();
        LayoutPlan.Word word = Objects.requireNonNull(plan.wordOf(leaf));
        return word.path()
                + (word.count() == 0 ? "" : "[" + (leaf.wordOffset() - word.byteOffset()) / word.byteSize() + "]");
    }

    private List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        Map<String, List<Quantity>> byWord = new LinkedHashMap<>();
        for (Entry entry : entriesOf(plan)) {
            switch (entry) {
                case Child child ->
                    parts.add(whole(child, child.byteOffset(), child.layout().byteSize()));
                case Quantity array
                when array.isArray() ->
                    parts.add(whole(array, array.parts().getFirst().wordOffset(), array.stride()));
                case Quantity split when split.isSplit() -> {}
                case Quantity field ->
                    byWord.computeIfAbsent(wordOf(field), word -> new ArrayList<>())
                            .add(field);
            }
        }
        byWord.forEach((word, fields) -> {
            // The alternatives of a union within the word share its cells.
            List<Field.Choice> shared = fields.getFirst().choices().stream()
                    .takeWhile(choice ->
                            fields.stream().allMatch(field -> field.choices().contains(choice)))
                    .toList();
            fields.stream()
                    .flatMap(field -> field.pieces().stream())
                    .map(Piece::unit)
                    .distinct()
                    .forEach(unit -> parts.add(new Part(
                            new Cell(word, unit),
                            null,
                            unit.byteOffset(),
                            unit.byteOffset() + unit.byteSize(),
                            shared)));
        });
        parts.sort(Comparator.comparingInt(Part::start));
        return parts;
    }

    private static Part whole(Entry entry, int start, int elementSize) {
        return new Part(null, entry, start, start + elementSize * Math.max(entry.count(), 1), entry.choices());
    }

    /** Adds the steps that write those bytes while the choices hold. All the parts lie within both. */
    private void cover(List<Part> parts, List<Field.Choice> made, BitSet bytes) {
        int depth = made.size();
        Guard guard = Guard.of(made);
        BitSet gaps = (BitSet) bytes.clone();
        parts.forEach(part -> gaps.clear(part.start(), part.end()));
        Map<Integer, Runnable> byStart = new TreeMap<>();
        Map<String, List<Part>> unions = new LinkedHashMap<>();
        for (Part part : parts) {
            if (part.choices().size() > depth) {
                unions.computeIfAbsent(part.choices().get(depth).union(), union -> new ArrayList<>())
                        .add(part);
            } else {
                Step step = part.cell() == null
                        ? new OfEntry(guard, Objects.requireNonNull(part.entry()))
                        : stepOf(guard, widen(part.cell(), gaps));
                byStart.put(part.start(), () -> steps.add(step));
            }
        }
        unions.forEach(
                (union, inside) -> byStart.put(inside.getFirst().start(), () -> coverUnion(union, inside, made)));
        zeros(gaps).forEach(zeros -> byStart.put(zeros.byteOffset(), () -> steps.add(stepOf(guard, zeros))));
        byStart.values().forEach(Runnable::run);
    }

    private void coverUnion(String union, List<Part> parts, List<Field.Choice> made) {
        BitSet bytes = new BitSet();
        parts.forEach(part -> bytes.set(part.start(), part.end()));
        Map<Field.Choice, List<Part>> alternatives = new TreeMap<>(Comparator.comparingInt(Field.Choice::alternative));
        parts.forEach(part -> alternatives
                .computeIfAbsent(part.choices().get(made.size()), choice -> new ArrayList<>())
                .add(part));
        alternatives
                .values()
                .forEach(inside -> cover(inside, inside.getFirst().choices().subList(0, made.size() + 1), bytes));
        Guard idle = new Guard(Guard.of(made).chosen(), union);
        zeros(bytes).forEach(zeros -> steps.add(stepOf(idle, zeros)));
    }

    private static Step stepOf(Guard guard, Cell cell) {
        return new OfUnit(guard, cell.unit(), cell);
    }

    private static Step stepOf(Guard guard, Store zeros) {
        return zeros instanceof Store.Assemble word
                ? new OfUnit(guard, word.unit(), null)
                : new OfZeros(guard, zeros.byteOffset(), ((Store.Zeros) zeros).byteSize());
    }

    /** A narrow word amid reserved bytes takes them along, which saves their stores. */
    private Cell widen(Cell cell, BitSet gaps) {
        Unit unit = cell.unit();
        int start = unit.byteOffset() & -Integer.BYTES;
        int end = start + Integer.BYTES;
        boolean fits = unit.order().equals(ByteOrder.LITTLE_ENDIAN)
                && unit.byteOffset() + unit.byteSize() <= end
                && gaps.get(start, end).cardinality() + unit.byteSize() == Integer.BYTES;
        Cell result = fits ? new Cell(cell.word(), new Unit(start, Integer.BYTES, unit.order())) : cell;
        if (fits) {
            gaps.clear(start, end);
        }
        widened.put(cell, result);
        return result;
    }

    private List<Store> zeros(BitSet bytes) {
        List<Store> stores = new ArrayList<>();
        for (int at = bytes.nextSetBit(0); at >= 0; at = bytes.nextSetBit(bytes.nextClearBit(at))) {
            int end = bytes.nextClearBit(at);
            if (plan.entries().size() > MOST_ENTRIES_TO_UNROLL) {
                stores.add(new Store.Zeros(at, end - at));
            } else {
                EncodePlan.zeros(at, end, stores);
            }
        }
        return stores;
    }
}
