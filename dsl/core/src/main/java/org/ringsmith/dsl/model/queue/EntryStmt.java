package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Layout;

/** A statement of a work queue's entry. */
public sealed interface EntryStmt extends Stmt
        permits Stmt.Require,
                EntryStmt.If,
                EntryStmt.Write,
                EntryStmt.Copy,
                EntryStmt.Align,
                EntryStmt.Advance,
                EntryStmt.For,
                EntryStmt.Into,
                EntryStmt.LeaveRest {

    record If(Expr condition, List<EntryStmt> then, List<EntryStmt> otherwise)
            implements EntryStmt, Stmt.If<EntryStmt> {}

    /** Appends a layout to the entry, with zeros in the bits that no assignment covers. */
    record Write(Layout layout, List<Assignment> assignments) implements EntryStmt {}

    /**
     * Appends a list of bytes, and then zeros until the entry's size is a multiple of {@code align}.
     *
     * @param size if not 0, zeros fill the bytes up to so many, which they provably fit
     */
    record Copy(Items bytes, int align, int size) implements EntryStmt {}

    /** Appends zeros until the entry's size is a multiple of {@code bytes}. */
    record Align(int bytes) implements EntryStmt {}

    /** Gives a counter its next value, if the request is accepted. These stand last in an entry, and cannot refuse. */
    record Advance(String counter, Expr value) implements EntryStmt {}

    /** Its body holds only writes and requires. */
    record For(String variable, Items items, List<EntryStmt> body) implements EntryStmt {}

    /** Appends what its body writes to a side ring. */
    record Into(String ring, List<EntryStmt> body) implements EntryStmt {}

    /** Leaves the end of the last slot as it is, instead of zeroing it. */
    record LeaveRest() implements EntryStmt {}
}
