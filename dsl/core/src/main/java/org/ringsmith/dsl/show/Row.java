package org.ringsmith.dsl.show;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;

/**
 * One line of the table that people read: a field, or some bytes that hold none.
 *
 * @param bytes in memory order; empty where a field shares the word of the line above
 * @param bits as in {@code le32 [15:8]}
 */
public record Row(long offset, String bytes, String bits, String name, Shown.@Nullable Value value) {
    private static final int BYTES_IN_A_ROW = 8;

    /** They show each byte of the part. */
    public static List<Row> of(Shown.Store store, Shown.Part part) {
        List<Row> rows = new ArrayList<>();
        String gap =
                part.content() == Shown.Content.LAYOUT || part.content() == Shown.Content.FILLER ? "(reserved)" : "";
        long covered = part.offset();
        Shown.Value last = null;
        for (Shown.Value value : part.fields()) {
            addBytes(store, covered, value.offset(), gap, rows);
            boolean sameWord = last != null && last.offset() == value.offset() && last.size() == value.size();
            String bytes = sameWord ? "" : spaced(store.hex(value.offset(), value.size()));
            rows.add(new Row(
                    value.offset(),
                    bytes,
                    bits(value.field(), sameWord),
                    value.field().path(),
                    value));
            covered = Math.max(covered, value.offset() + value.size());
            last = value;
        }
        addBytes(store, covered, part.offset() + part.size(), gap, rows);
        return rows;
    }

    private static void addBytes(Shown.Store store, long from, long to, String name, List<Row> rows) {
        if (from < to && isZero(store.hex(from, (int) (to - from)))) {
            rows.add(new Row(from, spaced(store.hex(from, (int) (to - from))), "", name, null));
            return;
        }
        for (long at = from; at < to; at += BYTES_IN_A_ROW) {
            rows.add(new Row(at, spaced(store.hex(at, (int) Math.min(BYTES_IN_A_ROW, to - at))), "", name, null));
        }
    }

    private static String bits(Field field, boolean sameWord) {
        String word = FieldText.word(field) + (field.count() == 0 ? "" : "[" + field.count() + "]");
        String bits = field.bits() == 8L * field.wordSize() ? "" : " [" + FieldText.bits(field) + "]";
        return (sameWord ? " ".repeat(word.length()) : word) + bits;
    }

    private static String spaced(String hex) {
        return hex.length() > 2 * BYTES_IN_A_ROW && isZero(hex)
                ? "00 x " + hex.length() / 2
                : hex.replaceAll("(..)(?!$)", "$1 ");
    }

    private static boolean isZero(String hex) {
        return hex.chars().allMatch(digit -> digit == '0');
    }
}
