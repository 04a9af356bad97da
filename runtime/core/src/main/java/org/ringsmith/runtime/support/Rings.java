package org.ringsmith.runtime.support;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.ringsmith.runtime.Regions;

/** Checks, views and bulk stores for the memory of generated queues. */
public final class Rings {
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final VarHandle LONGS_OF_16 = words(16, Long.BYTES, ByteOrder.nativeOrder());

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
     * @throws IllegalArgumentException if the region is missing, too small, misaligned, read-only or on the heap
     */
    public static MemorySegment region(Regions regions, String name, long byteSize) {
        MemorySegment memory = regions.segment(name);
        long alignment = Math.clamp(Long.lowestOneBit(byteSize), 1, Long.BYTES);
        String fault;
        if (memory.byteSize() < byteSize) {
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

    /** Copies bytes to an offset in a ring, and goes on at the ring's start if they reach its end. */
    public static void copy(MemorySegment from, long offset, long length, MemorySegment ring, long at) {
        if (length >= 16 && length <= 32 && at + length <= ring.byteSize()) {
            // Two moves that may overlap cost less than a loop or a call.
            long last = length - 16;
            LONGS_OF_16.set(ring, at, 0L, (long) LONGS_OF_16.get(from, offset, 0L));
            LONGS_OF_16.set(ring, at, 1L, (long) LONGS_OF_16.get(from, offset, 1L));
            LONGS_OF_16.set(ring, at + last, 0L, (long) LONGS_OF_16.get(from, offset + last, 0L));
            LONGS_OF_16.set(ring, at + last, 1L, (long) LONGS_OF_16.get(from, offset + last, 1L));
        } else {
            copyWrapping(from, offset, length, ring, at);
        }
    }

    private static void copyWrapping(MemorySegment from, long offset, long length, MemorySegment ring, long at) {
        long first = Math.min(length, ring.byteSize() - at);
        MemorySegment.copy(from, offset, ring, at, first);
        if (first < length) {
            MemorySegment.copy(from, offset + first, ring, 0, length - first);
        }
    }

    /** Zeroes bytes within one slot. */
    public static void zero(MemorySegment ring, long at, long length) {
        if (length >= 16) {
            long last = at + length - 16;
            for (long i = at; i < last; i += 16) {
                LONGS_OF_16.set(ring, i, 0L, 0L);
                LONGS_OF_16.set(ring, i, 1L, 0L);
            }
            LONGS_OF_16.set(ring, last, 0L, 0L);
            LONGS_OF_16.set(ring, last, 1L, 0L);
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
