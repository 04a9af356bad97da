package org.ringsmith.dsl.model.queue;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Origin;

/** What work queues and completion queues have in common. */
public sealed interface Queue permits WorkQueue, CompletionQueue {
    String name();

    Context context();

    /** The ring of entries. */
    Ring ring();

    /** The ring of entries, and then any others. */
    default List<Ring> rings() {
        return this instanceof WorkQueue work
                ? Stream.concat(Stream.of(ring()), work.sideRings().stream()).toList()
                : List.of(ring());
    }

    List<Region> regions();

    /** The stores that follow a batch that is not empty. */
    List<PublishStmt> publish();

    List<Action> actions();

    Origin origin();
}
