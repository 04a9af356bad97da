package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/**
 * A queue that gives results.
 *
 * @param entry the layout at the start of each slot
 * @param when whether the entry is new; it reads one word. Null where the ring has a {@code head} instead
 * @param blank what a new ring's entries hold, with zeros in the other fields; empty if nothing is written
 */
public record CompletionQueue(
        String name,
        Context context,
        Result result,
        Ring ring,
        List<Region> regions,
        Layout entry,
        @Nullable Expr when,
        List<Stmt.Assignment> blank,
        List<CompletionStmt> body,
        List<PublishStmt> publish,
        List<Action> actions,
        Origin origin)
        implements Queue {}
