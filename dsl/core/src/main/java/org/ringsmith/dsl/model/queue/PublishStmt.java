package org.ringsmith.dsl.model.queue;

import java.util.List;

/** A statement of {@code publish} or of an action. None of them can refuse. */
public sealed interface PublishStmt extends Stmt {

    record If(Expr condition, List<PublishStmt> then, List<PublishStmt> otherwise)
            implements PublishStmt, Stmt.If<PublishStmt> {}

    /**
     * Stores a region's layout, or one word of it. A write to several regions is one of these for each.
     *
     * @param byteOffset of the part that is stored; the fields' offsets still count from the region's start
     */
    record Store(Region region, int byteOffset, int byteSize, List<Assignment> assignments) implements PublishStmt {}

    /** Stores the first bytes of the batch's last entry, a multiple of 8 within its first slot, to a region. */
    record CopyFirst(int byteSize, Region region) implements PublishStmt {}

    /** Stores all slots of the batch's last entry, upwards, to a register's half, which they provably fit. */
    record CopyEntry(Region region) implements PublishStmt {}

    /** Loads a word of a record, once all earlier stores are visible to the device. */
    record Read(Expr.Load load) implements PublishStmt {}
}
