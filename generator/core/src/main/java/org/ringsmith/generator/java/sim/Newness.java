package org.ringsmith.generator.java.sim;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Refusals;

/**
 * What a writer must do for an entry to pass as new. It sees an entry as one image, in which the second slot's layout, if there
 * is one, follows the first's at the next multiple of 8.
 */
final class Newness {
    private final CompletionQueue queue;
    private final Map<Expr, Expr> lapFields = new LinkedHashMap<>();
    private final Expr first;
    private final Expr second;

    Newness(CompletionQueue queue) throws NotInvertible {
        this.queue = queue;
        CompletionQueue.Extension extension = queue.extension();
        this.first = withoutLaps(queue.when(), 0);
        this.second = withoutLaps(extension == null ? null : extension.when(), 1);
    }

    /** Where the second slot's layout lies in an image. */
    int secondOffset() {
        return Math.ceilDiv(queue.entry().byteSize(), Long.BYTES) * Long.BYTES;
    }

    int byteSize(boolean extended) {
        return extended
                ? secondOffset()
                        + Objects.requireNonNull(queue.extension()).layout().byteSize()
                : queue.entry().byteSize();
    }

    /** Turns a read of the second slot into one of the image. */
    Expr inImage(Expr part) {
        return part instanceof Expr.ReadExtension(Field field)
                ? new Expr.Read(new Field(
                        "#second." + field.path(),
                        secondOffset() + field.wordOffset(),
                        field.wordSize(),
                        field.order(),
                        field.lowBit(),
                        field.bits(),
                        field.count(),
                        field.type(),
                        field.encoding(),
                        field.fixed(),
                        field.choices(),
                        field.since(),
                        field.origin()))
                : part;
    }

    /** Notes the parts of a {@code when} that count laps, and returns the rest. Its slot is so far past the entry's first. */
    private Expr withoutLaps(@Nullable Expr when, int distance) throws NotInvertible {
        if (when == null) {
            return Expr.TRUE;
        }
        Expr whole = ExprTree.rewrite(when, this::inImage);
        if (!countsLaps(whole)) {
            return whole;
        }
        Expr rest = Expr.TRUE;
        for (Expr part : Refusals.conjuncts(whole).toList()) {
            if (!countsLaps(part)) {
                rest = Exprs.and(rest, part);
            } else if (part instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                    && (operator == Expr.Operator.EQUAL || operator == Expr.Operator.NOT_EQUAL)
                    && reads(left) != reads(right)) {
                Expr wanted = ExprTree.rewrite(reads(left) ? right : left, each -> further(each, distance));
                lapFields.put(
                        reads(left) ? left : right, Exprs.add(wanted, Exprs.bool(operator == Expr.Operator.NOT_EQUAL)));
            } else {
                throw new NotInvertible("its 'when' does not say what a field equals on each lap");
            }
        }
        return rest;
    }

    private Expr further(Expr part, int distance) {
        Expr index = Geometry.value(queue.ring(), Expr.Property.INDEX);
        Expr moved = Exprs.add(index, Exprs.literal(distance));
        if (part instanceof Expr.Phase phase) {
            Expr lap = Exprs.binary(Expr.Operator.DIVIDE, moved, queue.ring().depth());
            return Exprs.slice(Exprs.add(lap, Exprs.bool(phase.firstLap())), 0, 0);
        }
        return part.equals(index) ? moved : part;
    }

    private static boolean countsLaps(Expr expr) {
        return ExprTree.contains(expr, Expr.RingValue.class::isInstance);
    }

    private static boolean reads(Expr expr) {
        return ExprTree.contains(expr, Expr.Read.class::isInstance);
    }

    /** What reads the entry, and what that must be for the entry's index. */
    Map<Expr, Expr> lapFields() {
        return lapFields;
    }

    /** All else that is asked of that slot. It may use the phase. */
    Expr when(boolean ofSecond) {
        return ofSecond ? second : first;
    }

    /** Whether the entry has a second slot. */
    Expr isExtended() {
        return queue.extension() == null ? Expr.FALSE : queue.extension().present();
    }

    /** What {@link #when} asks of an image on the first lap. */
    Expr onFirstLap() {
        return ExprTree.rewrite(
                Exprs.and(first, Exprs.is(second, 1) ? second : Exprs.or(Exprs.not(isExtended()), second)),
                part -> part instanceof Expr.Phase phase ? Exprs.bool(phase.firstLap()) : part);
    }
}
