package org.ringsmith.dsl.diff.match;

import java.util.List;
import java.util.TreeMap;
import org.ringsmith.dsl.model.Field;

/**
 * A set of bits of memory.
 *
 * @param runs the end of each run by its start; no two runs touch
 */
public record Footprint(TreeMap<Long, Long> runs) {

    public static Footprint of(List<Field> fields) {
        Footprint footprint = new Footprint(new TreeMap<>());
        for (Field field : fields) {
            long start = 8L * field.wordOffset();
            if (field.bits() == 8 * field.wordSize()) {
                footprint.add(start, start + (long) field.bits() * Math.max(field.count(), 1));
            } else {
                for (int bit = 0; bit < field.totalBits(); bit++) {
                    footprint.add(field.memoryBit(bit), field.memoryBit(bit) + 1);
                }
            }
        }
        return footprint;
    }

    private void add(long from, long to) {
        long start = from;
        long end = to;
        for (var run = runs.floorEntry(end); run != null && run.getValue() >= start; run = runs.floorEntry(end)) {
            start = Math.min(start, run.getKey());
            end = Math.max(end, run.getValue());
            runs.remove(run.getKey());
        }
        runs.put(start, end);
    }

    public boolean covers(Footprint other) {
        return other.runs.entrySet().stream().allMatch(run -> {
            var mine = runs.floorEntry(run.getKey());
            return mine != null && mine.getValue() >= run.getValue();
        });
    }

    public boolean meets(Footprint other) {
        return other.runs.entrySet().stream().anyMatch(run -> {
            var mine = runs.lowerEntry(run.getValue());
            return mine != null && mine.getValue() > run.getKey();
        });
    }
}
