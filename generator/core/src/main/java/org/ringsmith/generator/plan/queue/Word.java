package org.ringsmith.generator.plan.queue;

import java.nio.ByteOrder;
import java.util.List;
import org.ringsmith.dsl.model.queue.Expr;

/**
 * One store of 1, 2, 4 or 8 bytes, assembled in a register.
 *
 * @param constant the bits that are known beforehand, in this word's byte order
 * @param terms the other parts, which do not overlap
 * @param swapped parts of the other byte order: they are joined, and their bytes reversed together
 * @param contents the fields in it, for a comment
 */
public record Word(
        int byteOffset,
        int byteSize,
        ByteOrder order,
        long constant,
        List<Term> terms,
        List<Term> swapped,
        List<String> contents) {

    /** Bits of a value, from {@code lowBit} on, placed at {@code shift}. Any higher bits fall off the word. */
    public record Term(Expr value, int lowBit, int shift) {}
}
