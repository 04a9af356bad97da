package org.ringsmith.dsl.resolve.queue.parts;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Stmt;

/** What a test of an entry comes to over bytes that the host has stored itself. */
public final class StoredBits {
    private final Set<Long> ones = new HashSet<>();
    private final Set<Long> unknown = new HashSet<>();
    private final long size;

    /** The first {@code size} bytes are zero where nothing is assigned. Only constants are known. */
    public StoredBits(List<Stmt.Assignment> stored, long size, int lap) {
        this.size = size;
        for (Stmt.Assignment assignment : stored) {
            Field field = assignment.field();
            IntStream bits = IntStream.range(0, field.bits());
            if (Exprs.is(assignment.guard(), 1) && Laps.on(lap, assignment.value()) instanceof Expr.Literal literal) {
                bits.filter(field.encoding().raw(literal.value())::testBit)
                        .forEach(bit -> ones.add(field.memoryBit(bit)));
            } else {
                bits.forEach(bit -> unknown.add(field.memoryBit(bit)));
            }
        }
    }

    /** The test, with a value for each field whose bits are all known. */
    public Expr read(Expr test) {
        return read(test, 0);
    }

    /** The same, for an entry that starts at that byte. */
    public Expr read(Expr test, long start) {
        long shift = start * Byte.SIZE;
        return ExprTree.rewrite(
                test,
                part -> part instanceof Expr.Read(Field field) && isKnown(field, shift)
                        ? Fields.valueOf(field, raw(field, shift))
                        : part);
    }

    private boolean isKnown(Field field, long shift) {
        return IntStream.range(0, field.bits())
                .mapToLong(bit -> shift + field.memoryBit(bit))
                .noneMatch(bit -> unknown.contains(bit) || bit / Byte.SIZE >= size);
    }

    private long raw(Field field, long shift) {
        return IntStream.range(0, field.bits())
                .filter(bit -> ones.contains(shift + field.memoryBit(bit)))
                .mapToLong(bit -> 1L << bit)
                .sum();
    }
}
