package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;

/** One value in several fields. */
final class Splits {
    private Splits() {}

    /** The share of each part, in their order. */
    static List<Expr> divide(List<Field> parts, Expr value) {
        List<Expr> shares = new ArrayList<>();
        int low = 0;
        for (Field part : parts.reversed()) {
            shares.addFirst(Exprs.slice(value, low + part.bits() - 1, low));
            low += part.bits();
        }
        return shares;
    }

    static Expr join(List<Field> parts) {
        Expr value = Exprs.literal(0);
        for (Field part : parts) {
            value = Exprs.add(
                    Exprs.multiply(value, Exprs.literal(BigInteger.ONE.shiftLeft(part.bits()))), new Expr.Read(part));
        }
        return value;
    }
}
