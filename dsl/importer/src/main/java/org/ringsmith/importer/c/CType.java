package org.ringsmith.importer.c;

import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A C type, with typedefs followed. */
public sealed interface CType permits CType.Scalar, CType.Array, CType.Aligned, CType.Unknown, Struct {
    long byteSize();

    int alignment();

    /** Without the alignment that a typedef gave it. */
    default CType plain() {
        return this;
    }

    /** Why its size is not known, or empty. */
    default String problem() {
        return "";
    }

    enum Kind {
        UNSIGNED,
        SIGNED,
        /** Plain {@code char}: signed in arithmetic, a byte in a layout. */
        CHARACTER,
        POINTER,
        FLOATING
    }

    record Scalar(
            long byteSize,
            Kind kind,
            ByteOrder order,
            @Nullable Enumeration enumeration) implements CType {
        static final Scalar POINTER = of(8, Kind.POINTER);

        static Scalar of(long byteSize, Kind kind) {
            return new Scalar(byteSize, kind, ByteOrder.LITTLE_ENDIAN, null);
        }

        @Override
        public int alignment() {
            return (int) byteSize;
        }

        public boolean isInteger() {
            return kind != Kind.POINTER && kind != Kind.FLOATING;
        }
    }

    /** A flexible array has a count of 0. */
    record Array(CType element, long count) implements CType {
        @Override
        public long byteSize() {
            return element.byteSize() * count;
        }

        @Override
        public int alignment() {
            return element.alignment();
        }

        @Override
        public String problem() {
            return element.problem();
        }
    }

    record Aligned(CType type, int alignment) implements CType {
        @Override
        public long byteSize() {
            return type.byteSize();
        }

        @Override
        public CType plain() {
            return type.plain();
        }

        @Override
        public String problem() {
            return type.problem();
        }
    }

    record Unknown(String problem) implements CType {
        @Override
        public long byteSize() {
            return 0;
        }

        @Override
        public int alignment() {
            return 1;
        }
    }
}
