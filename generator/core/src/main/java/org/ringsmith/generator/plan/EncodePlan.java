package org.ringsmith.generator.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;

/**
 * Writes every byte of a stretch of memory once, from the bottom up, without reading any.
 *
 * @param alternatives the one that it writes of each union
 * @param inputs what the caller supplies: every field that is not fixed
 */
public record EncodePlan(List<Alternative> alternatives, List<Quantity> inputs, List<Store> stores) {
    /** Nobody calls a method with more, and the JIT compiler soon gives up on it. */
    public static final int MAX_INPUTS = 48;

    public static final int MAX_VARIANTS = 16;

    private static final int MAX_FIELDS = 1024;
    private static final int MAX_STORES = 128;
    private static final int MAX_UNROLLED_ZERO_BYTES = 64;

    /**
     * One plan for each way to choose among the unions of these fields, or none if they would be too many or too long. The
     * bits of the layout's other fields become zero.
     */
    static List<EncodePlan> ofFields(LayoutPlan plan, List<Field> fields) {
        List<EncodePlan> variants = new ArrayList<>();
        boolean fit = fields.size() <= MAX_FIELDS && choose(plan, fields, List.of(), variants);
        return fit ? variants : List.of();
    }

    /** The plan for one word of several fields, unless it holds a union or is an array. */
    static Optional<EncodePlan> ofWord(LayoutPlan plan, LayoutPlan.Word word, List<Quantity> fields) {
        if (fields.size() < 2
                || word.count() > 0
                || fields.stream().map(Quantity::choices).distinct().count() > 1) {
            return Optional.empty();
        }
        return Optional.of(of(List.of(), quantities(plan.joined(fields)), word.byteOffset(), word.byteSize()))
                .filter(EncodePlan::isShort);
    }

    private static boolean choose(LayoutPlan plan, List<Field> fields, List<Field.Choice> made, List<EncodePlan> out) {
        List<Field.Choice> open = fields.stream()
                .flatMap(field -> field.choices().stream())
                .filter(choice -> !made.contains(choice))
                .distinct()
                .toList();
        if (open.isEmpty()) {
            List<Quantity> all = Stream.concat(
                            fields.stream().map(Quantity::of),
                            plan.layout().splits().stream().map(Quantity::of))
                    .toList();
            List<Alternative> chosen = made.stream().map(plan::alternative).toList();
            out.add(of(chosen, quantities(plan.joined(all)), 0, plan.layout().byteSize()));
            return out.size() <= MAX_VARIANTS && out.getLast().isShort();
        }
        String union = open.getFirst().union();
        for (Field.Choice choice : open) {
            if (choice.union().equals(union) && !plan.alternative(choice).isRuledOut()) {
                List<Field> kept = fields.stream()
                        .filter(field -> field.choices().stream()
                                .allMatch(other -> !other.union().equals(union) || other.equals(choice)))
                        .toList();
                if (!choose(
                        plan,
                        kept,
                        Stream.concat(made.stream(), Stream.of(choice)).toList(),
                        out)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static List<Quantity> quantities(List<Entry> entries) {
        return entries.stream().map(Quantity.class::cast).toList();
    }

    private boolean isShort() {
        return inputs.size() <= MAX_INPUTS && stores.size() <= MAX_STORES;
    }

    private static EncodePlan of(List<Alternative> chosen, List<Quantity> quantities, int start, int byteSize) {
        List<Store> stores = new ArrayList<>();
        Map<Unit, List<Store.Term>> units = new LinkedHashMap<>();
        BitSet written = new BitSet();
        for (Quantity quantity : quantities) {
            for (Piece piece : quantity.pieces()) {
                Unit unit = piece.unit();
                for (int i = 0; i < Math.max(quantity.count(), 1); i++) {
                    int at = unit.byteOffset() + i * quantity.stride();
                    written.set(at, at + unit.byteSize());
                }
                if (quantity.isBytes()) {
                    stores.add(new Store.Copy(unit.byteOffset(), quantity));
                } else {
                    units.computeIfAbsent(unit, same -> new ArrayList<>()).add(new Store.Term(quantity, piece));
                }
            }
        }
        units.forEach((unit, terms) -> stores.add(assemble(unit, terms)));
        int end = start + byteSize;
        for (int gap = written.nextClearBit(start); gap < end; ) {
            int next = written.nextSetBit(gap);
            int gapEnd = next < 0 ? end : next;
            zeros(gap, gapEnd, stores);
            gap = written.nextClearBit(gapEnd);
        }
        stores.sort(Comparator.comparingInt(Store::byteOffset));
        return new EncodePlan(
                chosen, quantities.stream().filter(q -> q.fixed() == null).toList(), List.copyOf(stores));
    }

    private static Store assemble(Unit unit, List<Store.Term> terms) {
        long constant = 0;
        List<Store.Term> variable = new ArrayList<>();
        for (Store.Term term : terms) {
            Long fixed = term.input().fixed();
            if (fixed == null) {
                variable.add(term);
            } else {
                constant |= term.piece().placed(fixed);
            }
        }
        Quantity any = terms.getFirst().input();
        return new Store.Assemble(unit, any.count(), any.stride(), constant, List.copyOf(variable));
    }

    static void zeros(int start, int end, List<Store> stores) {
        if (end - start > MAX_UNROLLED_ZERO_BYTES) {
            stores.add(new Store.Zeros(start, end - start));
            return;
        }
        Packer.cover(start, end, Long.BYTES).forEach(unit -> stores.add(new Store.Assemble(unit, 0, 0, 0, List.of())));
    }
}
