package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Exprs;

/** Words, raw bits and splits, as lowering and the checks need them. */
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

    /** The share of each part of a split, in their order. */
    public static List<Expr> divide(List<Field> parts, Expr value) {
        List<Expr> shares = new ArrayList<>();
        int low = 0;
        for (Field part : parts.reversed()) {
            shares.addFirst(Exprs.slice(value, low + part.bits() - 1, low));
            low += part.bits();
        }
        return shares;
    }

    /** The value of a split. */
    public static Expr join(List<Field> parts) {
        Expr value = Exprs.literal(0);
        for (Field part : parts) {
            value = Exprs.add(
                    Exprs.multiply(value, Exprs.literal(BigInteger.ONE.shiftLeft(part.bits()))), new Expr.Read(part));
        }
        return value;
    }
}
