package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The way to another port, as bytes in the format of one device. Applications get one from {@link
 * RdmaDevice#createAddressHandle}. It never changes, so threads and QPs may share it, and it equals only itself.
 */
public final class AddressHandle {
    /** The most bytes that a handle holds. */
    public static final int MAX_SIZE = 64;

    private static final int WORDS = MAX_SIZE / Long.BYTES;

    // Fields, since an array would cost each datagram a load and a check more.
    private final long word0;
    private final long word1;
    private final long word2;
    private final long word3;
    private final long word4;
    private final long word5;
    private final long word6;
    private final long word7;

    private AddressHandle(long[] words) {
        word0 = words[0];
        word1 = words[1];
        word2 = words[2];
        word3 = words[3];
        word4 = words[4];
        word5 = words[5];
        word6 = words[6];
        word7 = words[7];
    }

    /**
     * Copies a device's bytes, and pads them with zeros.
     *
     * @throws IllegalArgumentException if there are more than {@link #MAX_SIZE}
     */
    public static AddressHandle of(MemorySegment bytes) {
        requireFits(bytes.byteSize());
        MemorySegment padded = MemorySegment.ofArray(new long[WORDS]).copyFrom(bytes);
        return new AddressHandle(padded.toArray(ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN)));
    }

    /** The same as {@link #of}, with the bytes given as little-endian words. */
    public static AddressHandle ofWords(long... words) {
        requireFits((long) words.length * Long.BYTES);
        return new AddressHandle(Arrays.copyOf(words, WORDS));
    }

    private static void requireFits(long size) {
        if (size > MAX_SIZE) {
            throw new IllegalArgumentException("an address handle holds at most " + MAX_SIZE + " bytes, not " + size);
        }
    }

    /** The eight bytes from {@code 8 * index} on, as a little-endian number. */
    public long word(int index) {
        return switch (index) {
            case 0 -> word0;
            case 1 -> word1;
            case 2 -> word2;
            case 3 -> word3;
            case 4 -> word4;
            case 5 -> word5;
            case 6 -> word6;
            case 7 -> word7;
            default -> throw new IndexOutOfBoundsException(index);
        };
    }
}
