package org.ringsmith.dsl.diff.question;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Field;

/** Adjacent bits of a field that lie in one byte. */
public record BitRun(int byteOffset, int lowInByte, int lowInValue, int bits) {
    public static List<BitRun> of(Field field) {
        List<BitRun> runs = new ArrayList<>();
        for (int bit = 0; bit < field.bits(); bit += runs.getLast().bits()) {
            long at = field.memoryBit(bit);
            runs.add(new BitRun((int) (at / 8), (int) (at % 8), bit, Math.min(field.bits() - bit, 8 - (int) (at % 8))));
        }
        return runs;
    }
}
