package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Stmt;

/** Packs assigned fields into the fewest aligned stores. Bytes that no field covers become zero. */
public final class WordPlanner {
    private final List<Placed> placed = new ArrayList<>();

    private record Placed(Field field, int layoutOffset, Expr raw) {}

    /** Adds a layout's assignments, with the layout at that offset. */
    public WordPlanner add(int layoutOffset, List<Stmt.Assignment> assignments, Ranges ranges) {
        for (Stmt.Assignment assignment : assignments) {
            Expr raw = Exprs.conditional(assignment.guard(), encoded(assignment), Expr.FALSE);
            placed.add(new Placed(assignment.field(), layoutOffset, Simplifier.simplify(raw, ranges)));
        }
        return this;
    }

    private static Expr encoded(Stmt.Assignment assignment) {
        Field.Encoding encoding = assignment.field().encoding();
        Expr raw = Exprs.binary(Operator.SUBTRACT, assignment.value(), Exprs.literal(encoding.bias()));
        raw = Exprs.binary(Operator.DIVIDE, raw, Exprs.literal(encoding.scale()));
        return encoding.signed() ? Exprs.slice(raw, assignment.field().bits() - 1, 0) : raw;
    }

    /** The stores for the bytes from {@code from} up to {@code to}, none wider than {@code widest}. */
    public List<Word> words(int from, int to, int widest) {
        List<Word> words = new ArrayList<>();
        int offset = from;
        while (offset < to) {
            int aligned = Integer.lowestOneBit(offset | Math.min(widest, Long.BYTES));
            int size = Math.min(aligned, Integer.highestOneBit(to - offset));
            words.add(word(offset, size));
            offset += size;
        }
        return words;
    }

    /** One store, in the byte order that needs the fewest swaps. */
    private Word word(int offset, int size) {
        List<Part> parts = parts(offset, size);
        long bigEndian =
                parts.stream().filter(part -> part.needs(ByteOrder.BIG_ENDIAN)).count();
        long littleEndian = parts.stream()
                .filter(part -> part.needs(ByteOrder.LITTLE_ENDIAN))
                .count();
        return word(offset, size, bigEndian > littleEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    private List<Part> parts(int offset, int size) {
        return placed.stream()
                .map(field -> Part.of(field, offset, size))
                .flatMap(Optional::stream)
                .toList();
    }

    public Word word(int offset, int size, ByteOrder order) {
        long constant = 0;
        List<Word.Term> terms = new ArrayList<>();
        List<Word.Term> swapped = new ArrayList<>();
        List<String> contents = new ArrayList<>();
        for (Part part : parts(offset, size)) {
            String name = part.placed().field().name();
            if (part.placed().raw() instanceof Expr.Literal literal) {
                constant |= part.constant(literal.value(), order);
                if (literal.value().signum() != 0 || !literal.symbol().isEmpty()) {
                    contents.add(name + " = " + ExprText.of(literal));
                }
            } else {
                boolean contiguous = !part.spansBytes() || part.needs(order);
                ByteOrder own = contiguous ? order : part.placed().field().order();
                (contiguous ? terms : swapped).add(part.term(own));
                contents.add(name);
            }
        }
        return new Word(offset, size, order, constant, terms, swapped, contents);
    }

    /** The bits of a field's value that lie in one store. */
    private record Part(Placed placed, int offset, int size, int lowBit, int highBit) {

        static Optional<Part> of(Placed placed, int offset, int size) {
            int wordStart = placed.layoutOffset() + placed.field().wordOffset();
            if (wordStart >= offset + size || wordStart + placed.field().wordSize() <= offset) {
                return Optional.empty();
            }
            int[] bits = IntStream.range(0, placed.field().bits())
                    .filter(bit -> byteOf(placed, bit) >= offset && byteOf(placed, bit) < offset + size)
                    .toArray();
            return bits.length == 0
                    ? Optional.empty()
                    : Optional.of(new Part(placed, offset, size, bits[0], bits[bits.length - 1]));
        }

        private static int byteOf(Placed placed, int valueBit) {
            return placed.layoutOffset() + (int) (placed.field().memoryBit(valueBit) / 8);
        }

        /** Bits that belong to the next store are cut off, unless they fall off the top of this one. */
        Word.Term term(ByteOrder order) {
            int shift = position(lowBit, order);
            return highBit == placed.field().bits() - 1 || position(highBit, order) == 8 * size - 1
                    ? new Word.Term(placed.raw(), lowBit, shift)
                    : new Word.Term(Exprs.slice(placed.raw(), highBit, lowBit), 0, shift);
        }

        boolean spansBytes() {
            return byteOf(placed, lowBit) != byteOf(placed, highBit);
        }

        /** Whether a store in the other byte order would need a swap for it. */
        boolean needs(ByteOrder order) {
            return spansBytes() && placed.field().order().equals(order) && !(placed.raw() instanceof Expr.Literal);
        }

        int position(int valueBit, ByteOrder order) {
            int inWord = byteOf(placed, valueBit) - offset;
            int significance = order.equals(ByteOrder.BIG_ENDIAN) ? size - 1 - inWord : inWord;
            return 8 * significance + (int) (placed.field().memoryBit(valueBit) % 8);
        }

        long constant(BigInteger value, ByteOrder order) {
            long bits = 0;
            for (int bit = lowBit; bit <= highBit; bit++) {
                bits |= value.testBit(bit) ? 1L << position(bit, order) : 0;
            }
            return bits;
        }
    }
}
