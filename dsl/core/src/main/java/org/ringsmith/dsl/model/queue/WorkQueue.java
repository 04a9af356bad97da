package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;

/**
 * A queue that takes requests.
 *
 * @param serves for a shared queue, the context under whose keys completion queues find it
 * @param sideRings the further rings that {@code into} appends to
 * @param entries one for each kind of request that is not always {@code invalid}
 * @param flush how the runtime flushes, if the device does not
 */
public record WorkQueue(
        String name,
        Context context,
        @Nullable Context serves,
        Requests requests,
        Ring ring,
        List<Ring> sideRings,
        List<Region> regions,
        List<Entry> entries,
        List<PublishStmt> publish,
        List<Action> actions,
        @Nullable Flush flush,
        Sites sites,
        Origin origin)
        implements Queue {

    /** How one kind of request is written. */
    public record Entry(Requests.Kind kind, List<EntryStmt> body) {}

    /**
     * The completions that the runtime makes up for a queue in error.
     *
     * @param when which requests get one; it reads the context and the operands that all kinds have
     */
    public record Flush(ErrorTable table, Enumeration.Member code, Expr when) {}
}
