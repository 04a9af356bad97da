package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.ringsmith.dsl.decode.request.Reading;

/** How well an input suits a device, from the worst to the best. */
enum Suitability {
    NONE,
    /** Nothing is against it, and little for it. */
    WEAK,
    /** Its codes are known, but reserved bits are set. */
    FAIR,
    GOOD;

    static final int MOST_JUDGED = 64;

    /** As well as the best thing in it suits, unless most things are at odds with the device. */
    static Suitability of(List<Entry> entries, List<DumpedRequests.Found> requests, List<CodeLines.Explained> codes) {
        List<Suitability> each = new ArrayList<>();
        entries.stream().filter(entry -> !isBlank(entry)).map(Suitability::of).forEach(each::add);
        requests.stream()
                .limit(MOST_JUDGED)
                .map(request -> of(request.reading()))
                .forEach(each::add);
        codes.stream()
                .limit(MOST_JUDGED)
                .map(line -> !line.fits() ? NONE : line.own() ? GOOD : WEAK)
                .forEach(each::add);
        if (each.isEmpty() || 2 * Collections.frequency(each, NONE) >= each.size()) {
            return NONE;
        }
        // Zeros beside one entry are rather the rest of a larger one, of another device.
        boolean halfBlank = entries.size() <= 4 && entries.stream().anyMatch(Suitability::isBlank);
        return halfBlank ? WEAK : Collections.max(each);
    }

    private static boolean isBlank(Entry entry) {
        return entry.verdict() == Entry.Verdict.UNWRITTEN
                || Arrays.equals(entry.bytes(), new byte[entry.bytes().length]);
    }

    private static Suitability of(Entry entry) {
        if (entry.holdsNonsense()) {
            return entry.isKnownFailure() ? WEAK : NONE;
        }
        boolean clean = ReservedBits.of(entry).isEmpty();
        boolean failed = entry.code().isPresent() && entry.verdict() != Entry.Verdict.SUCCESS;
        if (entry.verdict() == Entry.Verdict.OTHER && !failed) {
            return clean ? WEAK : NONE;
        }
        return failed ? (clean ? GOOD : FAIR) : (clean ? FAIR : NONE);
    }

    private static Suitability of(Reading reading) {
        return switch (reading.trust()) {
            case CONFIRMED -> GOOD;
            case LIKELY -> FAIR;
            case POSSIBLE -> WEAK;
            case POOR -> NONE;
        };
    }
}
