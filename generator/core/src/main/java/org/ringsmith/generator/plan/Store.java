package org.ringsmith.generator.plan;

import java.util.List;

/** One step of an encoder. No two steps of an encoder write the same byte. */
public sealed interface Store {
    int byteOffset();

    /** The part of an input that goes into a unit. */
    record Term(Quantity input, Piece piece) {}

    /**
     * A unit, assembled from a constant and pieces of the inputs.
     *
     * @param count how many elements of an array it is stored to, or 0 if it is in no array
     */
    record Assemble(Unit unit, int count, int stride, long constant, List<Term> terms) implements Store {
        @Override
        public int byteOffset() {
            return unit.byteOffset();
        }
    }

    /** An input's bytes, as they are. */
    record Copy(int byteOffset, Quantity input) implements Store {}

    /** More zeros than are worth storing one unit at a time. */
    record Zeros(int byteOffset, int byteSize) implements Store {}
}
