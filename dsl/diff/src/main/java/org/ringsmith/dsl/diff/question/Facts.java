package org.ringsmith.dsl.diff.question;

import java.util.List;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;

/** The names under which statements are compared that give neither bytes nor a result. */
public final class Facts {
    public static final String ENDS = "ends";
    public static final String KEY = "ends.key";
    public static final String POSITION = "ends.position";

    public static final String SKIP = "skip";

    /** All that is read of the ended request, and all that is given, follow from these. */
    public static final List<String> DECISIVE = List.of(ENDS, SKIP);

    private Facts() {}

    /** The fact that holds a counter's value after a request. */
    public static String next(Inputs inputs, String counter) {
        return inputs.oldName(inputs.question.queue().counters, counter) + ".next";
    }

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
