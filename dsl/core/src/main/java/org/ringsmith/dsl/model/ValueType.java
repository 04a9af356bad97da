package org.ringsmith.dsl.model;

/** The type of an operand, a context value, a result, or a map's key or value. */
public sealed interface ValueType {

    /** The numbers that stand for this type's values; for a list, those of its elements. */
    Range range();

    record Bool() implements ValueType {
        @Override
        public Range range() {
            return Range.BIT;
        }
    }

    record Int(Range range) implements ValueType {}

    /** An enum, a flag set or the codes of an error table. */
    record Named(Enumeration enumeration) implements ValueType {
        @Override
        public Range range() {
            return enumeration.range();
        }
    }

    /** A kind of request, numbered by its place in {@link Requests#kinds()}. */
    record Kind(Requests requests) implements ValueType {
        @Override
        public Range range() {
            return Range.of(0, requests.kinds().size() - 1L);
        }
    }

    /** A list of integers, such as {@code u64[]}. */
    record IntList(Range range) implements ValueType {}

    /** The verbs types {@code Payload}, {@code Buffers}, which is never inline, and {@code Bytes}, which always is. */
    record Payload(boolean mayBeInline, boolean mayBeBuffers) implements ValueType {
        @Override
        public Range range() {
            return Range.U64;
        }
    }
}
