package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Layout;

/** A statement of a work queue's entry. */
public sealed interface EntryStmt extends Stmt
        permits Stmt.Require,
                EntryStmt.If,
                EntryStmt.Write,
                EntryStmt.Copy,
                EntryStmt.For,
                EntryStmt.Into,
                EntryStmt.LeaveRest {

    record If(Expr condition, List<EntryStmt> then, List<EntryStmt> otherwise)
            implements EntryStmt, Stmt.If<EntryStmt> {}

    /** Appends a layout to the entry, with zeros in the bits that no assignment covers. */
    record Write(Layout layout, List<Assignment> assignments) implements EntryStmt {}

    /** Appends a list of bytes, and then zeros until the entry's size is a multiple of {@code align}. */
    record Copy(Items bytes, int align) implements EntryStmt {}

    /** Its body holds only writes and requires. */
    record For(String variable, Items items, List<EntryStmt> body) implements EntryStmt {}

    /** Appends what its body writes to a side ring. */
    record Into(String ring, List<EntryStmt> body) implements EntryStmt {}

    /** Leaves the end of the last slot as it is, instead of zeroing it. */
    record LeaveRest() implements EntryStmt {}
}
