package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/** Clues from macros that stand within a struct, under the member that they are for. */
final class PlaceClues {
    private static final int MAJORITY = 8;
    private static final int SHORTEST_TELLING_NAME = 3;

    private final Map<Gap, List<Mask>> gaps = new LinkedHashMap<>();
    private final Map<Place, List<Holder>> holders;

    private PlaceClues(List<Holder> holders) {
        this.holders = holders.stream().collect(Collectors.groupingBy(Holder::place));
    }

    /** {@code masks} are all of the header's, since those that are tied show its style too. */
    static List<Clue> find(Header header, List<Holder> holders, List<Mask> masks) {
        PlaceClues places = new PlaceClues(holders);
        for (Mask mask : masks) {
            Gap.of(header.structs(), mask)
                    .ifPresent(gap -> places.gaps
                            .computeIfAbsent(gap, key -> new ArrayList<>())
                            .add(mask));
        }
        // Some headers put masks above their member, so a gap that shows no side goes by the header's habit.
        long down = places.gaps.entrySet().stream()
                .filter(gap -> leansDown(gap.getKey(), gap.getValue()))
                .count();
        long up = places.gaps.entrySet().stream()
                .filter(gap -> leansUp(gap.getKey(), gap.getValue()))
                .count();
        boolean habit = up >= 2 && up >= MAJORITY * down;
        Set<Struct> startingWithMasks = places.gaps.keySet().stream()
                .filter(gap -> gap.above() == null)
                .map(Gap::struct)
                .collect(Collectors.toSet());
        List<Clue> clues = new ArrayList<>();
        places.gaps.forEach((gap, within) -> {
            Struct.Member above = gap.above();
            if (above == null || leansDown(gap, within) || namesAnother(gap, within)) {
                return;
            }
            boolean usual = !startingWithMasks.contains(gap.struct());
            boolean plain = down == 0 && (leansUp(gap, within) || areFieldsOf(gap.struct(), within));
            if (names(within, above) || (usual && (habit || plain))) {
                List<Holder> words = places.holders.getOrDefault(above.place(), List.of());
                if (words.size() == 1
                        && !words.getFirst().isReserved()
                        && !words.getFirst().isElement()) {
                    String reason = "defined within the struct, under that member"
                            + (plain || names(within, above) ? "" : ", as most masks of this header are under theirs");
                    within.forEach(mask -> clues.add(new Clue(mask, words, reason)));
                }
            }
        });
        places.gaps.forEach((gap, within) -> within.forEach(mask -> places.byWordMacro(header, gap, mask, clues)));
        return clues;
    }

    /** A macro {@code X_WORD} names the member, and outweighs the place. */
    private void byWordMacro(Header header, Gap gap, Mask mask, List<Clue> clues) {
        String word = header.spellings()
                .getOrDefault(mask.stem() + "_WORD", header.spellings().get(mask.stem() + "_word"));
        if (word == null) {
            return;
        }
        clues.removeIf(clue -> clue.mask().equals(mask));
        List<Holder> named = gap.struct().members().stream()
                .flatMap(member -> holders.getOrDefault(member.place(), List.of()).stream())
                .filter(holder -> ("." + holder.path()).endsWith("." + word))
                .distinct()
                .toList();
        if (named.size() == 1) {
            clues.add(new Clue(mask, named, "their _WORD macros name that member"));
        }
    }

    /** Whether the masks seem to be for the member before them. */
    private static boolean leansUp(Gap gap, List<Mask> masks) {
        Struct.Member above = gap.above();
        Struct.Member below = gap.below();
        int top = masks.stream().mapToInt(Mask::top).max().orElse(0);
        return above != null
                && !leansDown(gap, masks)
                && (below == null
                        || names(masks, above)
                        || top >= 8 * below.type().byteSize());
    }

    /** Whether they are written as masks and named after the struct, as headers that are generated from a table have them. */
    private static boolean areFieldsOf(Struct struct, List<Mask> masks) {
        List<String> name = Identifiers.parts(struct.name());
        return !name.isEmpty()
                && masks.stream().anyMatch(mask -> !mask.flag())
                && masks.stream()
                        .allMatch(mask -> Identifiers.parts(mask.stem()).contains(name.getLast()));
    }

    /** Whether the masks seem to be for the member after them. */
    private static boolean leansDown(Gap gap, List<Mask> masks) {
        Struct.Member above = gap.above();
        Struct.Member below = gap.below();
        if (above == null || below == null) {
            return above == null;
        }
        if (masks.stream().allMatch(Mask::flag)
                && below.name().contains("flag")
                && !above.name().contains("flag")) {
            return true;
        }
        if (names(masks, above) || names(masks, below)) {
            return !names(masks, above);
        }
        IntSummaryStatistics lines = masks.stream()
                .flatMap(mask -> mask.sources().stream())
                .mapToInt(source -> source.place().line())
                .summaryStatistics();
        int top = masks.stream().mapToInt(Mask::top).max().orElse(0);
        boolean fitsOnlyBelow =
                top >= 8 * above.type().byteSize() && top < 8 * below.type().byteSize();
        boolean commented = !masks.getFirst().doc().isEmpty();
        return fitsOnlyBelow
                || (!commented
                        && lines.getMin() == above.place().line() + 2
                        && lines.getMax() + 1 == below.place().line());
    }

    /** Masks at a struct's end may be for any of its members. */
    private static boolean namesAnother(Gap gap, List<Mask> masks) {
        Struct.Member above = Objects.requireNonNull(gap.above());
        return !names(masks, above) && gap.struct().members().stream().anyMatch(member -> names(masks, member));
    }

    private static boolean names(List<Mask> masks, Struct.Member member) {
        String name = "_" + Identifiers.lower(member.name()) + "_";
        return member.name().length() >= SHORTEST_TELLING_NAME
                && masks.stream().allMatch(mask -> ("_" + Identifiers.lower(mask.stem()) + "_").contains(name));
    }
}
