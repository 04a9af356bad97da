package org.ringsmith.dsl.model.queue;

import java.util.List;

/** A statement of a completion queue's entry. */
public sealed interface CompletionStmt extends Stmt
        permits Stmt.Require, CompletionStmt.If, CompletionStmt.Ends, CompletionStmt.SetTail, CompletionStmt.SetResult {

    record If(Expr condition, List<CompletionStmt> then, List<CompletionStmt> otherwise)
            implements CompletionStmt, Stmt.If<CompletionStmt> {}

    /**
     * Says which requests a completion ends. At most one stands on a path.
     *
     * @param position the slot or the tag, which may read ENDED_CONTEXT; 0 for OLDEST
     */
    record Ends(String queue, Expr key, Mode mode, Expr position) implements CompletionStmt {
        public enum Mode {
            THROUGH,
            AT,
            OLDEST,
            TAGGED
        }
    }

    /** After {@code ends ... tagged}: the slot that the device has read up to, in the ended queue's ring. */
    record SetTail(Expr slot) implements CompletionStmt {}

    record SetResult(String member, Expr value) implements CompletionStmt {}
}
