package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.importer.source.Identifiers;

/**
 * Masks that may share a word: they stand close together, start alike and have no bit in common.
 *
 * @param startsAgain whether only its bits part it from the run before
 */
record Run(List<Mask> masks, boolean startsAgain) {
    static final int NEAR_LINES = 12;

    static List<Run> of(List<Mask> masks) {
        List<Run> runs = new ArrayList<>();
        for (Mask mask : masks) {
            boolean alike = !runs.isEmpty() && runs.getLast().goesOnWith(mask);
            if (!alike
                    || runs.getLast().masks().stream()
                            .anyMatch(other -> other.overlaps(mask) && !mask.isValueOf(other))) {
                runs.add(new Run(new ArrayList<>(), alike));
            }
            runs.getLast().masks().add(mask);
        }
        return runs;
    }

    private boolean goesOnWith(Mask mask) {
        Mask last = masks.getLast();
        int distance = mask.place().line() - last.place().line();
        int shared = sharedParts(masks.getFirst(), mask);
        int usual = masks.size() > 1
                ? sharedParts(masks.getFirst(), last)
                : Identifiers.parts(last.stem()).size() - 1;
        return distance == 1 ? shared >= 1 : distance <= NEAR_LINES && shared >= Math.clamp(usual, 1, 3);
    }

    private static int sharedParts(Mask a, Mask b) {
        return Identifiers.parts(Identifiers.commonPrefix(List.of(a.stem(), b.stem())))
                .size();
    }

    /** The parts that all its names start with. */
    List<String> prefix() {
        return Identifiers.parts(
                Identifiers.commonPrefix(masks.stream().map(Mask::stem).toList()));
    }
}
