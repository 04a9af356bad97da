package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Enumeration;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/** A word, or an array of words, to which fields can be added. */
final class Word implements Node {
    /** What a C type says of a value beyond its size. */
    record Meaning(boolean signed, @Nullable Enumeration enumeration) {
        static final Meaning PLAIN = new Meaning(false, null);
    }

    /** Some bits of the word, as the header gives them: perhaps reversed, too high or shared. */
    record Bits(String name, int high, int low, Meaning meaning, String doc) {
        /** Named by what follows the prefix; {@code base} is the mask's number for its word's bit 0. */
        static Bits of(Mask mask, int prefixLength, int base) {
            String stem = mask.stem();
            String rest = prefixLength < stem.length()
                    ? stem.substring(prefixLength)
                    : stem.substring(stem.lastIndexOf('_') + 1);
            String name = Identifiers.lower(rest.replaceFirst("^_+(?=[A-Za-z])", ""));
            return new Bits(Names.legal(name), mask.high() - base, mask.low() - base, Meaning.PLAIN, mask.doc());
        }

        int top() {
            return Math.max(high, low);
        }

        int bottom() {
            return Math.min(high, low);
        }
    }

    final String name;
    final int wordSize;
    final ByteOrder order;
    final Place place;
    final String doc;
    final List<Bits> fields = new ArrayList<>();

    /** The array's length, or 0 if it is no array. */
    long count;

    Meaning meaning = Meaning.PLAIN;
    boolean pointer;

    /** An array's elements, once one of them needs fields of its own. */
    final List<Word> elements = new ArrayList<>();

    private final long byteOffset;

    Word(String name, long byteOffset, int wordSize, ByteOrder order, Place place, String doc) {
        this.name = name;
        this.byteOffset = byteOffset;
        this.wordSize = wordSize;
        this.order = order;
        this.place = place;
        this.doc = doc;
    }

    @Override
    public long byteOffset() {
        return byteOffset;
    }

    @Override
    public long byteSize() {
        return wordSize * Math.max(count, 1);
    }

    String type() {
        return wordSize == 1 ? "u8" : (order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "le") + 8 * wordSize;
    }

    Word element(int index, Names names) {
        for (int i = elements.size(); i < count; i++) {
            Word element = new Word(
                    names.claim(name + "_" + i),
                    byteOffset + (long) i * wordSize,
                    wordSize,
                    order,
                    place,
                    i == 0 ? doc : "");
            element.meaning = meaning;
            elements.add(element);
        }
        return elements.get(index);
    }
}
