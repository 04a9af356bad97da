package org.ringsmith.dsl.resolve.queue.parts;

import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;

/** The laps of a ring in expressions. The model has no part for a lap: it is a counter divided by the depth. */
public final class Laps {
    private Laps() {}

    public static Expr of(Expr counter, Ring ring) {
        return Exprs.binary(Expr.Operator.DIVIDE, counter, ring.depth());
    }

    /** Whether this part is a lap or a phase. Nothing else divides a counter. */
    public static boolean isLap(Expr part) {
        return part instanceof Expr.Phase
                || (part instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                        && operator == Expr.Operator.DIVIDE
                        && isCounter(left));
    }

    private static boolean isCounter(Expr expr) {
        return expr instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                ? operator == Expr.Operator.ADD && isCounter(left)
                : expr instanceof Expr.RingValue value
                        && (value.property() == Expr.Property.INDEX || value.property() == Expr.Property.NEXT);
    }

    /** The expression on a lap that is counted from 0. */
    public static Expr on(int lap, Expr expr) {
        if (expr instanceof Expr.Phase phase) {
            return Exprs.bool(phase.firstLap() == (lap % 2 == 0));
        }
        return isLap(expr) ? Exprs.literal(lap) : ExprTree.mapChildren(expr, child -> on(lap, child));
    }
}
