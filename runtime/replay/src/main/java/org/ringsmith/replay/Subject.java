package org.ringsmith.replay;

import com.google.gson.JsonObject;
import java.util.Set;

/** Generated code with a trace's queues created, on which its steps are run in order. */
public interface Subject {
    /** What creating the queues wrote, which belongs to no step. */
    JsonObject creation();

    JsonObject run(Node step);

    /** The members of a completion that it cannot tell, and that are therefore not compared. */
    default Set<String> untold() {
        return Set.of();
    }
}
