package org.ringsmith.runtime.support;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.ringsmith.runtime.Regions;

/** Checks, views and bulk stores for the memory of generated queues. */
public final class Rings {
    private static final long LARGEST_REGION = 1L << 32;
    private static final long LONGEST_SHORT_COPY = 64;
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final ValueLayout.OfLong LITTLE_LONG = LONG.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS_OF_16 = words(16, Long.BYTES, ByteOrder.nativeOrder());
    private static final VarHandle LONGS_OF_32 = words(32, Long.BYTES, ByteOrder.nativeOrder());
    private static final VarHandle LONGS_OF_64 = words(64, Long.BYTES, ByteOrder.nativeOrder());

    private Rings() {}

    /**
     * A handle for the words of a window of memory, with the coordinates (segment, window's offset, word's number). It
     * checks the bounds of the whole window, so the compiler makes one check serve all its words.
     */
    public static VarHandle words(int windowSize, int wordSize, ByteOrder order) {
        ValueLayout word = switch (wordSize) {
            case 1 -> ValueLayout.JAVA_BYTE;
            case 2 -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case 4 -> ValueLayout.JAVA_INT_UNALIGNED;
            default -> LONG;
        };
        return MemoryLayout.sequenceLayout(windowSize / wordSize, word.withOrder(order))
                .varHandle(MemoryLayout.PathElement.sequenceElement())
                .withInvokeExactBehavior();
    }

    /**
     * The first bytes of a region, which are all that the queue can then touch.
     *
     * @throws IllegalArgumentException if the region is missing, of a wrong size, misaligned, read-only or on the heap
     */
    public static MemorySegment region(Regions regions, String name, long byteSize) {
        return region(regions, name, byteSize, Long.BYTES);
    }

    /** The same, for a region in which no word has more than {@code widestWord} bytes. */
    public static MemorySegment region(Regions regions, String name, long byteSize, int widestWord) {
        MemorySegment memory = regions.segment(name);
        long alignment = Math.clamp(Long.lowestOneBit(byteSize), 1, widestWord);
        String fault;
        if (byteSize > LARGEST_REGION) {
            fault = "would need " + byteSize + " bytes, but 4 GiB is the most; choose a smaller depth";
        } else if (memory.byteSize() < byteSize) {
            fault = "has " + memory.byteSize() + " bytes, but needs " + byteSize;
        } else if (!memory.isNative()) {
            fault = "is on the Java heap, where no device can reach it; allocate it from an Arena";
        } else if (memory.isReadOnly()) {
            fault = "is read-only";
        } else if (memory.address() % alignment != 0) {
            fault = "must start at a multiple of " + alignment + ", so that its words are stored whole";
        } else {
            return memory.asSlice(0, byteSize);
        }
        throw new IllegalArgumentException("the region '" + name + "' " + fault);
    }

    /** Where a slot starts. An offset that it knows not to be negative saves the compiler a second bounds check. */
    public static long offset(long slot, int slotSizeLog2) {
        return (slot << slotSizeLog2) & (LARGEST_REGION - 1);
    }

    /** An offset that may have passed the end of a ring, whose last offset is {@code last}. */
    public static long wrap(long offset, long last) {
        return offset & last & (LARGEST_REGION - 1);
    }

    /**
     * Copies bytes to an offset in a ring, and goes on at the ring's start if they reach its end.
     *
     * <p>This method is too long for HotSpot to inline, and should stay so: with its checks inside, the method that
     * posts would grow too large to be inlined in turn. But it must not hold the shorter lengths too, or the first compiler
     * gives up on it, and it may then never be optimized.
     */
    public static void copy(MemorySegment from, long offset, long length, MemorySegment ring, long at) {
        long to = offset(at, 0);
        if (length < 8 || length > LONGEST_SHORT_COPY || at + length > ring.byteSize()) {
            copyWrapping(from, offset, length, ring, at);
        } else if (length >= 32) {
            LONGS_OF_32.set(ring, to, 0L, (long) LONGS_OF_32.get(from, offset, 0L));
            LONGS_OF_32.set(ring, to, 1L, (long) LONGS_OF_32.get(from, offset, 1L));
            LONGS_OF_32.set(ring, to, 2L, (long) LONGS_OF_32.get(from, offset, 2L));
            LONGS_OF_32.set(ring, to, 3L, (long) LONGS_OF_32.get(from, offset, 3L));
            // The second move may overlap the first, which costs less than a tail of smaller moves.
            long last = length - 32;
            if (last != 0) {
                LONGS_OF_32.set(ring, to + last, 0L, (long) LONGS_OF_32.get(from, offset + last, 0L));
                LONGS_OF_32.set(ring, to + last, 1L, (long) LONGS_OF_32.get(from, offset + last, 1L));
                LONGS_OF_32.set(ring, to + last, 2L, (long) LONGS_OF_32.get(from, offset + last, 2L));
                LONGS_OF_32.set(ring, to + last, 3L, (long) LONGS_OF_32.get(from, offset + last, 3L));
            }
        } else if (length >= 16) {
            move16(from, offset, ring, to);
            move16(from, offset + length - 16, ring, to + length - 16);
        } else {
            move8(from, offset, ring, to);
            move8(from, offset + length - 8, ring, to + length - 8);
        }
    }

    private static void move16(MemorySegment from, long offset, MemorySegment ring, long to) {
        LONGS_OF_16.set(ring, to, 0L, (long) LONGS_OF_16.get(from, offset, 0L));
        LONGS_OF_16.set(ring, to, 1L, (long) LONGS_OF_16.get(from, offset, 1L));
    }

    private static void move8(MemorySegment from, long offset, MemorySegment ring, long to) {
        ring.set(LONG, to, from.get(LONG, offset));
    }

    private static void copyWrapping(MemorySegment from, long offset, long length, MemorySegment ring, long at) {
        long first = Math.min(length, ring.byteSize() - at);
        MemorySegment.copy(from, offset, ring, at, first);
        if (first < length) {
            MemorySegment.copy(from, offset + first, ring, 0, length - first);
        }
    }

    /** One little-endian word of so many bytes from that offset, with zeros past their end. */
    public static long word(MemorySegment from, long offset, int length, int index) {
        int skipped = index * Long.BYTES;
        if (length - skipped >= Long.BYTES) {
            return from.get(LITTLE_LONG, offset + skipped);
        }
        long word = 0;
        for (int i = length - 1; i >= skipped; i--) {
            word = word << Byte.SIZE | Byte.toUnsignedLong(from.get(ValueLayout.JAVA_BYTE, offset + i));
        }
        return word;
    }

    /** Zeroes 16 bytes. */
    public static void zero16(MemorySegment ring, long at) {
        LONGS_OF_16.set(ring, at, 0L, 0L);
        LONGS_OF_16.set(ring, at, 1L, 0L);
    }

    /** Zeroes 32 bytes. */
    public static void zero32(MemorySegment ring, long at) {
        LONGS_OF_32.set(ring, at, 0L, 0L);
        LONGS_OF_32.set(ring, at, 1L, 0L);
        LONGS_OF_32.set(ring, at, 2L, 0L);
        LONGS_OF_32.set(ring, at, 3L, 0L);
    }

    /** Zeroes 64 bytes. */
    public static void zero64(MemorySegment ring, long at) {
        LONGS_OF_64.set(ring, at, 0L, 0L);
        LONGS_OF_64.set(ring, at, 1L, 0L);
        LONGS_OF_64.set(ring, at, 2L, 0L);
        LONGS_OF_64.set(ring, at, 3L, 0L);
        LONGS_OF_64.set(ring, at, 4L, 0L);
        LONGS_OF_64.set(ring, at, 5L, 0L);
        LONGS_OF_64.set(ring, at, 6L, 0L);
        LONGS_OF_64.set(ring, at, 7L, 0L);
    }

    /** Zeroes bytes within one slot. */
    public static void zero(MemorySegment ring, long at, long length) {
        if (length >= 16) {
            long last = at + length - 16;
            for (long i = at; i < last; i += 16) {
                zero16(ring, i);
            }
            zero16(ring, last);
        } else if (length >= 8) {
            ring.set(LONG, at, 0L);
            ring.set(LONG, at + length - 8, 0L);
        } else {
            for (long i = 0; i < length; i++) {
                ring.set(ValueLayout.JAVA_BYTE, at + i, (byte) 0);
            }
        }
    }
}
