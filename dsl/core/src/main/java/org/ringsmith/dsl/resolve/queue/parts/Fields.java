package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;

/** What both lowering and the checks ask of a field. */
public final class Fields {
    private Fields() {}

    /** Whether one load or store can reach the field's word. */
    public static boolean isLoadable(Field field) {
        return field.wordSize() <= Long.BYTES
                && Integer.bitCount(field.wordSize()) == 1
                && field.wordOffset() % field.wordSize() == 0;
    }

    public static boolean isSameWord(Field a, Field b) {
        return a.wordOffset() == b.wordOffset()
                && a.wordSize() == b.wordSize()
                && a.order().equals(b.order());
    }

    /** The value that raw bits stand for. */
    public static Expr valueOf(Field field, long raw) {
        int unused = Long.SIZE - field.bits();
        Field.Encoding encoding = field.encoding();
        BigInteger number = encoding.signed() ? BigInteger.valueOf(raw << unused >> unused) : Range.unsignedValue(raw);
        String symbol = field.type() == null
                ? ""
                : field.type().member(raw).map(Enumeration.Member::name).orElse("");
        return new Literal(
                number.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias())), symbol);
    }
}
