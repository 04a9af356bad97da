package org.ringsmith.dsl.model;

import java.nio.ByteOrder;
import java.util.List;

/** A run of bytes in a layout. Its bits are described by the {@link Field}s whose paths start with its name. */
public sealed interface Member {
    int byteOffset();

    int byteSize();

    Origin origin();

    /**
     * A word, or an array of words.
     *
     * @param count the array's length, or 0 if it is no array
     */
    record Word(String name, int byteOffset, int byteSize, ByteOrder order, int count, Origin origin)
            implements Member {}

    /**
     * Another layout, or an array of them.
     *
     * @param count the array's length, or 0 if it is no array
     * @param since the version that added the member itself
     */
    record Nested(String name, int byteOffset, int byteSize, Layout layout, int count, int since, Origin origin)
            implements Member {}

    /**
     * Alternatives for the same bytes.
     *
     * @param name empty if it has none
     */
    record Union(String name, int byteOffset, int byteSize, List<Member> alternatives, Origin origin)
            implements Member {}

    /**
     * Members in a row that count as one, as an alternative of a union needs. Their offsets are from the layout's start.
     *
     * @param name empty if it has none
     */
    record Group(String name, int byteOffset, int byteSize, List<Member> members, Origin origin) implements Member {}

    record Reserved(int byteOffset, int byteSize, Origin origin) implements Member {}
}
