package org.ringsmith.generator.plan;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.Field;

/**
 * Decides which bits of a field lie where in which unit. Codecs move a word as it is declared; queues, and the zeros
 * between a codec's words, take the widest aligned units, whatever words they cut or join.
 */
public final class Packer {
    private Packer() {}

    /** The fewest aligned units that cover the bytes from {@code from} up to {@code to}. They are little-endian. */
    public static List<Unit> cover(int from, int to, int widest) {
        List<Unit> units = new ArrayList<>();
        for (int at = from; at < to; ) {
            int aligned = Integer.lowestOneBit(at | Math.min(widest, Long.BYTES));
            int size = Math.min(aligned, Integer.highestOneBit(to - at));
            units.add(new Unit(at, size, ByteOrder.LITTLE_ENDIAN));
            at += size;
        }
        return units;
    }

    /** A field in as few units of its own word as can be, the least significant first. */
    public static List<Piece> pieces(Field field) {
        List<Piece> pieces = new ArrayList<>();
        for (int done = 0; done < field.wordSize(); ) {
            int size = Integer.highestOneBit(Math.min(field.wordSize() - done, Long.BYTES));
            int inWord = isBigEndian(field) ? field.wordSize() - done - size : done;
            piece(field, 0, field.wordOffset() + inWord, size).ifPresent(pieces::add);
            done += size;
        }
        return List.copyOf(pieces);
    }

    /**
     * The bits of a field that lie in some bytes, if any do. The piece's unit has the field's byte order, in which they
     * are one run.
     *
     * @param layoutOffset where the field's layout starts, counted as {@code byteOffset} is
     */
    public static Optional<Piece> piece(Field field, int layoutOffset, int byteOffset, int byteSize) {
        int inWord = byteOffset - layoutOffset - field.wordOffset();
        int unitStart = Byte.SIZE * (isBigEndian(field) ? field.wordSize() - inWord - byteSize : inWord);
        int low = Math.max(field.lowBit(), unitStart);
        int end = Math.min(field.lowBit() + field.bits(), unitStart + Byte.SIZE * byteSize);
        if (low >= end) {
            return Optional.empty();
        }
        Unit unit = new Unit(byteOffset, byteSize, field.order());
        return Optional.of(new Piece(unit, low - unitStart, low - field.lowBit(), end - low));
    }

    private static boolean isBigEndian(Field field) {
        return field.order().equals(ByteOrder.BIG_ENDIAN);
    }
}
