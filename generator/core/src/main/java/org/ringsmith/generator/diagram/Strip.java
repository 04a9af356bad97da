package org.ringsmith.generator.diagram;

import java.nio.ByteOrder;
import java.util.List;
import org.ringsmith.dsl.model.Field;

/** One line of a diagram, or a block of lines. */
sealed interface Strip {
    /**
     * A few bytes, read as one word. Masks have a bit for each bit of memory, from the row's first byte.
     *
     * @param gaps the bits that are drawn as reserved
     * @param prefix what stands before the offset: "and" on a further line for fields that overlap
     */
    record Row(long byteOffset, ByteOrder order, List<Piece> pieces, long gaps, String prefix) implements Strip {}

    /** Bytes that are not drawn bit by bit. {@code text} is empty where they are reserved. */
    record Fold(long byteOffset, long byteSize, String text) implements Strip {}

    /** The lines that show one alternative of a union, under a caption that says when it counts. */
    record Alternative(String caption, List<Strip> strips) implements Strip {}

    /**
     * What a row holds of one field, or of one element of an array.
     *
     * @param wrong those of its bits that are drawn in red, for the reason {@code fault}
     */
    record Piece(Field field, int element, long mask, long wrong, String fault) {
        String name() {
            return field.count() == 0 ? field.path() : field.path() + "[" + element + "]";
        }

        Piece faulty(long bits, String why) {
            return new Piece(field, element, mask, wrong | bits, fault.isEmpty() ? why : fault);
        }

        /** The number, in the field's own word, of a bit of memory. */
        int wordBit(long memoryBit) {
            int inWord = (int) ((memoryBit / 8 - field.wordOffset()) % field.wordSize());
            int significance = field.order().equals(ByteOrder.BIG_ENDIAN) ? field.wordSize() - 1 - inWord : inWord;
            return 8 * significance + (int) (memoryBit % 8);
        }
    }
}
