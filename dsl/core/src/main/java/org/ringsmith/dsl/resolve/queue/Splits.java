package org.ringsmith.dsl.resolve.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;

/** One value in several fields. */
final class Splits {
    private Splits() {}

    static Target target(Layout.Split split) {
        int bits = split.parts().stream().mapToInt(Field::bits).sum();
        String name = split.path().substring(split.path().lastIndexOf('.') + 1);
        return new Target(name, new Type.Int(), Range.unsigned(bits), Field.Encoding.PLAIN, true, split.origin());
    }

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
