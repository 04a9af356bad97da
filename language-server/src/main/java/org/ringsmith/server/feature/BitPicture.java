package org.ringsmith.server.feature;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;

/**
 * A word as a datasheet draws it, with the address of each byte below: {@code #} for the bits in question, {@code -}
 * for those of other fields and {@code .} for free ones.
 */
final class BitPicture {
    private static final int BYTES_PER_ROW = 4;
    private static final int MAX_ROWS = 4;

    private BitPicture() {}

    /** The word is that of {@code sample}. Of a very wide word, only the rows from the lowest marked bit on are drawn. */
    static String of(Field sample, BitSet marked, BitSet taken) {
        int rows = Math.ceilDiv(sample.wordSize(), BYTES_PER_ROW);
        int lowest = Math.clamp(marked.nextSetBit(0) / (8 * BYTES_PER_ROW), 0, Math.max(0, rows - MAX_ROWS));
        List<String> drawn = new ArrayList<>();
        for (int row = Math.min(rows, lowest + MAX_ROWS) - 1; row >= lowest; row--) {
            drawn.add(row(sample, row, marked, taken));
        }
        return String.join("\n\n", drawn);
    }

    private static String row(Field sample, int row, BitSet marked, BitSet taken) {
        StringBuilder numbers = new StringBuilder("bit ");
        StringBuilder bits = new StringBuilder("    ");
        StringBuilder addresses = new StringBuilder("byte");
        for (int index = Math.min(sample.wordSize(), (row + 1) * BYTES_PER_ROW) - 1;
                index >= row * BYTES_PER_ROW;
                index--) {
            numbers.append(String.format(Locale.ROOT, " %-4d%4d", 8 * index + 7, 8 * index));
            bits.append(' ');
            for (int bit = 8 * index + 7; bit >= 8 * index; bit--) {
                bits.append(marked.get(bit) ? '#' : taken.get(bit) ? '-' : '.');
            }
            int inWord = sample.order().equals(ByteOrder.BIG_ENDIAN) ? sample.wordSize() - 1 - index : index;
            addresses.append(String.format(" %-8s", FieldText.offset((long) sample.wordOffset() + inWord)));
        }
        return numbers + "\n" + bits + "\n" + addresses.toString().stripTrailing();
    }
}
