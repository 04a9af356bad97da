package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/** A step of an entry, of {@code publish} or of an action. A {@code match} is a chain of {@link If}s on OneOf. */
public sealed interface Stmt {

    /**
     * A value for a scalar field, before its encoding is applied; it provably fits.
     *
     * <p>A field has one assignment in a write: an {@code if} or {@code match} inside the write becomes a {@link
     * Expr.Conditional}. Fixed fields are assigned their values, and a split is assigned in its parts.
     *
     * @param guard for an alternative of a union, when it is the one that is written; else {@link Expr#TRUE}
     */
    record Assignment(Field field, Expr value, Expr guard) {}

    record If(Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

    /** Refuses the request or completion unless the condition holds. {@code invalid} requires false. */
    record Require(Expr condition) implements Stmt {}

    /** Appends a layout to the entry, with zeros in the bits that no assignment covers. */
    record Write(Layout layout, List<Assignment> assignments) implements Stmt {}

    /** Appends a list of bytes. */
    record Copy(Items bytes) implements Stmt {}

    /** Its body holds only writes and requires. */
    record For(String variable, Items items, List<Stmt> body) implements Stmt {}

    /** Appends what its body writes to a side ring. */
    record Into(String ring, List<Stmt> body) implements Stmt {}

    /** Leaves the end of the last slot as it is, instead of zeroing it. */
    record LeaveRest() implements Stmt {}

    /**
     * Stores a region's layout, or one word of it. A write to several regions is one of these for each.
     *
     * @param byteOffset of the part that is stored; the fields' offsets still count from the region's start
     */
    record Store(Region region, int byteOffset, int byteSize, List<Assignment> assignments) implements Stmt {}

    /** Stores the first bytes of the batch's last entry, a multiple of 8 within its first slot, to a region. */
    record CopyFirst(int byteSize, Region region) implements Stmt {}

    /**
     * Says which requests a completion ends. At most one stands on a path, and not inside a loop.
     *
     * @param position the slot or the tag, which may read ENDED_CONTEXT; 0 for OLDEST
     */
    record Ends(String queue, Expr key, Mode mode, Expr position) implements Stmt {
        public enum Mode {
            THROUGH,
            AT,
            OLDEST,
            TAGGED
        }
    }

    /** After {@code ends ... tagged}: the slot that the device has read up to, in the ended queue's ring. */
    record SetTail(Expr slot) implements Stmt {}

    record SetResult(String member, Expr value) implements Stmt {}
}
