package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A layout's fields by their dotted paths, for tools and tests. Every generated layout class has a static
 * {@code fields()} that returns one. It calls the class's own accessors, but allocates: keep it off hot paths.
 *
 * <p>An element is named as in {@code tag[3]} or {@code sge[0].key}. A word of more than 64 bits is an array of its
 * bytes. Values are scaled and biased as the description says; a flag is 0 or 1, and an unsigned 64-bit value is its
 * bit pattern. A path that the layout lacks is an {@link IllegalArgumentException}.
 */
public interface FieldTable {

    /** The layout's size. */
    int byteSize();

    /** Every field, element and split, in all the alternatives of unions. */
    List<String> paths();

    /** Whether the field can be negative. */
    boolean isSigned(String path);

    /** Reads one field of the layout that starts at {@code offset}. */
    long get(MemorySegment segment, long offset, String path);

    /**
     * Changes one field of the layout that starts at {@code offset}.
     *
     * @throws IllegalArgumentException if the value does not fit, in which case nothing is written
     */
    void set(MemorySegment segment, long offset, String path, long value);

    /** Writes zeros, and the fixed values that lie outside unions. */
    void clear(MemorySegment segment, long offset);

    /** One line for each field, with the names of codes. Of a tagged union it shows the alternative in use. */
    String dump(MemorySegment segment, long offset);
}
