package org.ringsmith.runtime.support;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** The word types and value checks of generated layout classes. Each check is small enough to be inlined. */
public final class Codec {
    /** A byte. */
    public static final ValueLayout.OfByte U8 = ValueLayout.JAVA_BYTE;

    /** A little-endian word of 16 bits, at any address. */
    public static final ValueLayout.OfShort LE16 = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** A little-endian word of 32 bits, at any address. */
    public static final ValueLayout.OfInt LE32 = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** A little-endian word of 64 bits, at any address. */
    public static final ValueLayout.OfLong LE64 = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** A big-endian word of 16 bits, at any address. */
    public static final ValueLayout.OfShort BE16 = LE16.withOrder(ByteOrder.BIG_ENDIAN);

    /** A big-endian word of 32 bits, at any address. */
    public static final ValueLayout.OfInt BE32 = LE32.withOrder(ByteOrder.BIG_ENDIAN);

    /** A big-endian word of 64 bits, at any address. */
    public static final ValueLayout.OfLong BE64 = LE64.withOrder(ByteOrder.BIG_ENDIAN);

    private Codec() {}

    /** Refuses a value that is no unsigned number of that many bits, which must be fewer than 32. */
    public static void checkFits(String field, int value, int bits) {
        if (value >>> bits != 0) {
            throw misfit(field, value, bits, false, 1, 0);
        }
    }

    /** Refuses a value that is no unsigned number of that many bits, which must be fewer than 64. */
    public static void checkFits(String field, long value, int bits) {
        if (value >>> bits != 0) {
            throw misfit(field, value, bits, false, 1, 0);
        }
    }

    /** The unsigned raw bits for which {@code raw * scale + bias} is the value; refuses a value that has none. */
    public static long unsignedBits(String field, long value, int bits, long scale, long bias) {
        long unbiased = value - bias;
        long raw = Long.bitCount(scale) == 1
                ? unbiased >>> Long.numberOfTrailingZeros(scale)
                : Long.divideUnsigned(unbiased, scale);
        if ((raw & mask(bits)) * scale != unbiased) {
            throw misfit(field, value, bits, false, scale, bias);
        }
        return raw;
    }

    /** The two's complement bits for which {@code raw * scale + bias} is the value; refuses a value that has none. */
    public static long signedBits(String field, long value, int bits, long scale, long bias) {
        long unbiased = value - bias;
        long raw = unbiased / scale;
        int spare = Long.SIZE - bits;
        if (((raw << spare) >> spare) * scale != unbiased) {
            throw misfit(field, value, bits, true, scale, bias);
        }
        return raw & mask(bits);
    }

    /** Refuses any value but the one that the description fixes. */
    public static void checkFixed(String field, boolean isTheFixedValue) {
        if (!isTheFixedValue) {
            throw new IllegalArgumentException(field + " is fixed, and cannot be given another value");
        }
    }

    /** Refuses a tag that does not select the alternative that is being written. */
    public static void checkTag(String tag, boolean selects, String alternative) {
        if (!selects) {
            throw new IllegalArgumentException(tag + " does not select " + alternative);
        }
    }

    /** Returns the number of a field's alternative; refuses the field if another is chosen already. 0 stands for none. */
    public static int choose(String field, int chosen, int alternative) {
        if (chosen != 0 && chosen != alternative) {
            throw new IllegalArgumentException(
                    field + " cannot be set, since another alternative of its union has been");
        }
        return alternative;
    }

    /** Returns the chosen alternative, which is this one if there was none and the tag selects it. They must not disagree. */
    public static int followTag(String tag, boolean selects, String name, int chosen, int alternative) {
        checkTag(tag, selects || chosen != alternative, name);
        return selects && chosen == 0 ? alternative : chosen;
    }

    /** Fills an array with new elements, and returns it. */
    public static <T> T[] filled(T[] array, Supplier<T> maker) {
        Arrays.setAll(array, index -> maker.get());
        return array;
    }

    /** Refuses an array of the wrong length. */
    public static void checkLength(String field, int length, int expected) {
        if (length != expected) {
            throw new IllegalArgumentException(field + " has " + expected + " elements, not " + length);
        }
    }

    /** Refuses a layout that does not lie wholly within the segment. */
    public static void checkBounds(MemorySegment segment, long offset, int size) {
        Objects.checkFromIndexSize(offset, size, segment.byteSize());
    }

    /**
     * A handle of one word in a layout, whose coordinates are a segment and the layout's offset. It checks the bounds of the whole
     * layout, so that the JIT compiler needs one check for all its words.
     */
    public static VarHandle word(int layoutSize, ValueLayout type, int byteOffset) {
        return MemoryLayout.structLayout(
                        MemoryLayout.sequenceLayout(byteOffset, U8),
                        type,
                        MemoryLayout.sequenceLayout(layoutSize - byteOffset - type.byteSize(), U8))
                .varHandle(MemoryLayout.PathElement.groupElement(1))
                .withInvokeExactBehavior();
    }

    /** Writes zeros. */
    public static void zero(MemorySegment segment, long offset, int size) {
        checkBounds(segment, offset, size);
        long at = 0;
        for (; at <= size - Long.BYTES; at += Long.BYTES) {
            segment.set(LE64, offset + at, 0);
        }
        for (; at < size; at++) {
            segment.set(U8, offset + at, (byte) 0);
        }
    }

    /** Lets a writer fill in zeroed scratch memory, and copies that to the segment unless the writer throws. */
    public static void writeWhole(MemorySegment segment, long offset, int size, ObjLongConsumer<MemorySegment> writer) {
        // Scratch of the same kind as the target: accessors that have seen both heap and native memory are slower.
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment scratch = segment.isNative() ? arena.allocate(size) : MemorySegment.ofArray(new byte[size]);
            writer.accept(scratch, 0);
            MemorySegment.copy(scratch, 0, segment, offset, size);
        }
    }

    /** Hands each element of a list of the right length to a writer, with its index. */
    public static <T> void writeEach(String field, List<T> elements, int expected, ObjIntConsumer<T> writer) {
        checkLength(field, elements.size(), expected);
        for (int i = 0; i < expected; i++) {
            writer.accept(elements.get(i), i);
        }
    }

    private static long mask(int bits) {
        return -1L >>> (Long.SIZE - bits);
    }

    private static IllegalArgumentException misfit(
            String field, long value, int bits, boolean signed, long scale, long bias) {
        long min = (signed ? -1L << (bits - 1) : 0) * scale + bias;
        long max = (signed ? ~(-1L << (bits - 1)) : mask(bits)) * scale + bias;
        boolean pastLong = max < min;
        return new IllegalArgumentException(field + " cannot hold " + (pastLong ? Long.toUnsignedString(value) : value)
                + ": it takes " + min + " to " + (pastLong ? Long.toUnsignedString(max) : max)
                + (scale == 1 ? "" : " in steps of " + scale));
    }
}
