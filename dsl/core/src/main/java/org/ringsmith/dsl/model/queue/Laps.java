package org.ringsmith.dsl.model.queue;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The laps of a ring in expressions. The model has no part for a lap: it is a counter divided by the depth. */
public final class Laps {
    private Laps() {}

    public static Expr of(Expr counter, Ring ring) {
        return Exprs.binary(Expr.Operator.DIVIDE, counter, ring.depth());
    }

    /** Whether this part is a lap or a phase. Nothing else divides a counter. */
    public static boolean isLap(Expr part) {
        return part instanceof Expr.Phase || counterOf(part) != null;
    }

    /** Whether this part is the number of the lap that the entry in hand starts on. */
    public static boolean isOwnLap(Expr part) {
        return counterOf(part) instanceof Expr.RingValue value && value.property() == Expr.Property.INDEX;
    }

    private static @Nullable Expr counterOf(Expr part) {
        return part instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                        && operator == Expr.Operator.DIVIDE
                        && isCounter(left)
                ? left
                : null;
    }

    /** A ring's free-running counter, or that plus some slots. */
    public static boolean isCounter(Expr expr) {
        return expr instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                ? operator == Expr.Operator.ADD && (isCounter(left) || isCounter(right))
                : expr instanceof Expr.RingValue value
                        && (value.property() == Expr.Property.INDEX || value.property() == Expr.Property.NEXT);
    }

    /** The expression on a lap that is counted from 0. */
    public static Expr on(int lap, Expr expr) {
        return on(lap, expr, Laps::isLap);
    }

    /** Likewise, but the laps of the entry's later slots stay as they are. */
    public static Expr startingOn(int lap, Expr expr) {
        return on(lap, expr, Laps::isOwnLap);
    }

    private static Expr on(int lap, Expr expr, Predicate<Expr> isMeant) {
        if (expr instanceof Expr.Phase phase) {
            return Exprs.bool(phase.firstLap() == (lap % 2 == 0));
        }
        return isMeant.test(expr) ? Exprs.literal(lap) : ExprTree.mapChildren(expr, child -> on(lap, child, isMeant));
    }
}
