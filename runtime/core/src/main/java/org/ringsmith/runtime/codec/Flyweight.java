package org.ringsmith.runtime.codec;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one layout at some place in memory, and can be moved to another. It serves one thread at a time. The protected
 * members serve generated code.
 *
 * @param <F> the generated class
 */
// Only the very same object is known to be unchanged.
@SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
public abstract class Flyweight<F> {
    /** The offset while it has no place. Adding a field's offset leaves it negative. */
    static final long NOWHERE = Integer.MIN_VALUE;

    /** The memory that is wrapped. */
    protected MemorySegment segment = MemorySegment.NULL;

    /** Where the layout starts in it. */
    protected long offset = NOWHERE;

    private final int byteSize;
    private @Nullable ByteBuffer buffer;
    private @Nullable MemorySegment view;

    Flyweight(int byteSize) {
        this.byteSize = byteSize;
    }

    /**
     * Goes to an offset in a segment, at any alignment. Each class has its own copy of this method, so that the JIT compiler
     * learns for each whether its segment ever changes.
     *
     * @throws IndexOutOfBoundsException unless the whole layout lies in the segment
     */
    public abstract F wrap(MemorySegment segment, long offset);

    /**
     * Goes to an index in a buffer. The buffer's position and byte order are neither used nor changed. This allocates only if
     * the buffer is not the one that was wrapped last.
     *
     * @throws IndexOutOfBoundsException unless the whole layout lies below the buffer's limit
     */
    public final F wrap(ByteBuffer buffer, int index) {
        MemorySegment whole = view;
        if (whole == null || this.buffer != buffer) {
            whole = MemorySegment.ofBuffer(buffer.duplicate().clear());
            this.buffer = buffer;
            view = whole;
        }
        return wrap(whole, index);
    }

    /**
     * Goes to another offset in what was wrapped last.
     *
     * @throws IndexOutOfBoundsException as {@code wrap} does
     */
    public abstract F moveTo(long offset);

    /** Takes that place, or else is left with none. */
    final void place(long start) {
        ByteBuffer limiting = segment == view ? buffer : null;
        try {
            // The JIT compiler takes these checks out of a loop, each for offsets of its own type.
            if (limiting == null) {
                Objects.checkIndex(start, segment.byteSize() - byteSize + 1);
            } else {
                Objects.checkIndex(start == (int) start ? (int) start : -1, limiting.limit() - byteSize + 1);
            }
        } catch (IndexOutOfBoundsException e) {
            throw noRoom(start, limiting == null ? segment.byteSize() : limiting.limit());
        }
        offset = start;
    }

    private IndexOutOfBoundsException noRoom(long start, long limit) {
        offset = NOWHERE;
        if (segment == MemorySegment.NULL) {
            return new IndexOutOfBoundsException("no memory is wrapped; call wrap() before moveTo()");
        }
        return new IndexOutOfBoundsException("a layout of " + byteSize + " bytes at offset " + start
                + " does not lie within the " + limit + " that are wrapped");
    }
}
