package org.ringsmith.dsl.diff.question;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.run.CreationRule;

/**
 * What one version does in a part: it checks the rules, runs the body and works out the facts.
 *
 * @param facts are compared by their names
 */
public record Script(List<CreationRule> rules, List<? extends Stmt> body, List<Fact> facts) {
    /** A value. A size of a ring or a region has a {@code kind} of change of its own. */
    public record Fact(String name, Expr value, @Nullable ChangeKind kind) {
        public Fact(String name, Expr value) {
            this(name, value, null);
        }
    }

    public static Script of(List<? extends Stmt> body) {
        return new Script(List.of(), body, List.of());
    }

    static Script ofFact(String name, @Nullable Expr value) {
        return new Script(List.of(), List.of(), value == null ? List.of() : List.of(new Fact(name, value)));
    }

    /** The body, of a part that posts a request. */
    public List<EntryStmt> entry() {
        return body.stream().map(EntryStmt.class::cast).toList();
    }
}
