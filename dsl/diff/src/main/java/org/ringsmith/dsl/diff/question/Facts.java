package org.ringsmith.dsl.diff.question;

import java.util.List;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;

/** The names under which the statements of a completion are compared, apart from its result. */
public final class Facts {
    public static final String ENDS = "ends";
    public static final String KEY = "ends.key";
    public static final String POSITION = "ends.position";

    private Facts() {}

    public static List<Script.Fact> of(CompletionStmt.Deliver deliver) {
        boolean isOwn = deliver.from() == CompletionStmt.Deliver.From.COMPLETION_SLOT;
        return List.of(
                new Script.Fact(
                        "copy.from",
                        new Expr.Literal(Eval.bit(isOwn), isOwn ? "the completion's slot" : "the request's slot")),
                new Script.Fact("copy.offset", deliver.offset()),
                new Script.Fact("copy.length", deliver.length()));
    }
}
