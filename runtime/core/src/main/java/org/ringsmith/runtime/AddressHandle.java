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

    private final long[] words;

    private AddressHandle(long[] words) {
        this.words = words;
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
        return words[index];
    }
}
