package org.ringsmith.importer;

import java.util.List;

/** A member of a layout that is being drafted. Offsets count from the layout's start. */
sealed interface Node permits Word, Node.Nested, Node.Group, Node.Comment {
    long byteOffset();

    long byteSize();

    default long end() {
        return byteOffset() + byteSize();
    }

    /** {@code count} is 0 unless it is an array. */
    record Nested(String name, long byteOffset, Draft layout, long count, String doc) implements Node {
        @Override
        public long byteSize() {
            return layout.byteSize() * Math.max(count, 1);
        }
    }

    /** A struct or union within the layout; an anonymous one has an empty name. Its members may still change. */
    record Group(String name, boolean union, long byteOffset, long byteSize, List<Node> members, String doc)
            implements Node {}

    /** Marks the place of something that takes no bytes. */
    record Comment(long byteOffset, String text) implements Node {
        @Override
        public long byteSize() {
            return 0;
        }
    }
}
