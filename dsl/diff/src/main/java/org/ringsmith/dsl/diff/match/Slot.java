package org.ringsmith.dsl.diff.match;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/**
 * Somewhere in a layout that holds one value, or an array of them: a field, or the fields of a split.
 *
 * @param parts the most significant first
 */
public record Slot(
        String path,
        List<Field> parts,
        @Nullable Enumeration type,
        Field.Encoding encoding,
        @Nullable Long fixed,
        Origin origin) {

    public static Slot of(Field field) {
        return new Slot(field.path(), List.of(field), field.type(), field.encoding(), field.fixed(), field.origin());
    }

    public static Slot of(Layout.Split split) {
        return new Slot(split.path(), split.parts(), null, Field.Encoding.PLAIN, null, split.origin());
    }

    public boolean isSplit() {
        return parts.size() > 1 || !path.equals(parts.getFirst().path());
    }

    public Field first() {
        return parts.getFirst();
    }

    public String name() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** A split is as new as its newest part. */
    public int since() {
        return parts.stream().mapToInt(Field::since).max().orElseThrow();
    }

    /** Of one element. */
    public int bits() {
        int bits = 0;
        for (Field part : parts) {
            bits += part.bits();
        }
        return bits;
    }

    public int count() {
        return first().count();
    }

    public int elements() {
        return Math.max(count(), 1);
    }

    public boolean isAlwaysZero() {
        return fixed != null && fixed == 0;
    }

    public boolean isFixedAndNotZero() {
        return fixed != null && fixed != 0;
    }

    /** As {@link Field#memoryBit}. */
    public long memoryBit(int element, int bit) {
        int rest = bit;
        for (Field part : parts.reversed()) {
            if (rest < part.bits()) {
                return part.memoryBit(rest) + 8L * element * part.wordSize();
            }
            rest -= part.bits();
        }
        throw new IndexOutOfBoundsException(bit);
    }

    public Footprint footprint() {
        return Footprint.of(parts);
    }

    public boolean isAlternativeTo(Slot other) {
        return first().isAlternativeTo(other.first());
    }

    public String place() {
        return parts.stream().map(FieldText::place).collect(Collectors.joining(" and "));
    }
}
