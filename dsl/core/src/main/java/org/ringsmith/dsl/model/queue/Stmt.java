package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Field;

/**
 * A statement of any place. What runs or translates statements switches over those of one place, without a default, so
 * that a new statement does not compile until each of them knows it.
 */
public sealed interface Stmt permits EntryStmt, PublishStmt, CompletionStmt, Stmt.If {

    /**
     * A value for a scalar field, before its encoding is applied; it provably fits.
     *
     * <p>A field has one assignment in a write: an {@code if} or {@code match} inside the write becomes a {@link
     * Expr.Conditional}. Fixed fields are assigned their values, and a split is assigned in its parts.
     *
     * @param guard for an alternative of a union, when it is the one that is written; else {@link Expr#TRUE}
     */
    record Assignment(Field field, Expr value, Expr guard) {}

    /** A choice between statements of one place. A {@code match} is a chain of these on {@link Expr.OneOf}. */
    sealed interface If<S extends Stmt> extends Stmt permits EntryStmt.If, PublishStmt.If, CompletionStmt.If {
        Expr condition();

        List<S> then();

        List<S> otherwise();
    }

    /** Refuses the request or completion unless the condition holds. {@code invalid} requires false. */
    record Require(Expr condition) implements EntryStmt, CompletionStmt {}
}
