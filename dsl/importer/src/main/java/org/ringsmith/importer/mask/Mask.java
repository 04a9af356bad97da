package org.ringsmith.importer.mask;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.source.Place;

/**
 * Bits that one macro, or a pair, marks out.
 *
 * @param stem the name without {@code _MASK} or the like
 * @param owner the struct from whose start the bits count, or null if they count within some word
 * @param sources the constants that it is made of, the mask first
 * @param flag whether it is one bit whose name does not call it a mask, and so may be a value instead
 */
public record Mask(String stem, int high, int low, @Nullable Struct owner, List<Constant> sources, boolean flag) {
    public String name() {
        return sources.getFirst().name();
    }

    public static String names(List<Mask> masks) {
        return String.join(", ", masks.stream().map(Mask::name).toList());
    }

    public Place place() {
        return sources.getFirst().place();
    }

    /** Whether an option with this prefix picks it. */
    public boolean startsWith(String prefix) {
        return owner == null && (stem.startsWith(prefix) || name().startsWith(prefix));
    }

    public int top() {
        return Math.max(high, low);
    }

    public int bottom() {
        return Math.min(high, low);
    }

    /** The comments of its constants. */
    public String doc() {
        return sources.stream()
                .map(Constant::doc)
                .filter(doc -> !doc.isEmpty())
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    public boolean overlaps(Mask other) {
        return bottom() <= other.top() && other.bottom() <= top();
    }

    /** Whether it is a value of that field, as {@code X_MODE_FAST} is of {@code X_MODE_MASK}, rather than a field. */
    boolean isValueOf(Mask field) {
        return flag && !field.flag && overlaps(field) && stem.startsWith(field.stem + "_");
    }
}
