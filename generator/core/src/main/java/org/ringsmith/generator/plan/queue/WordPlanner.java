package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.plan.Packer;
import org.ringsmith.generator.plan.Piece;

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
        return Packer.cover(from, to, widest).stream()
                .map(unit -> word(unit.byteOffset(), unit.byteSize()))
                .toList();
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
                .flatMap(
                        each -> Packer.piece(each.field(), each.layoutOffset(), offset, size)
                                .map(piece -> new Part(each, piece))
                                .stream())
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
                    contents.add(name + " = "
                            + spelled(literal, part.placed().field().type()));
                }
            } else {
                boolean contiguous = !part.piece().spansBytes() || part.needs(order);
                (contiguous ? terms : swapped).add(part.term(order));
                contents.add(name);
            }
        }
        return new Word(offset, size, order, constant, terms, swapped, contents);
    }

    /** Folding keeps only the number, so the field's type has to name it again. */
    private static String spelled(Expr.Literal literal, @Nullable Enumeration type) {
        long code = literal.value().longValue();
        if (type == null || !literal.symbol().isEmpty()) {
            return ExprText.of(literal);
        }
        List<Enumeration.Member> members = type.style() == Enumeration.Style.FLAGS
                ? type.flagsIn(code)
                : type.member(code).stream().toList();
        return members.stream().mapToLong(Enumeration.Member::value).reduce(0, (a, b) -> a | b) == code
                ? members.stream().map(Enumeration.Member::name).collect(Collectors.joining(" | "))
                : ExprText.of(literal);
    }

    /** The bits of a field's value that lie in one store. */
    private record Part(Placed placed, Piece piece) {

        /** Bits that belong to the next store are cut off, unless they fall off the top of this one. */
        Word.Term term(ByteOrder order) {
            Piece run = piece.preferring(order);
            int end = run.valueBit() + run.bits();
            return end == placed.field().bits() || run.endsUnit()
                    ? new Word.Term(placed.raw(), run.valueBit(), run.unitBit())
                    : new Word.Term(Exprs.slice(placed.raw(), end - 1, run.valueBit()), 0, run.unitBit());
        }

        /** Whether a store in the other byte order would need a swap for it. */
        boolean needs(ByteOrder order) {
            return piece.spansBytes() && piece.unit().order().equals(order) && !(placed.raw() instanceof Expr.Literal);
        }

        /** A field may be wider than a long. */
        long constant(BigInteger value, ByteOrder order) {
            long bits = value.shiftRight(piece.valueBit()).longValue() << piece.unitBit();
            return piece.unit().inOrder(order, bits & piece.unitMask());
        }
    }
}
