package org.ringsmith.generator.plan;

import java.util.ArrayList;
import java.util.List;

/** Consecutive numbers, which one range test can match. */
public record Run(long first, long last) {

    /** The values as runs of one, or of three or more. None crosses the point where an int changes sign. */
    public static List<Run> of(List<Long> values) {
        long[] sorted =
                values.stream().mapToLong(Long::longValue).distinct().sorted().toArray();
        List<Run> runs = new ArrayList<>();
        for (int first = 0; first < sorted.length; ) {
            int last = first;
            while (last + 1 < sorted.length
                    && sorted[last + 1] == sorted[last] + 1
                    && sorted[last] != Integer.MAX_VALUE) {
                last++;
            }
            last = last - first < 2 ? first : last;
            runs.add(new Run(sorted[first], sorted[last]));
            first = last + 1;
        }
        return runs;
    }

    public boolean isSingle() {
        return first == last;
    }
}
