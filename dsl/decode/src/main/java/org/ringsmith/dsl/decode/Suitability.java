package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.ringsmith.dsl.decode.request.Reading;

/**
 * How well an input suits a device.
 *
 * @param best the grade of the entry, request or line that suits it best
 * @param share the part of them that has that grade
 */
record Suitability(Grade best, double share) {
    enum Grade {
        NONE,
        /** Nothing is against it, and little for it. */
        WEAK,
        /** Its codes are known, but reserved bits are set or it holds no error. */
        FAIR,
        GOOD
    }

    static final int MOST_JUDGED = 64;
    static final Comparator<Suitability> BETTER =
            Comparator.comparing(Suitability::best).thenComparingDouble(Suitability::share);

    /** It does not suit at all if half of it is at odds with the device. */
    static Suitability of(List<Entry> entries, List<DumpedRequests.Found> requests, List<CodeLines.Explained> codes) {
        List<Grade> each = new ArrayList<>();
        entries.stream().filter(entry -> !isBlank(entry)).map(Suitability::of).forEach(each::add);
        requests.stream()
                .limit(MOST_JUDGED)
                .map(request -> of(request.reading()))
                .forEach(each::add);
        codes.stream()
                .limit(MOST_JUDGED)
                .map(line -> !line.fits() ? Grade.NONE : line.own() ? Grade.GOOD : Grade.WEAK)
                .forEach(each::add);
        if (each.isEmpty()
                && !entries.isEmpty()
                && entries.stream()
                        .allMatch(entry ->
                                entry.verdict() == Entry.Verdict.UNWRITTEN && !isZero(entry) && entry.isPlausible())) {
            // The marks of one device's unused slots may be successes to another.
            return new Suitability(Grade.FAIR, 1);
        }
        if (each.isEmpty() || 2 * Collections.frequency(each, Grade.NONE) >= each.size()) {
            return new Suitability(Grade.NONE, 0);
        }
        // Zeros beside one entry are rather the rest of a larger one, of another device.
        boolean halfBlank = entries.size() <= 4 && entries.stream().anyMatch(Suitability::isBlank);
        Grade best = Collections.max(each);
        return new Suitability(halfBlank ? Grade.WEAK : best, (double) Collections.frequency(each, best) / each.size());
    }

    private static boolean isBlank(Entry entry) {
        return entry.verdict() == Entry.Verdict.UNWRITTEN || isZero(entry);
    }

    private static boolean isZero(Entry entry) {
        return Arrays.equals(entry.bytes(), new byte[entry.bytes().length]);
    }

    private static Grade of(Entry entry) {
        if (entry.holdsNonsense()) {
            return entry.isKnownFailure() ? Grade.WEAK : Grade.NONE;
        }
        boolean clean = ReservedBits.of(entry).isEmpty();
        boolean failed = entry.code().isPresent() && entry.verdict() != Entry.Verdict.SUCCESS;
        if (entry.verdict() == Entry.Verdict.OTHER && !failed) {
            return clean ? Grade.WEAK : Grade.NONE;
        }
        return failed ? (clean ? Grade.GOOD : Grade.FAIR) : (clean ? Grade.FAIR : Grade.NONE);
    }

    private static Grade of(Reading reading) {
        return switch (reading.trust()) {
            case CONFIRMED -> reading.marks() > 1 ? Grade.GOOD : Grade.WEAK;
            case LIKELY -> Grade.FAIR;
            case POSSIBLE -> Grade.WEAK;
            case POOR -> Grade.NONE;
        };
    }
}
