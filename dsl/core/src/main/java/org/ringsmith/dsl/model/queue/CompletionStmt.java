package org.ringsmith.dsl.model.queue;

import java.util.List;

/** A statement of a completion queue's entry. */
public sealed interface CompletionStmt extends Stmt
        permits Stmt.Require,
                CompletionStmt.If,
                CompletionStmt.Ends,
                CompletionStmt.SetTail,
                CompletionStmt.Deliver,
                CompletionStmt.SetResult {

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

    /**
     * After {@code ends}: copies bytes of a slot, which holds them all, to the buffers that the ended queue has kept for
     * the request. It fills them in order, as far as they go, and stops before one that is not registered. The completion fails
     * unless all was copied.
     *
     * @param offset from the slot's start; it reads only contexts
     */
    record Deliver(From from, Expr offset, Expr length) implements CompletionStmt {
        public enum From {
            COMPLETION_SLOT,
            REQUEST_SLOT
        }
    }

    record SetResult(String member, Expr value) implements CompletionStmt {}
}
