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
 * @param release constants within one word, whose other bits are zero, for each slot that is consumed; empty if none
 * @param inPlace whose slots it reads, if its ring has no memory of its own
 * @param mayEndNothing whether a path says {@code ends nothing}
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
        List<Stmt.Assignment> release,
        @Nullable Extension extension,
        @Nullable InPlace inPlace,
        List<CompletionStmt> body,
        boolean mayEndNothing,
        List<PublishStmt> publish,
        List<Action> actions,
        Origin origin)
        implements Queue {
    /**
     * A second slot that some entries take.
     *
     * @param present whether this entry has one; it reads the first slot and the context
     * @param when whether the second slot is new; its phase and index are that slot's own
     */
    public record Extension(
            Layout layout, Expr present, @Nullable Expr when) {}

    /**
     * The device writes completions over the requests of a work queue.
     *
     * @param lastSlot whether over a request's last slot, and not its first
     */
    public record InPlace(String queue, boolean lastSlot) {}
}
