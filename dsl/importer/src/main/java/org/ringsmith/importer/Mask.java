package org.ringsmith.importer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Place;
import org.ringsmith.importer.c.Struct;

/**
 * Bits that one macro, or a pair, marks out.
 *
 * @param stem the name without {@code _MASK} or the like
 * @param owner the struct from whose start the bits count, or null if they count within some word
 * @param sources the constants that it is made of, the mask first
 * @param flag whether it is one bit whose name does not call it a mask, and so may be a value instead
 */
record Mask(String stem, int high, int low, @Nullable Struct owner, List<Constant> sources, boolean flag) {
    String name() {
        return sources.getFirst().name();
    }

    static String names(List<Mask> masks) {
        return String.join(", ", masks.stream().map(Mask::name).toList());
    }

    Place place() {
        return sources.getFirst().place();
    }

    /** Whether an option with this prefix picks it. */
    boolean startsWith(String prefix) {
        return owner == null && (stem.startsWith(prefix) || name().startsWith(prefix));
    }

    int top() {
        return Math.max(high, low);
    }

    /** The field, named by what follows the prefix; {@code base} is the number here of its word's bit 0. */
    Word.Bits field(int prefixLength, int base) {
        String rest =
                prefixLength < stem.length() ? stem.substring(prefixLength) : stem.substring(stem.lastIndexOf('_') + 1);
        List<String> docs = sources.stream()
                .map(Constant::doc)
                .filter(doc -> !doc.isEmpty())
                .distinct()
                .toList();
        String name = Names.lower(rest.replaceFirst("^_+(?=[A-Za-z])", ""));
        return new Word.Bits(Names.legal(name), high - base, low - base, Word.Meaning.PLAIN, String.join("\n", docs));
    }
}
