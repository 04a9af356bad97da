package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ringsmith.dsl.model.Field;

/** Sets of bits within one word. */
public final class WordBits {
    private WordBits() {}

    /** Both ends are included. */
    public record Run(int high, int low) {
        public int width() {
            return high - low + 1;
        }

        @Override
        public String toString() {
            return high == low ? "[" + low + "]" : "[" + high + ":" + low + "]";
        }
    }

    public static BitSet of(List<Field> fields) {
        BitSet bits = new BitSet();
        fields.forEach(field -> bits.set(field.lowBit(), field.lowBit() + field.bits()));
        return bits;
    }

    /** The lowest first. */
    public static List<Run> free(BitSet taken, int wordBits) {
        List<Run> runs = new ArrayList<>();
        int low = taken.nextClearBit(0);
        while (low < wordBits) {
            int next = taken.nextSetBit(low);
            int end = next < 0 ? wordBits : Math.min(next, wordBits);
            runs.add(new Run(end - 1, low));
            low = taken.nextClearBit(end);
        }
        return runs;
    }
}
